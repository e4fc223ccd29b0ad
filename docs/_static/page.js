// The few things that a page's style sheet cannot do by itself.

// Runs before the page is drawn, so that a chosen theme never flashes.
const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "auto";

// The fonts arrive in the style sheet, but take a moment to decode. Text drawn in that
// moment would be set in another face, and then jump.
root.classList.add("decoding");
// A face that swaps in is an extra, fetched only if some text needs it.
const faces = [...document.fonts].filter((face) => face.display !== "swap");
Promise.allSettled(faces.map((face) => face.load()))
  .then(() => root.classList.remove("decoding"));

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches
    ? "dark"
    : "light";
  const opposite = system === "dark" ? "light" : "dark";
  root.dataset.theme = root.dataset.theme === opposite ? "auto" : opposite;
  localStorage.setItem("theme", root.dataset.theme);
}

/** Let the keyboard reach exactly those formulas, listings and tables that scroll. */
const scrolling = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) {
      target.setAttribute("tabindex", "0");
    } else target.removeAttribute("tabindex");
  }
});

addEventListener("DOMContentLoaded", () => {
  document.querySelector(".theme")?.addEventListener("click", switchTheme);
  for (const box of document.querySelectorAll(".katex-display, pre, table")) {
    scrolling.observe(box);
  }
});
