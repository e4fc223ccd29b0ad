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

async function start() {
  /** @type {{archives: string[], bytes: number}} */
  const manifest = await (await get("manifest.json")).json();
  [received, expected] = [0, manifest.bytes];
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  const [python, ...archives] = await Promise.all([
    loadPyodide(),
    ...manifest.archives.map(async (name) => (await get(name)).arrayBuffer()),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) {
    python.unpackArchive(archive, "zip", { extractDir });
  }
  const session = python.pyimport("your_data").Session();
  tell({ isReady: true });
  return { python, session };
}

const started = Promise.race([start(), abandoned]);
started.catch((error) => tell({ crash: `${error}` }));

self.onmessage = async ({ data: { question, details, bytes } }) => {
  const { python, session } = await started.catch(() => new Promise(() => {}));
  try {
    if (bytes) {
      python.FS.writeFile(TABLE, new Uint8Array(bytes), { canOwn: true });
      details.path = TABLE;
    }
    const answer = session.answer(question, JSON.stringify(details));
    tell({ answer: JSON.parse(answer) });
  } catch (error) {
    if (!(error instanceof python.ffi.PythonError)) {
      return tell({ crash: `${error}` });
    }
    const cause = `${error}`.trim().split("\n").at(-1);
    tell({ answer: { problem: `Python could not do this. ${cause}` } });
  }
};
