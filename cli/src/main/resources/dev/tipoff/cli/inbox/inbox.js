const PAGE = 50;
const REFRESH_MS = 2000;
const byId = (id) => document.getElementById(id);

let wanted = PAGE;
let shown = null;
let opened = null;
let view = "html";

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function row(mail) {
  const button = element("button", "", "");
  button.dataset.id = mail.id;
  button.append(
    element("span", "to", mail.to),
    element("time", "", new Date(mail.receivedAt).toLocaleTimeString([], { timeStyle: "short" })),
    element("span", "subject", mail.subject || "(no subject)"),
    element("span", "preview", mail.text.slice(0, 200)),
  );
  button.onclick = () => open(mail);
  const item = document.createElement("li");
  item.append(button);
  return item;
}

function markOpened() {
  for (const button of byId("mails").querySelectorAll("button")) {
    button.setAttribute("aria-current", button.dataset.id === String(opened?.id));
  }
}

function open(mail) {
  opened = mail;
  markOpened();
  byId("reader").hidden = false;
  byId("subject").textContent = mail.subject || "(no subject)";
  byId("envelope").textContent = `To ${mail.to} · ${new Date(mail.receivedAt).toLocaleString()}`;
  byId("text").textContent = mail.text;
  byId("text").hidden = view !== "text";
  byId("frame").hidden = view === "text";
  if (view !== "text") {
    byId("frame").src = `api/mails/${mail.id}/${view}`;
  }
  for (const button of document.querySelectorAll("[data-view]")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
  }
}

async function refresh() {
  const to = byId("filter").value.trim();
  try {
    const total = Number((await fetch("api/mails?limit=0")).headers.get("X-Total-Count"));
    const state = JSON.stringify([total, to, wanted]);
    if (state === shown) {
      return;
    }
    const mails = await (await fetch(`api/mails?limit=${wanted}&to=${encodeURIComponent(to)}`)).json();
    if (to !== byId("filter").value.trim()) {
      return;
    }
    shown = state;
    byId("count").textContent = `${total.toLocaleString()} ${total === 1 ? "mail" : "mails"}`;
    byId("mails").replaceChildren(...mails.map(row));
    byId("older").hidden = mails.length < wanted;
    byId("notice").textContent =
      mails.length > 0 ? "" : to ? "No mail for that recipient." : "No mail yet. It shows here as it arrives.";
    markOpened();
    if (!opened && mails.length > 0) {
      open(mails[0]);
    }
  } catch {
    shown = null;
    byId("notice").textContent = "The inbox does not answer. Start it with ./tipoff up.";
  }
}

async function keepRefreshing() {
  await refresh();
  setTimeout(keepRefreshing, REFRESH_MS);
}

byId("filter").oninput = () => {
  wanted = PAGE;
  refresh();
};
byId("older").onclick = () => {
  wanted += PAGE;
  refresh();
};
for (const button of document.querySelectorAll("[data-view]")) {
  button.onclick = () => {
    view = button.dataset.view;
    open(opened);
  };
}
keepRefreshing();
