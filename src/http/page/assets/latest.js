import { ApiError, UNREACHABLE } from "./api-error.js";
import { PATIENCE_MS } from "./api.js";

/** Runs one piece of work at a time: a new one cancels the last, whose outcome is then never delivered. */
export class Latest {
  isRunning = false;
  #controller = new AbortController();
  #timer = 0;

  cancel() {
    this.#controller.abort();
    this.isRunning = false;
    clearTimeout(this.#timer);
  }

  /**
   * @template Result
   * @param {(signal: AbortSignal) => Promise<Result>} work
   * @param {(result: Result) => void} onResult
   * @param {(error: Error) => void} onError Also hears that the work is overdue, in which case it goes on.
   */
  run(work, onResult, onError, expectedMs = 0) {
    this.cancel();
    this.#controller = new AbortController();
    this.isRunning = true;
    const overdue = new ApiError({ code: UNREACHABLE, detail: "still waiting for an answer" });
    this.#timer = setTimeout(onError, expectedMs + PATIENCE_MS, overdue);
    const { signal } = this.#controller;
    /** @type {<Outcome>(listener: (outcome: Outcome) => void) => (outcome: Outcome) => void} */
    const ending = (listener) => (outcome) => {
      if (signal.aborted) return;
      this.cancel();
      listener(outcome);
    };
    work(signal).then(ending(onResult), ending(onError));
  }
}

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
