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

/** @type {Record<string, Promise<unknown>>} */
const loaded = {};

/**
 * Run a script of _static/, once. Unlike modules, these work from file://.
 * @param {string} name
 */
function load(name) {
  return loaded[name] ??= new Promise((onload, reject) => {
    const src = `${root.dataset.content_root}_static/${name}`;
    const onerror = () => {
      delete loaded[name];
      reject(new Error(`${name} did not load.`));
    };
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src, onload, onerror }));
  });
}

/** Hand a link over to files.js, which most readers never need. @param {MouseEvent} click */
function take(click) {
  const link = /** @type {HTMLAnchorElement | null} */ (
    /** @type {Element} */ (click.target)
      .closest(":is(.files, .script-downloads) :is([download], [data-embed])")
  );
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  const event = new CustomEvent("take", { bubbles: true, detail: load });
  load("files.js").then(
    () => link.dispatchEvent(event),
    () => location.assign(link.href),
  );
}

addEventListener("DOMContentLoaded", () => {
  document.addEventListener("click", take);
  if (document.querySelector(".install")) load("files.js");
  document.querySelector(".theme")?.addEventListener("click", switchTheme);
  for (const box of document.querySelectorAll(".katex-display, pre, table")) {
    scrolling.observe(box);
  }
});
