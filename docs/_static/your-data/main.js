// The "Your data" page. It passes the reader's table and choices to Python, shows the
// answers, and knows no regression.

import { byId } from "./elements.js";
import * as form from "./form.js";
import { forgetMoves, movesFor, watchMoves } from "./moves.js";
import { Python } from "./python.js";
import { showRefusal, showRegression, showTable } from "./results.js";
import { listScript, offerSaving } from "./saving.js";
import { offerSources } from "./sources.js";

/** @import {Regression, Table} from "./results.js" */
/** @import {Source} from "./sources.js" */
/** @typedef {{problem?: string, isAmbiguous?: boolean}} Refusal */

const MOST_BYTES = Number(byId("workbench").dataset.mostBytes);

const python = new Python(showProgress);

/** @type {Source | undefined} The next table to read. */
let waiting;
let reading = "";
/** What has changed since Python was last asked for a fit. */
const changed = { choices: false, points: false };
/** @type {Promise<unknown> | undefined} Settles when the page has caught up. */
let working;

/** @param {Source} source */
function load(source) {
  waiting = source;
  work();
}

/** @param {keyof changed} what */
function note(what) {
  changed[what] = true;
  byId("copied").textContent = "";
  if (what == "choices") byId("results").classList.add("outdated");
  work();
}

/** Catch up with the reader, skipping whatever they have since replaced. */
async function work() {
  if (working) return;
  const { promise, resolve } = Promise.withResolvers();
  working = promise;
  byId("table").ariaBusy = "true";
  while (waiting || changed.choices || changed.points) {
    const source = waiting;
    waiting = undefined;
    try {
      await (source ? read(source) : fit());
    } catch (error) {
      const problem = error instanceof Error ? error.message : `${error}`;
      if (source) showTrouble({ problem }, source, true);
      else showRefusal(`${problem} Change a choice to try again.`);
      showStatus("");
    }
  }
  working = undefined;
  resolve(undefined);
  byId("table").ariaBusy = "false";
  if (!byId("results").hidden) listScript();
}

/** @param {Source} source */
async function read(source) {
  byId("trouble").hidden = true;
  const blob = await source.blob();
  if (blob.size > MOST_BYTES) {
    const problem = `It is over this page's limit of ${MOST_BYTES / 1e6} MB. ` +
      "Save only the rows and columns that you need, or use linreg in Python.";
    return showTrouble({ problem }, source);
  }
  reading = source.name;
  showProgress(0);
  byId("status").scrollIntoView({ block: "nearest" });
  /** @type {Table & Refusal} */
  const table = await python.read(source.details, blob);
  if (table.problem) return showTrouble(table, source);
  showTable(source.name, table);
  form.offerColumns(table.columns, source.start ?? table);
  forgetMoves();
  note("choices");
  if (waiting) return;
  showStatus(`Fitting ${source.name}…`);
  await fit();
  byId("table-name").focus({ preventScroll: true });
  byId("table-name").scrollIntoView();
}

function choices() {
  const chosen = form.readForm();
  return { ...chosen, ...movesFor(chosen) };
}

async function fit() {
  changed.choices = changed.points = false;
  /** @type {Regression & Refusal} */
  const answer = await python.ask("fit", choices());
  showStatus("");
  // A drag must be seen to move, but an answer to other choices is never shown.
  if (changed.choices) return;
  byId("results").classList.remove("outdated");
  form.offerBases(answer.bases);
  if (answer.problem) return showRefusal(answer.problem);
  form.offerTerms(answer.terms, answer.focus);
  showRegression(answer, !changed.points);
}

/** @param {number} share Of the download. */
function showProgress(share) {
  if (python.isReady) showStatus(`Reading ${reading}…`);
  else if (share < 1) showStatus("Downloading Python and linreg…", share);
  else showStatus("Starting Python…");
}

/**
 * @param {string} text
 * @param {number} [share] How much is done, if that is known.
 */
function showStatus(text, share) {
  const bar = byId("progress", HTMLProgressElement);
  if (byId("doing").textContent != text) byId("doing").textContent = text;
  bar.hidden = !text;
  if (share == undefined) bar.removeAttribute("value");
  else bar.value = share;
}

/**
 * @param {Refusal} refusal
 * @param {Source} source
 * @param {boolean} mayPass Whether trying again could help.
 */
function showTrouble({ problem, isAmbiguous }, source, mayPass = false) {
  showStatus("");
  byId("trouble").hidden = false;
  byId("trouble-text").textContent = `${source.name}: ${problem}`;
  byId("decimals").hidden = !isAmbiguous;
  for (const button of byId("decimals").querySelectorAll("button")) {
    const details = { ...source.details, decimal: button.value };
    button.onclick = () => load({ ...source, details });
  }
  byId("retrying").hidden = !mayPass;
  byId("retry").onclick = () => load(source);
  byId("trouble").scrollIntoView({ block: "nearest" });
}

form.watchForm(() => note("choices"));
watchMoves(() => note("points"));
offerSaving(async () => {
  await working;
  /** @type {{script: string} & Refusal} */
  const { script, problem } = await python.ask("script", choices());
  showStatus("");
  return script ?? `# ${problem}`;
});
offerSources(load);
