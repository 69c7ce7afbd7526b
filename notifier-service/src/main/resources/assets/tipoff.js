// Comforts for the form of an alert, which works without them.
"use strict";

const form = document.querySelector("form.editor");
const preview = document.getElementById("preview");
const { query, timeZone } = form.elements;
const refresh = () => htmx.trigger(preview, "refresh");

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ("guess" in timeZone.dataset) {
  const zones = [...timeZone.options].map((option) => option.value);
  if (!zones.includes(ownZone) && timeZone.dataset.guess.split(" ").includes(ownZone)) {
    timeZone.add(new Option(ownZone.replaceAll("_", " "), ownZone));
    zones.push(ownZone);
  }
  if (zones.includes(ownZone)) {
    timeZone.value = ownZone;
  } else {
    document.getElementById("zone-unknown").hidden = false;
  }
}

// By now the zone is guessed, and after Back the browser has filled the form in again.
addEventListener("pageshow", () =>
  setTimeout(() => {
    if (query.value && ("guess" in timeZone.dataset || query.value !== query.defaultValue)) {
      refresh();
    }
  }),
);

function showControls() {
  preview.querySelectorAll("[data-frequency]").forEach((button) => (button.hidden = false));
}

function say(text) {
  const status = document.getElementById("announcer");
  if (status.textContent !== text) {
    status.textContent = text;
  }
}

showControls();
document.getElementById("preview-button").hidden = true;

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && event.target.matches("#query, #filters input")) {
    event.preventDefault();
    refresh();
  }
});

for (const button of form.querySelectorAll("[data-locate]")) {
  const place = document.getElementById(button.dataset.locate);
  button.hidden = !navigator.geolocation || !window.isSecureContext;
  button.addEventListener("click", () =>
    navigator.geolocation.getCurrentPosition(
      // To about 100 metres, which is all that a search needs to know of where its reader is.
      ({ coords }) => {
        place.value = `${coords.latitude.toFixed(3)}, ${coords.longitude.toFixed(3)}`;
        refresh();
      },
      () => {
        const note = document.createElement("p");
        note.className = "error";
        note.textContent = button.dataset.failed;
        button.replaceWith(note);
        say(note.textContent);
        place.focus();
      },
    ),
  );
}

preview.addEventListener("click", (event) => {
  const frequency = event.target.dataset.frequency;
  if (event.target.name === "suggestion") {
    event.preventDefault();
    query.value = event.target.value;
    query.focus();
    refresh();
  } else if (frequency) {
    const choice = form.querySelector(`[name=frequency][value=${frequency}]`);
    choice.click();
    choice.focus();
  }
});

preview.addEventListener("htmx:afterSwap", () => {
  showControls();
  document.getElementById("query-error")?.remove();
  query.setAttribute("aria-invalid", String(preview.querySelector(".bad") !== null));
  say([...preview.querySelectorAll("[data-announce]")].map((part) => part.textContent.trim()).join(" "));
});

// What is on show belongs to an earlier search, so it must not stay.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  preview.addEventListener(failure, (event) => {
    const note = document.createElement("p");
    note.className = "empty";
    note.textContent = event.detail.xhr.status === 429 ? preview.dataset.tooMany : preview.dataset.failed;
    preview.replaceChildren(note);
    say(note.textContent);
  });
}
