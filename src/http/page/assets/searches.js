// Keeps the server working on what the page shows, and on nothing else.

/** @import { Store } from "./store.js" */
import { compactSetupOf, squaresOf, wayTo } from "./line.js";
import { Search } from "./search.js";

export class Searches {
  /**
   * @param {number} maxMs
   * @param {() => void} onChange
   */
  constructor(maxMs, onChange) {
    const shared = { maxMs, onChange };
    this.analysis = new Search("analyze", {
      ...shared,
      usualMs: [2000],
      longMs: 20_000,
      isFinal: ({ ranking }) => ranking.every(({ exact }) => exact),
      // A longer search starts again from the first move.
      isWorthShowing: (progress, shown) => progress.depth >= shown.depth && progress.exact >= shown.exact,
    });
    this.review = new Search("review", {
      ...shared,
      usualMs: [300, 3000],
      longMs: 30_000,
      isFinal: ({ exact }) => exact,
    });
    /** Of the position in which a move is being tried again. */
    this.retried = new Search("analyze", { ...shared, usualMs: [1000] });
    this.greedy = new Search("solve", shared);
    this.explorer = new Search("explorer", shared);
  }

  get #all() {
    return [this.analysis, this.review, this.retried, this.greedy, this.explorer];
  }

  get error() {
    return this.#all.find(({ error }) => error)?.error;
  }

  retry() {
    for (const search of this.#all) search.retry();
  }

  /** @param {Store} store */
  keepUpWith({
    state: { tree, place, tab, showScores, retrying },
    position,
    editing,
    isOpponentsTurn,
    isGuessing,
  }) {
    const wantsScores =
      showScores && !editing && !isOpponentsTurn && !isGuessing && position.status === "playing";
    const setup = compactSetupOf(position);
    this.analysis.ask(wantsScores ? setup : null);
    this.greedy.ask(wantsScores && tab === "analysis" ? { ...setup, policy: "greedy" } : null);
    this.retried.ask(retrying === null ? null : compactSetupOf(tree.main.positions[retrying]));
    this.explorer.ask(wayTo(place));

    const start = compactSetupOf(tree.main.positions[0]);
    const transcript = squaresOf(tree.main.turns).join("");
    const record = `${start.board} ${start.to_move === "black" ? "B" : "W"} ${transcript}`;
    // Under another tab a finished review is kept, so that coming back costs nothing.
    if (tab === "review" && transcript) this.review.ask({ record });
    else this.review.keepOnlyIfItAnswers({ record });
  }
}
