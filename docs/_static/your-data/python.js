// Ask the worker's Python one question at a time, starting it when first needed.
// If Python stops, the next question starts it afresh and gives it back its table.

/** @typedef {{text: string, share?: number, awaitsNetwork: boolean}} Progress */
/** @typedef {{details: object, file: Blob, name: string}} Table */

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Table | undefined} The last that could be read. */
  #table;
  #hasTable = false;
  #onProgress;
  #isReady = false;
  /** @type {(cause: string) => void} End Python, and fail the question in hand. */
  stop = () => {};

  /** @param {(progress: Progress) => void} onProgress Told of downloads, and their end. */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /**
   * Call your_data.Session.read.
   * @param {object} details
   * @param {Blob} file
   * @param {string} name
   */
  read(details, file, name) {
    return this.#inTurn(() => this.#read({ details, file, name }));
  }

  /**
   * Call another method of your_data.Session.
   * @param {"fit" | "explain" | "script"} question
   * @param {object} details
   */
  ask(question, details) {
    return this.#inTurn(async () => {
      if (!this.#hasTable && this.#table) await this.#read(this.#table);
      return this.#send({ question, details });
    });
  }

  /** @param {() => ReturnType<JSON["parse"]>} task Gives Python's answer. */
  #inTurn(task) {
    const answer = this.#queue.then(task);
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** @param {Table} table */
  async #read(table) {
    const { details, file, name } = table;
    const bytes = await file.arrayBuffer();
    const answer = await this.#send({ question: "read", details, bytes }, name);
    if (!answer.problem) [this.#table, this.#hasTable] = [table, true];
    return answer;
  }

  /**
   * @param {{question: string, details: object, bytes?: ArrayBuffer}} message
   * @param {string} [name] Of the table that it carries.
   */
  #send(message, name) {
    if (!this.#worker) this.#tell(0);
    const url = new URL("worker.js", import.meta.url);
    const worker = this.#worker ??= new Worker(url, { type: "module" });
    return new Promise((resolve, reject) => {
      const crash = this.stop = (cause) => {
        worker.terminate();
        this.#worker = undefined;
        const what = this.#isReady
          ? "Python has stopped, perhaps for lack of memory."
          : "Python could not be started. Check your connection.";
        this.#isReady = this.#hasTable = false;
        reject(new Error(`${what} (${cause})`));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        crash(event.message ?? "Its script did not load.");
      };
      worker.onmessage = ({ data }) => {
        if (data.crash) return crash(data.crash);
        if (data.answer) return resolve(data.answer);
        if (data.failure) return reject(new Error(data.failure));
        if (!data.isReady) return this.#tell(data.progress);
        this.#isReady = true;
        this.#onProgress({ text: `Reading ${name}…`, awaitsNetwork: false });
      };
      worker.postMessage(message, message.bytes ? [message.bytes] : []);
    });
  }

  /** @param {number} share Of a download. */
  #tell(share) {
    const what = this.#isReady
      ? "the reader of workbooks"
      : "Python and linreg";
    const progress = share < 1 || this.#isReady
      ? { text: `Downloading ${what}…`, share }
      : { text: "Starting Python…" };
    // Python fetches some of its own code unseen, so it may stall while starting.
    this.#onProgress({ ...progress, awaitsNetwork: true });
  }
}
