// Runs inside the subscribe box, which works without it.
"use strict";

const zone = document.querySelector("[name=timeZone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone?.dataset.known.split(" ").includes(ownZone)) {
  zone.value = ownZone;
}

// For embed.js. Only the allowed origins can frame the box, and its height is no secret.
const tellHeight = () => parent.postMessage({ tipoffHeight: document.body.offsetHeight }, "*");
new ResizeObserver(tellHeight).observe(document.body);
addEventListener("message", tellHeight);
