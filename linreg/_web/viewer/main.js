// The viewer. It projects and draws what Python computed, and knows no regression.
// A page gets these modules joined into one script.

import { activate } from "./controls.js";

for (const root of document.querySelectorAll(".live-figure[data-frames]")) {
  activate(/** @type {HTMLElement} */ (root));
}
