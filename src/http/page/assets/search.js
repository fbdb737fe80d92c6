// The engine's answer to one question at a time.

/** @import { Call, Replies } from "./types.js" */
import { send } from "./api.js";
import { Latest } from "./latest.js";

/**
 * @template {keyof Replies} Route
 * @typedef {object} Plan
 * @property {number[]} [usualMs] The limits to try in turn, so that a rough answer shows while a better one comes.
 * @property {number} [longMs]
 * @property {number} maxMs
 * @property {(result: Replies[Route]) => boolean} [isFinal]
 * @property {(progress: Replies[Route], shown: Replies[Route]) => boolean} [isWorthShowing] Asks for progress.
 * @property {() => void} onChange
 */

/** @template {keyof Replies} Route */
export class Search {
  /** @type {Replies[Route] | undefined} */
  result;
  /** @type {Error | undefined} */
  error;
  /** @type {Call<Route> | undefined} The request behind `result`, or the first one if there is none yet. */
  call;

  isThinkingLonger = false;

  #latest = new Latest();
  /** @type {object | null} */
  #question = null;
  /** @type {number[]} The limits that are still to be tried. 0 is none. */
  #pendingMs = [];
  #longestMs = 0;
  #route;
  #plan;

  /**
   * @param {Route} route
   * @param {Plan<Route>} plan
   */
  constructor(route, plan) {
    this.#route = route;
    this.#plan = { usualMs: [0], longMs: 0, isFinal: () => true, ...plan };
  }

  get isRunning() {
    return this.#latest.isRunning;
  }

  get canThinkLonger() {
    const { longMs, maxMs, isFinal } = this.#plan;
    if (!this.result || isFinal(this.result) || this.isThinkingLonger) return false;
    const isFromBook = "source" in this.result && this.result.source === "book";
    return isFromBook || this.#longestMs < Math.min(longMs, maxMs);
  }

  /** @param {object | null} question The request's body, less its time limit. */
  ask(question) {
    if (this.#isAsked(question)) return;
    this.#question = question;
    this.result = this.call = undefined;
    this.isThinkingLonger = false;
    this.#start(this.#plan.usualMs);
  }

  thinkLonger() {
    if (!this.canThinkLonger) return;
    this.isThinkingLonger = true;
    this.#start([this.#plan.longMs]);
    this.#plan.onChange();
  }

  retry() {
    if (this.error) this.#sendNext();
  }

  /** @param {object} question */
  keepOnlyIfItAnswers(question) {
    if (!this.result || this.error || !this.#isAsked(question)) this.ask(null);
  }

  /** @param {object | null} question */
  #isAsked(question) {
    return JSON.stringify(question) === JSON.stringify(this.#question);
  }

  /** @param {number[]} limitsMs */
  #start(limitsMs) {
    this.#pendingMs = [...new Set(limitsMs.map((ms) => Math.min(ms, this.#plan.maxMs)))];
    this.#longestMs = Math.max(...this.#pendingMs);
    this.#sendNext();
  }

  #sendNext() {
    this.#latest.cancel();
    this.error = undefined;
    if (this.#question === null || this.#pendingMs.length === 0) return;
    const [ms] = this.#pendingMs;
    const { isFinal, isWorthShowing, onChange } = this.#plan;
    // The book would give the same answer however long it was asked to think.
    const book = this.isThinkingLonger ? false : undefined;
    const call = { route: this.#route, body: { ...this.#question, time_limit_ms: ms || undefined, book } };
    this.call ??= call;
    /** @type {(signal: AbortSignal) => (progress: Replies[Route]) => void} */
    const showProgress = (signal) => (progress) => {
      if (signal.aborted || (this.result && !isWorthShowing?.(progress, this.result))) return;
      this.result = progress;
      onChange();
    };
    this.#latest.run(
      (signal) => send(call, signal, isWorthShowing && showProgress(signal)),
      (result) => {
        this.result = result;
        this.call = call;
        this.#pendingMs = isFinal(result) ? [] : this.#pendingMs.slice(1);
        this.#sendNext();
        onChange();
      },
      (error) => {
        this.error = error;
        onChange();
      },
      ms,
    );
  }
}
