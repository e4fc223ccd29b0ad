// The viewer. It projects and draws what Python computed, and knows no regression.
// A page gets these modules joined into one script.

import { activate, receive } from "./controls.js";
import { toFile, toSvg } from "./saving.js";
import { show } from "./show.js";

Object.assign(globalThis, { linreg: { receive, show, toFile, toSvg } });

for (const root of document.querySelectorAll(".live-figure[data-frames]")) {
  activate(/** @type {HTMLElement} */ (root));
}
