// Ask the worker's Python one question at a time, starting it when first needed.

/** Python has stopped, or never started. The next question starts it afresh. */
export class Crash extends Error {}

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #onProgress;
  isReady = false;

  /** @param {(share: number) => void} onProgress Told of the download, and its end. */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /**
   * Call a method of your_data.Session.
   * @template Answer
   * @param {"read" | "fit" | "script"} question
   * @param {object} details
   * @param {ArrayBuffer} [bytes] The table to read.
   * @returns {Promise<Answer>}
   */
  ask(question, details, bytes) {
    const answer = this.#queue.then(() =>
      this.#send({ question, details, bytes })
    );
    this.#queue = answer.catch(() => {});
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
        this.isReady = false;
        reject(new Crash(`${what} (${cause})`));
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
