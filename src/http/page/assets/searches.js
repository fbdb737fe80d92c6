// Keeps the engine working on what the page shows, and on nothing else.

/** @import { Store } from "./store.js" */
import { compactSetupOf, squaresOf, wayTo } from "./line.js";
import { coachedTurn } from "./match.js";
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
      isWorthShowing: (progress, shown) =>
        shown.source === "book" || (progress.depth >= shown.depth && progress.exact >= shown.exact),
    });
    this.review = new Search("review", {
      ...shared,
      usualMs: [300, 3000],
      longMs: 30_000,
      isFinal: ({ exact }) => exact,
    });
    /** Of the position before a second try, or before a move in a drill. */
    this.coached = new Search("analyze", { ...shared, usualMs: [1000] });
    this.greedy = new Search("solve", shared);
    this.explorer = new Search("explorer", shared);
  }

  get #all() {
    return [this.analysis, this.review, this.coached, this.greedy, this.explorer];
  }

  get error() {
    return this.#all.find(({ error }) => error)?.error;
  }

  retry() {
    for (const search of this.#all) search.retry();
  }

  /** @param {Store} store */
  keepUpWith({ state, position, editing, mover, isGuessing }) {
    const { tree, place, tab, filter, showScores, retrying } = state;
    const wantsScores =
      showScores && !editing && mover !== "opponent" && !isGuessing && position.status === "playing";
    const setup = compactSetupOf(position);
    this.analysis.ask(wantsScores ? setup : null);
    this.greedy.ask(wantsScores && tab === "analysis" ? { ...setup, policy: "greedy" } : null);
    const coached = coachedTurn(state);
    this.coached.ask(coached === null ? null : compactSetupOf(place.line.positions[coached]));
    const player = filter.player.trim();
    this.explorer.ask({ ...wayTo(place), ...(player && { player, color: filter.color ?? undefined }) });

    const start = compactSetupOf(tree.main.positions[0]);
    const squares = squaresOf(tree.main.turns);
    const record = `${start.board} ${start.to_move === "black" ? "B" : "W"} ${squares.join("")}`;
    const game = { record, skip: tree.preset };
    const wantsReview = (tab === "review" || retrying !== null) && squares.length > tree.preset;
    // Under another tab a review is kept, so that the scores there agree with it and coming back costs nothing.
    if (wantsReview) this.review.ask(game);
    else this.review.keepOnlyIfItAnswers(game);
  }
}
