// Ask the worker's Python one question at a time, starting it when first needed.
// If Python stops, the next question starts it afresh and gives it back its table.

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {{details: object, file: Blob} | undefined} The last that could be read. */
  #table;
  #hasTable = false;
  #onProgress;
  isReady = false;

  /** @param {(share: number) => void} onProgress Told of the download, and its end. */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /**
   * Call your_data.Session.read.
   * @param {object} details
   * @param {Blob} file
   */
  read(details, file) {
    return this.#inTurn(() => this.#read({ details, file }));
  }

  /**
   * Call another method of your_data.Session.
   * @param {"fit" | "script"} question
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

  /** @param {{details: object, file: Blob}} table */
  async #read(table) {
    const { details, file } = table;
    const bytes = await file.arrayBuffer();
    const answer = await this.#send({ question: "read", details, bytes });
    if (!answer.problem) [this.#table, this.#hasTable] = [table, true];
    return answer;
  }

  /** @param {{question: string, details: object, bytes?: ArrayBuffer}} message */
  #send(message) {
    const url = new URL("worker.js", import.meta.url);
    const worker = this.#worker ??= new Worker(url, { type: "module" });
    return new Promise((resolve, reject) => {
      /** @param {string} cause */
      const crash = (cause) => {
        worker.terminate();
        this.#worker = undefined;
        const what = this.isReady
          ? "Python has stopped, perhaps for lack of memory."
          : "Python could not be started. Check your connection.";
        this.isReady = this.#hasTable = false;
        reject(new Error(`${what} (${cause})`));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        crash(event.message ?? "Its script did not load.");
      };
      worker.onmessage = ({ data }) => {
        if (data.crash) return crash(data.crash);
        if (data.answer) return resolve(data.answer);
        this.isReady ||= Boolean(data.isReady);
        this.#onProgress(data.progress ?? 1);
      };
      worker.postMessage(message, message.bytes ? [message.bytes] : []);
    });
  }
}
