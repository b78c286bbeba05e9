// One job at a time, in a worker. A newer one ends the worker that is busy with an older.

/** @typedef {import("./worker.js").Answer} Answer */

export class Jobs {
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;

  /**
   * @param {import("./worker.js").Job} job
   * @param {(answer: Answer) => void} hear
   */
  start(job, hear) {
    if (this.#isBusy) this.#stop();
    const worker = this.#worker ?? new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    [this.#worker, this.#isBusy] = [worker, true];
    worker.onmessage = (/** @type {MessageEvent<Answer>} */ { data }) => {
      this.#isBusy = data.bytes !== undefined;
      hear(data);
    };
    worker.onerror = () => {
      this.#stop();
      hear({ error: "The page's worker could not run; reload the page." });
    };
    worker.postMessage(job);
  }

  #stop() {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
  }
}
