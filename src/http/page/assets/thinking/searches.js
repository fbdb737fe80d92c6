// Keeps the engine working on what the page shows, and on nothing else.

/** @import { Memory, Snapshot } from "../types.js" */
/** @import { Store } from "../store.js" */
import { compactSetupOf, moveNumber, squaresOf, transcriptOf, wayTo } from "../game/line.js";
import { subjectOf } from "../game/navigation.js";
import { lessonOf, weigh } from "./lesson.js";
import { skippedTurns } from "./scores.js";
import { Search } from "./search.js";

/** @param {Snapshot} snapshot */
export function reviewQuestionOf(snapshot) {
  const line = subjectOf(snapshot);
  const skip = moveNumber(line.turns, skippedTurns(snapshot) - 1);
  return { ...compactSetupOf(line.positions[0]), moves: transcriptOf(line), skip };
}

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
    /** Of the position before a second try, or before a move in an exercise. */
    this.coached = new Search("analyze", { ...shared, usualMs: [1000] });
    /** Why that move was bad, if no review has said so. */
    this.explanation = new Search("explain", { ...shared, usualMs: [500] });
    this.greedy = new Search("solve", shared);
    this.explorer = new Search("explorer", shared);
  }

  get #all() {
    return [this.analysis, this.review, this.coached, this.explanation, this.greedy, this.explorer];
  }

  get error() {
    return this.#all.find(({ error }) => error)?.error;
  }

  retry() {
    for (const search of this.#all) search.retry();
  }

  /**
   * @param {Store} store
   * @param {Memory} memory That of the game on the board.
   */
  keepUpWith({ state, position, editing, mover, isGuessing }, memory) {
    const { place, tab, filter, showScores } = state;
    const isOver = position.status === "game_over";
    const wantsScores = showScores && !editing && mover !== "opponent" && !isGuessing;
    const setup = compactSetupOf(position);
    this.analysis.ask(wantsScores || (isOver && !editing) ? setup : null);
    this.greedy.ask(wantsScores && !isOver && tab === "analysis" ? { ...setup, policy: "greedy" } : null);
    const player = filter.player.trim();
    this.explorer.ask({ ...wayTo(place), ...(player && { player, color: filter.color ?? undefined }) });
    this.#keepUpReview(state, memory);
    this.#keepUpLesson(state, memory);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Memory} memory
   */
  #keepUpReview(snapshot, memory) {
    const question = reviewQuestionOf(snapshot);
    const hasMoves = squaresOf(subjectOf(snapshot).turns).length > question.skip;
    if (hasMoves && (snapshot.tab === "review" || snapshot.retrying !== null))
      this.review.ask(question, memory);
    // Under another tab a review is kept, so that the scores there agree with it.
    else this.review.recall(question, memory);
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Memory} memory
   */
  #keepUpLesson(snapshot, memory) {
    const lesson = lessonOf(snapshot);
    const before = lesson && lesson.kind !== "review" && snapshot.place.line.positions[lesson.index];
    const setup = before ? compactSetupOf(before) : null;
    this.coached.ask(setup, memory);
    const weighed = lesson && weigh(lesson, snapshot, this);
    const needsReasons = setup && weighed?.isBad && !weighed.reviewed;
    this.explanation.ask(
      needsReasons ? { ...setup, move: weighed.move, against: weighed.best } : null,
      memory,
    );
  }
}
