// The ways to bring a table: a file, pasted cells or a sample.

import { byId } from "./elements.js";

/**
 * @typedef {object} Source
 * @property {string} name
 * @property {() => Blob | Promise<Blob>} blob
 * @property {{file?: string, credit?: string, decimal?: string}} details For Python.
 * @property {{response: string, predictors: string[]}} [start]
 */

/** A text box would freeze the page laying out more characters than this. */
const MOST_SHOWN = 100_000;

/** @param {(source: Source) => void} load */
export function offerSources(load) {
  offerFiles(load);
  offerPasting(load);
  for (const button of byId("samples").querySelectorAll("button")) {
    const { name = "", file = "", credit, start = "" } = button.dataset;
    const blob = async () => {
      const response = await fetch(file).catch(() => undefined);
      if (!response?.ok) {
        throw new Error("It did not arrive. Check your connection.");
      }
      return response.blob();
    };
    button.onclick = () =>
      load({ name, blob, details: { credit }, start: JSON.parse(start) });
  }
  byId("sources", HTMLFieldSetElement).disabled = false;
}

/** @param {(source: Source) => void} load */
function offerFiles(load) {
  /** @param {File} [file] */
  const take = (file) =>
    file &&
    load({ name: file.name, blob: () => file, details: { file: file.name } });
  const input = byId("file", HTMLInputElement);
  input.onchange = () => {
    take(input.files?.[0]);
    // The same file may be chosen again, once it is mended.
    input.value = "";
  };
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      byId("picker").classList.toggle("awaiting", kind == "dragover");
      if (kind == "drop") take(event.dataTransfer.files[0]);
    });
  }
}

/** @param {(source: Source) => void} load */
function offerPasting(load) {
  const box = byId("cells", HTMLTextAreaElement);
  const button = byId("use-cells");
  /** @param {string} text */
  const take = (text) =>
    // The byte order mark tells the reader of tables that this is UTF-8.
    load({
      name: "Pasted cells",
      blob: () => new Blob(["\ufeff", text.replace(/^\ufeff/, "")]),
      details: {},
    });
  box.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // Several lines are a new table, and anything less is an edit of this one.
    if (!/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    box.value = text.length > MOST_SHOWN ? "" : text;
    box.setSelectionRange(0, 0);
    button.hidden = !box.value;
    take(text);
  };
  box.oninput = () => button.hidden = !box.value;
  button.hidden = !box.value;
  button.onclick = () => take(box.value);
}
