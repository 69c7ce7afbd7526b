const PAGE = 50;
const REFRESH_MS = 2000;
const ADDRESS = /^#([1-9]\d{0,14})\/(html|text|raw)$/;
// Brackets belong to an address only in pairs, and punctuation at its end belongs to the sentence.
const WEB_ADDRESS = /(\bhttps?:\/\/(?:[^\s<>"()]|\([^\s<>"()]*\))+(?<![.,;:!?'\]»«“”’]))/i;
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
  button.onclick = () => {
    if (mail.id !== opened?.id) {
      history.pushState(null, "", address(mail));
      open(mail);
    }
  };
  const item = document.createElement("li");
  item.append(button);
  return item;
}

function markOpened() {
  for (const button of byId("mails").querySelectorAll("button")) {
    button.setAttribute("aria-current", button.dataset.id === String(opened?.id));
  }
}

function address(mail) {
  return `#${mail.id}/${view}`;
}

function withLinks(text) {
  return text.split(WEB_ADDRESS).map((part, index) =>
    index % 2 === 1 && URL.canParse(part)
      ? Object.assign(element("a", "", part), { href: part, target: "_blank", rel: "noreferrer" })
      : part,
  );
}

// Each page gets a new frame, since a frame that moves on adds a step of its own to the browser's history.
function showInFrame(url) {
  const frame = byId("frame").cloneNode();
  frame.src = url;
  byId("frame").replaceWith(frame);
}

function open(mail) {
  opened = mail;
  history.replaceState(null, "", address(mail));
  markOpened();
  byId("reader").hidden = false;
  byId("subject").textContent = mail.subject || "(no subject)";
  byId("sender").textContent = `From ${mail.from || "(no sender)"}`;
  byId("envelope").textContent = `To ${mail.to} · ${new Date(mail.receivedAt).toLocaleString()}`;
  byId("text").hidden = view !== "text";
  byId("frame").hidden = view === "text";
  if (view === "text") {
    byId("text").replaceChildren(...withLinks(mail.text));
    byId("text").scrollTop = 0;
  } else {
    showInFrame(`api/mails/${mail.id}/${view}`);
  }
  for (const button of document.querySelectorAll("[data-view]")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
  }
}

// Opens the mail that the page's address names, or the newest if there is no such mail.
async function openAddressed() {
  const asked = location.hash;
  const [, id, askedView = view] = ADDRESS.exec(asked) ?? [];
  const [mail] = await (await fetch(`api/mails?limit=1${id ? `&before=${Number(id) + 1}` : ""}`)).json();
  if (mail && asked === location.hash) {
    view = askedView;
    open(mail);
  }
}

function reportSilence() {
  shown = null;
  byId("notice").textContent = "The inbox does not answer. Start it with ./tipoff up.";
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
    if (!opened) {
      await openAddressed();
    }
  } catch {
    reportSilence();
  }
}

async function keepRefreshing() {
  await refresh();
  setTimeout(keepRefreshing, REFRESH_MS);
}

window.onpopstate = () => openAddressed().catch(reportSilence);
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
