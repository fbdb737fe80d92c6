// The engine's answer to one question at a time.

/** @import { Answer, Call, Memory, Replies } from "../types.js" */
import { send } from "../api.js";
import { Latest } from "../latest.js";
import { isSame } from "../same.js";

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
  /** @type {Record<string, unknown> | null} */
  #question = null;
  /** @type {Memory | undefined} */
  #memory;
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

  /**
   * @param {Record<string, unknown> | null} question The request's body, less its time limit.
   * @param {Memory} [memory] What it holds is not asked again, and it is told of every result.
   */
  ask(question, memory) {
    if (isSame(question, this.#question) && memory === this.#memory) return;
    const known = question ? memory?.recall(this.#route, question) : undefined;
    this.#take(question, memory, known);
    const spentMs = Number(known?.call.body.time_limit_ms ?? -1);
    const isFinal = known && this.#plan.isFinal(known.result);
    this.#start(isFinal ? [] : this.#plan.usualMs, spentMs);
  }

  /**
   * Asks only a question that has some answer already.
   * @param {Record<string, unknown>} question
   * @param {Memory} memory
   */
  recall(question, memory) {
    this.ask(memory.recall(this.#route, question) ? question : null, memory);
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

  /**
   * @param {Record<string, unknown> | null} question
   * @param {Memory | undefined} memory
   * @param {Answer<Route> | undefined} known
   */
  #take(question, memory, known) {
    this.#question = question;
    this.#memory = memory;
    this.result = known?.result;
    this.call = known?.call;
    // Only a longer search does without the book.
    this.isThinkingLonger = known?.call.body.book === false;
  }

  /**
   * @param {number[]} limitsMs
   * @param {number} [spentMs] The limit that the result has had already.
   */
  #start(limitsMs, spentMs = -1) {
    const allowedMs = new Set(limitsMs.map((ms) => Math.min(ms, this.#plan.maxMs)));
    this.#pendingMs = [...allowedMs].filter((ms) => ms > spentMs);
    this.#longestMs = Math.max(spentMs, ...allowedMs);
    this.#sendNext();
  }

  #sendNext() {
    this.#latest.cancel();
    this.error = undefined;
    const question = this.#question;
    if (question === null || this.#pendingMs.length === 0) return;
    const [ms] = this.#pendingMs;
    const { isFinal, isWorthShowing, onChange } = this.#plan;
    // The book would give the same answer however long it was asked to think.
    const book = this.isThinkingLonger ? false : undefined;
    const call = { route: this.#route, body: { ...question, time_limit_ms: ms || undefined, book } };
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
        this.#memory?.add({ question, call, result });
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
