// The form in which the reader chooses the regression.

import { byId, fillSelect, make } from "./elements.js";

/** @typedef {{name: string, isText: boolean, levels: string[]}} Column */
/** @typedef {{name: string, levels: string[], base: string | null}} Base */

const response = byId("response", HTMLSelectElement);
const intercept = byId("intercept", HTMLInputElement);
const focus = byId("focus", HTMLSelectElement);
const boxes = () => [...byId("predictors").querySelectorAll("input")];

/** @type {Column[]} */
let columns = [];
/** @type {Map<string, string>} The base levels that the reader has picked. */
const picked = new Map();

/** @param {() => void} onChange */
export function watchForm(onChange) {
  byId("choices").onsubmit = (event) => event.preventDefault();
  byId("choices").onchange = ({ target }) => {
    if (target == response) yieldToResponse();
    onChange();
  };
  for (const button of byId("ticking").querySelectorAll("button")) {
    button.onclick = () => {
      boxes().forEach((box, index) =>
        box.checked = button.value == "all" && !box.disabled &&
          (box.checked || !columns[index].isText)
      );
      onChange();
    };
  }
}

/**
 * @param {Column[]} offered
 * @param {{response: string | null, predictors: string[]}} start
 */
export function offerColumns(offered, start) {
  columns = offered;
  picked.clear();
  const numeric = columns.filter(({ isText }) => !isText);
  fillSelect(response, numeric.map(({ name }) => name), start.response);
  byId("predictors").replaceChildren(...columns.map(({ name, isText }) => {
    const box = make("input", {
      type: "checkbox",
      value: name,
      checked: start.predictors.includes(name),
      disabled: name == start.response,
    });
    const kind = isText ? [" ", make("small", {}, "text")] : [];
    return make("label", {}, box, make("span", {}, name, ...kind));
  }));
  byId("ticking").hidden = columns.length < 6;
  intercept.checked = true;
  offerTerms(start.predictors.slice(0, 1), start.predictors[0]);
  offerBases([]);
}

/** A predictor that becomes the response changes places with the old response. */
function yieldToResponse() {
  const old = boxes().find((box) => box.disabled);
  const now = boxes().find((box) => box.value == response.value);
  if (!old || !now) return;
  Object.assign(old, { disabled: false, checked: now.checked });
  Object.assign(now, { disabled: true, checked: false });
}

export function readForm() {
  const predictors = boxes().filter((box) => box.checked).map((b) => b.value);
  return {
    response: response.length ? response.value : null,
    predictors,
    intercept: intercept.checked,
    base: Object.fromEntries(
      [...picked].filter(([name]) => predictors.includes(name)),
    ),
    focus: focus.value,
  };
}

/**
 * @param {string[]} terms
 * @param {string | null} chosen
 */
export function offerTerms(terms, chosen) {
  fillSelect(focus, terms, chosen);
  byId("focusing").hidden = terms.length < 2;
}

/**
 * Offer base levels. When there is no fit to say which, as naming one may be the
 * remedy, every chosen text column is offered.
 * @param {Base[]} [bases]
 */
export function offerBases(bases) {
  const { predictors } = readForm();
  bases ??= columns
    .filter(({ name, levels }) => levels.length && predictors.includes(name))
    .map((column) => ({ ...column, base: picked.get(column.name) ?? null }));
  const holder = byId("bases");
  // Rows are reused, so that the keyboard keeps its place.
  for (const spare of [...holder.children].slice(bases.length)) spare.remove();
  bases.forEach(({ name, levels, base }, index) => {
    const row = holder.children[index] ?? holder.appendChild(make(
      "label",
      { className: "row" },
      make("span", { className: "name" }),
      make("select", {}),
    ));
    row.children[0].textContent = `Base of ${name}`;
    const select = /** @type {HTMLSelectElement} */ (row.children[1]);
    fillSelect(select, levels, base);
    select.onchange = () => picked.set(name, select.value);
  });
}
