// The one account of a position that the board, the analysis and a second try all give.
// A review has seen how the game went on, so its word stands over a search's estimate.

/** @import { Review, Scores, Snapshot, TurnReview } from "../types.js" */
/** @import { Searches } from "./searches.js" */
import { sharedTurns } from "../game/line.js";
import { subjectOf } from "../game/navigation.js";
import { presetTurns } from "../game/tree.js";

const WORST_SCORE = -64;

/**
 * How many first turns the review leaves out: those of the game's opening that the reviewed line has.
 * @param {Snapshot} snapshot
 */
export const skippedTurns = (snapshot) =>
  Math.min(presetTurns(snapshot.tree), sharedTurns(subjectOf(snapshot), snapshot.tree.main));

/**
 * The review of a turn of the line on the board, if that has followed the reviewed line up to there.
 * @param {Snapshot} snapshot
 * @param {Review | undefined} review
 * @param {number} index
 * @returns {TurnReview | undefined}
 */
export function reviewedTurn(snapshot, review, index) {
  const isReviewed = index <= sharedTurns(snapshot.place.line, subjectOf(snapshot));
  return isReviewed ? review?.turns[index - skippedTurns(snapshot)] : undefined;
}

/**
 * The played and the best move get the review's scores, and no other estimate stays above the best.
 * @param {Scores | undefined} analysis
 * @param {TurnReview | undefined} turn
 * @returns {Scores | undefined}
 */
export function inHindsight(analysis, turn) {
  if (!analysis || !turn || (analysis.exact && !turn.exact)) return analysis;
  const reviewed = { [turn.move]: turn.score, [turn.best_move]: turn.best_score };
  const others = analysis.ranking.filter(({ move, exact }) => !exact && !(move in reviewed));
  const excess = Math.max(0, ...others.map(({ score }) => score - turn.best_score));
  const ranking = analysis.ranking.map((ranked) => {
    const { move, score, exact } = ranked;
    if (exact) return ranked;
    if (move in reviewed) return { move, score: reviewed[move], exact: turn.exact };
    return { move, score: Math.max(WORST_SCORE, score - excess), exact };
  });
  /** @param {{move: string}} ranked */
  const isChosen = ({ move }) => Number(move === turn.best_move);
  ranking.sort((a, b) => b.score - a.score || isChosen(b) - isChosen(a));
  const [{ move, score, exact }] = ranking;
  const line = [analysis.line, turn.line].find(([first]) => first === move) ?? [move];
  const source = analysis.exact || score === analysis.score ? analysis.source : "review";
  return { ...analysis, ranking, score, exact: exact && turn.exact, best_move: move, line, source };
}

/**
 * The scores of the position on the board. Whoever asks to think longer wants the search's own.
 * @param {Snapshot} snapshot
 * @param {Searches} searches
 * @returns {Scores | undefined}
 */
export const shownScores = (snapshot, { analysis, review }) =>
  analysis.isThinkingLonger
    ? analysis.result
    : inHindsight(analysis.result, reviewedTurn(snapshot, review.result, snapshot.place.cursor));
