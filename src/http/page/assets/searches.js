// Keeps the server working on what the page shows, and on nothing else.

/** @import { Call, Replies } from "./types.js" */
/** @import { Store } from "./store.js" */
import { send } from "./api.js";
import { compactSetupOf, squaresOf } from "./game.js";
import { Latest } from "./latest.js";

/**
 * The answer to one question at a time. It is asked with each time limit in turn, so that a rough
 * answer shows while a better one is on its way.
 * @template {keyof Replies} Route
 */
class Search {
  /** @type {Replies[Route] | undefined} */
  result;
  /** @type {Error | undefined} */
  error;
  /** @type {Call<Route> | undefined} The request behind `result`, or the first one if there is none yet. */
  call;
  isRunning = false;

  #latest = new Latest();
  /** @type {object | null} */
  #question = null;
  /** @type {number[]} The limits that are still to be tried. */
  #pendingMs = [];
  #longestMs = 0;
  #route;
  #plan;

  /**
   * @param {Route} route
   * @param {object} plan
   * @param {number[]} plan.usualMs
   * @param {number} plan.longMs
   * @param {number} plan.maxMs
   * @param {(result: Replies[Route]) => boolean} plan.isFinal
   * @param {() => void} plan.onChange
   */
  constructor(route, plan) {
    this.#route = route;
    this.#plan = plan;
  }

  get canThinkLonger() {
    const { longMs, maxMs, isFinal } = this.#plan;
    return !!this.result && !isFinal(this.result) && this.#longestMs < Math.min(longMs, maxMs);
  }

  /** @param {object | null} question The request's body, less its time limit. */
  ask(question) {
    if (JSON.stringify(question) === JSON.stringify(this.#question)) return;
    this.#question = question;
    this.result = this.call = undefined;
    this.#start(this.#plan.usualMs);
  }

  thinkLonger() {
    if (!this.canThinkLonger) return;
    this.#start([this.#plan.longMs]);
    this.#plan.onChange();
  }

  retry() {
    if (this.error) this.#sendNext();
  }

  dropIfUnfinished() {
    if (this.isRunning || this.error) this.ask(null);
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
    this.isRunning = this.#question !== null && this.#pendingMs.length > 0;
    if (!this.isRunning) return;
    const call = { route: this.#route, body: { ...this.#question, time_limit_ms: this.#pendingMs[0] } };
    this.call ??= call;
    this.#latest.run(
      (signal) => send(call, signal),
      (result) => {
        this.result = result;
        this.call = call;
        this.#pendingMs = this.#plan.isFinal(result) ? [] : this.#pendingMs.slice(1);
        this.#sendNext();
        this.#plan.onChange();
      },
      (error) => {
        this.error = error;
        this.isRunning = false;
        this.#plan.onChange();
      },
    );
  }
}

/** @param {{exact: boolean}[]} scores */
const areProven = (scores) => scores.every(({ exact }) => exact);

export class Searches {
  /**
   * @param {number} maxMs
   * @param {() => void} onChange
   */
  constructor(maxMs, onChange) {
    const shared = { maxMs, onChange };
    this.analysis = new Search("analyze", {
      ...shared,
      usualMs: [100, 1000],
      longMs: 10_000,
      isFinal: ({ ranking }) => areProven(ranking),
    });
    this.review = new Search("review", {
      ...shared,
      usualMs: [300, 3000],
      longMs: 30_000,
      isFinal: ({ turns }) => areProven(turns),
    });
    this.greedy = new Search("solve", { ...shared, usualMs: [1000], longMs: 1000, isFinal: () => true });
  }

  get error() {
    return this.analysis.error ?? this.review.error ?? this.greedy.error;
  }

  retry() {
    for (const search of [this.analysis, this.review, this.greedy]) search.retry();
  }

  /** @param {Store} store */
  keepUpWith({ position, mainGame, tab, showScores, draft, isOpponentsTurn }) {
    const wantsScores = showScores && !draft && !isOpponentsTurn && position.status === "playing";
    const setup = compactSetupOf(position);
    this.analysis.ask(wantsScores ? setup : null);
    this.greedy.ask(wantsScores && tab === "analysis" ? { ...setup, policy: "greedy" } : null);

    const start = compactSetupOf(mainGame.positions[0]);
    const transcript = squaresOf(mainGame.turns).join("");
    const record = `${start.board} ${start.to_move === "black" ? "B" : "W"} ${transcript}`;
    // Under another tab a finished review is kept, so that coming back costs nothing.
    if (tab === "review") this.review.ask(transcript && !isOpponentsTurn ? { record } : null);
    else this.review.dropIfUnfinished();
  }
}
