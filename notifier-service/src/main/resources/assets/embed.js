// Runs on the publisher's page, and keeps each subscribe box as high as its content.
"use strict";

{
  const { origin } = new URL(document.currentScript.src);
  const boxes = () => [...document.querySelectorAll("iframe")].filter((frame) => frame.src.startsWith(origin + "/"));

  addEventListener("message", ({ source, data }) => {
    const box = boxes().find((frame) => frame.contentWindow === source);
    if (box && Number.isFinite(data?.tipoffHeight)) {
      box.style.height = `${data.tipoffHeight + 1}px`;
    }
  });

  // A box may have loaded before this script.
  boxes().forEach((box) => box.contentWindow.postMessage("height", "*"));
}
