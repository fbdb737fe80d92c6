// The move that the coach speaks of, and what the engine makes of it.

/** @import { Snapshot, TurnReview } from "../types.js" */
/** @import { Searches } from "./searches.js" */
import { sharedTurns } from "../game/line.js";
import { isDrill, isExercise } from "../game/match.js";
import { subjectOf } from "../game/navigation.js";
import { presetTurns } from "../game/tree.js";
import { SMALLEST_LOSS } from "../words.js";
import { inHindsight, reviewedTurn } from "./scores.js";

/**
 * @typedef {object} Lesson
 * @property {"retry" | "drill" | "puzzle" | "review"} kind
 * @property {number} index Of the turn, in the line on the board.
 */

/**
 * @typedef {object} Weighed
 * @property {string} move
 * @property {string} best
 * @property {number} score
 * @property {number} bestScore
 * @property {number} loss
 * @property {boolean} isExact
 * @property {boolean} isFromBook
 * @property {boolean} isBad
 * @property {TurnReview} [reviewed] Set if the review has this very move.
 */

/**
 * The user's move that has just been taken back, or else their last.
 * @param {Snapshot} snapshot
 */
function exercisedTurn({ tree, place: { line, cursor } }) {
  const last = line === tree.main ? cursor : Math.min(cursor, sharedTurns(line, tree.main)) - 1;
  const index = line.turns.findLastIndex(
    ({ player }, at) =>
      at <= last && player === tree.players?.ownSide && line.positions[at].status === "playing",
  );
  return index >= presetTurns(tree) ? index : null;
}

/**
 * @param {Snapshot} snapshot
 * @returns {Lesson | null}
 */
export function lessonOf(snapshot) {
  const { tree, place, tab, retrying, refuting } = snapshot;
  if (tab === "setup" || tab === "load") return null;
  if (retrying !== null) return { kind: "retry", index: retrying };
  if (isExercise(tree) && tab !== "review") {
    const index = refuting ?? exercisedTurn(snapshot);
    return index === null ? null : { kind: isDrill(tree) ? "drill" : "puzzle", index };
  }
  if (tab !== "review" && refuting === null) return null;
  const index = refuting ?? place.cursor;
  return index < sharedTurns(place.line, subjectOf(snapshot)) ? { kind: "review", index } : null;
}

/**
 * @param {TurnReview} turn
 * @returns {Weighed}
 */
const asReviewed = (turn) => ({
  move: turn.move,
  best: turn.best_move,
  score: turn.score,
  bestScore: turn.best_score,
  loss: turn.loss,
  isExact: turn.exact,
  isFromBook: turn.source === "book",
  isBad: turn.loss >= SMALLEST_LOSS,
  reviewed: turn,
});

/**
 * Undefined until the engine has answered.
 * @param {Lesson} lesson
 * @param {Snapshot} snapshot
 * @param {Pick<Searches, "coached" | "review">} searches
 * @returns {Weighed | undefined}
 */
export function weigh({ kind, index }, snapshot, { coached, review }) {
  const move = snapshot.place.line.turns[index]?.move;
  // An exercise goes by one search alone, so that the move which it advised is never faulted.
  const hasReview = kind === "review" || kind === "retry";
  const reviewed = hasReview ? reviewedTurn(snapshot, review.result, index) : undefined;
  if (hasReview && !reviewed) return undefined;
  if (reviewed?.move === move) return asReviewed(reviewed);

  const scores = inHindsight(coached.result, reviewed);
  const ranked = scores?.ranking.find((other) => other.move === move);
  if (!scores?.best_move || !ranked) return undefined;
  const loss = scores.score - ranked.score;
  return {
    move,
    best: scores.best_move,
    score: ranked.score,
    bestScore: scores.score,
    loss,
    isExact: scores.exact && ranked.exact,
    isFromBook: scores.source === "book",
    isBad: kind === "puzzle" ? scores.score > 0 && ranked.score <= 0 : loss >= SMALLEST_LOSS,
  };
}
