// The viewer. It projects and draws what Python computed, and knows no regression.
// The build joins these modules into _static/viewer.js.

import { enliven, receive } from "./lesson.js";
import { show, toSvg } from "./show.js";

Object.assign(globalThis, { linreg: { receive, show, toSvg } });

for (const root of document.querySelectorAll(".live-figure[data-frames]")) {
  enliven(/** @type {HTMLElement} */ (root));
}
