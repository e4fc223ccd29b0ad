// Runs Python away from the page, which therefore never freezes.

const RUNTIME = new URL("../../runtime/", import.meta.url);
const TABLE = "/tmp/table";

/** @param {object} message */
const tell = (message) => self.postMessage(message);

/** @type {(reason: unknown) => void} */
let abandon;
/** Pyodide waits for ever if one of its files fails to arrive. */
const abandoned = new Promise((_, reject) => abandon = reject);

let [received, expected] = [0, Infinity];
const plainFetch = fetch;

// Pyodide fetches its own files and reports no progress, so all bytes are counted here.
globalThis.fetch = async (/** @type {RequestInfo | URL} */ url) => {
  try {
    // A kept copy is used only once the server has said that it is still current.
    const response = await plainFetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${url} gave error ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        received += chunk.length;
        tell({ progress: Math.min(received / expected, 1) });
        stream.enqueue(chunk);
      },
    });
    response.body?.pipeTo(counter.writable).catch(abandon);
    // Not every server knows this type, and WebAssembly insists on it.
    const isWasm = `${url}`.endsWith(".wasm");
    const headers = isWasm ? { "content-type": "application/wasm" } : undefined;
    return new Response(counter.readable, { headers });
  } catch (error) {
    abandon(error);
    throw error;
  }
};

/** @param {string} name */
const get = (name) => fetch(new URL(name, RUNTIME));

/** @typedef {{archives: string[], bytes: number}} Bundle */

async function start() {
  /** @type {Bundle & {extras: Record<string, Bundle>}} Extras are by module. */
  const manifest = await (await get("manifest.json")).json();
  // The site has these two as .js, since not every server knows the type of .mjs.
  const loading = Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(`${RUNTIME}${name}`)),
  ).then(([loader, { default: createPyodideModule }]) =>
    /** @type {typeof import("pyodide")} */ (loader)
      .loadPyodide({ indexURL: `${RUNTIME}`, createPyodideModule })
  );
  const [python, archives] = await Promise.all([loading, download(manifest)]);
  install(python, archives);
  const session = python.pyimport("your_data").Session();
  tell({ isReady: true });
  return { python, session, extras: manifest.extras };
}

/** @param {Bundle} bundle */
function download({ archives, bytes }) {
  [received, expected] = [0, bytes];
  tell({ progress: 0 });
  return Promise.all(
    archives.map(async (name) => (await get(name)).arrayBuffer()),
  );
}

/**
 * @param {import("pyodide").PyodideAPI} python
 * @param {ArrayBuffer[]} archives
 */
function install(python, archives) {
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) {
    python.unpackArchive(archive, "zip", { extractDir });
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
}

const started = Promise.race([start(), abandoned]);
started.catch((error) => tell({ crash: `${error}` }));

self.onmessage = async ({ data: { question, details, bytes } }) => {
  const running = await started.catch(() => undefined);
  if (!running) return;
  const { python, session, extras } = running;
  const ask = () =>
    JSON.parse(session.answer(question, JSON.stringify(details)));
  try {
    if (bytes) {
      python.FS.writeFile(TABLE, new Uint8Array(bytes), { canOwn: true });
      details.path = TABLE;
    }
    let answer = ask();
    if (answer.needs) {
      const archives = await download(extras[answer.needs]).catch(() => {});
      const failure =
        "The reader of workbooks did not arrive. Check your connection.";
      if (!archives) return tell({ failure });
      install(python, archives);
      tell({ isReady: true });
      answer = ask();
    }
    if (bytes) python.FS.unlink(TABLE);
    tell({ answer });
  } catch (error) {
    if (!(error instanceof python.ffi.PythonError)) {
      return tell({ crash: `${error}` });
    }
    const cause = `${error}`.trim().split("\n").at(-1);
    tell({ answer: { problem: `Python could not do this. ${cause}` } });
  }
};
