// A page image that lies on another host. It has a tab of its own, which holds no key and calls no
// API, so that the main page can forbid other hosts altogether.

import { showMarkedPage } from "./parts/marked-page.js";

const frame = document.querySelector(".marked-page");
try {
  const place = JSON.parse(decodeURIComponent(location.hash.slice(1)));
  document.querySelector(".note").textContent = `Page ${place.label}, from ${new URL(place.image).host}`;
  await showMarkedPage(frame, place.image, place);
} catch {
  frame.textContent = "This address names no page. It may have been cut short.";
}
