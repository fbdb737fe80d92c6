// Calls wait their turn for one worker.
//
// A busy worker hears no message, and sharing memory with it would need special headers. So the way to stop its
// work is to end it, and the next call starts another.

/** @import { CallOptions, Order, Reply, Report, Spawn, Thread } from "./types.js" */

/**
 * @typedef {object} Job
 * @property {Order} order
 * @property {(reply: Reply) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {(json: string) => void} [onProgress]
 */

/** Work that ends this soon after it was given up costs less than a new worker. */
const GRACE_MS = 30;

export class Queue {
  #spawn;
  #start;
  /** @type {Thread | undefined} */
  #thread;
  /** The first is under way. @type {Job[]} */
  #jobs = [];
  #restarts;
  /** Why it takes no more calls. @type {Error | undefined} */
  #closure;

  /**
   * @param {Spawn} spawn
   * @param {Order} start The first order of every worker.
   * @param {{restarts?: boolean}} [options] A worker that holds something cannot be replaced by a new one.
   */
  constructor(spawn, start, { restarts = true } = {}) {
    this.#spawn = spawn;
    this.#start = start;
    this.#restarts = restarts;
  }

  /**
   * @param {Order} order
   * @param {CallOptions<string>} options
   * @returns {Promise<Reply>}
   */
  async run(order, { signal, onProgress }) {
    signal?.throwIfAborted();
    this.throwIfClosed();
    let abort = () => {};
    return new Promise((resolve, reject) => {
      const job = { order, resolve, reject, onProgress };
      abort = () => this.#giveUp(job, signal?.reason);
      signal?.addEventListener("abort", abort);
      if (this.#jobs.push(job) === 1) this.#advance();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  throwIfClosed() {
    if (this.#closure) throw this.#closure;
  }

  close(reason = new Error("this engine is closed; Engine.load() gives another")) {
    this.#closure = reason;
    this.#endThread();
    for (const job of this.#jobs.splice(0)) job.reject(reason);
  }

  #advance() {
    try {
      if (!this.#thread && this.#jobs.length > 0) this.#startThread();
      this.#thread?.setBusy?.(this.#jobs.length > 0);
      if (this.#jobs.length > 0) this.#thread?.post(this.#jobs[0].order);
    } catch (error) {
      this.#hear({ failure: String(error) });
    }
  }

  #startThread() {
    const thread = this.#spawn((report) => this.#thread === thread && this.#hear(report));
    this.#thread = thread;
    // If it cannot start, the call that needed it fails.
    this.#jobs.unshift({ order: this.#start, resolve() {}, reject: (error) => this.#jobs.shift()?.reject(error) });
  }

  /** @param {Report} report */
  #hear(report) {
    if ("progress" in report) return this.#tell(this.#jobs[0], report.progress);
    const job = this.#jobs.shift();
    if ("reply" in report) {
      job?.resolve(report.reply);
    } else {
      const error = new Error(`the Othello engine failed: ${report.failure}`);
      this.#endThread();
      job?.reject(error);
      if (!this.#restarts) this.close(error);
    }
    this.#advance();
  }

  /**
   * @param {Job} job
   * @param {string} progress
   */
  #tell(job, progress) {
    try {
      job.onProgress?.(progress);
    } catch (error) {
      this.#giveUp(job, error);
    }
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #giveUp(job, reason) {
    job.reject(reason);
    job.onProgress = undefined;
    if (job === this.#jobs[0]) setTimeout(() => job === this.#jobs[0] && this.#hear({ failure: "stopped" }), GRACE_MS);
    else this.#jobs = this.#jobs.filter((other) => other !== job);
  }

  #endThread() {
    this.#thread?.end();
    this.#thread = undefined;
  }
}
