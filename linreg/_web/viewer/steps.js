// Build a figure up, a step at a time.

/** @import {Figure} from "./figure.js" */

/**
 * Go to the first step, and wire up the buttons.
 * @param {Element} root
 * @param {Element} bar Holds the back button, the count and the next button.
 * @param {Figure} figure
 */
export function buildUp(root, bar, figure) {
  const [back, count, next] = bar.children;
  const numbers = figure.payload.panels.flatMap(({ tracks }) =>
    tracks.flatMap(({ style }) => style.step ?? [])
  );
  const steps = [...new Set(numbers)].sort((one, other) => one - other);
  let shown = 0;

  /** @param {number} index */
  function go(index) {
    if (!(index in steps)) return;
    shown = index;
    for (const panel of figure.panels) panel.step = steps[index];
    figure.draw();
    const isLast = index == steps.length - 1;
    count.textContent = `${index + 1} of ${steps.length}`;
    // A button that was truly disabled would lose the keyboard's focus.
    back.setAttribute("aria-disabled", `${index == 0}`);
    next.setAttribute("aria-disabled", `${isLast}`);
    root.classList.toggle("unfinished", !isLast);
  }

  back.addEventListener("click", () => go(shown - 1));
  next.addEventListener("click", () => go(shown + 1));
  go(0);
}
