// What the coach says: of a reviewed move, a second try, a move in a drill or a puzzle, or a game's result.

/** @import { Reason, Snapshot, TurnReview } from "../types.js" */
/** @import { Store } from "../store.js" */
/** @import { Lesson, Weighed } from "./lesson.js" */
/** @import { Searches } from "./searches.js" */
import { PASS, squaresOf } from "../game/line.js";
import { isDrill, isPuzzle } from "../game/match.js";
import { isGuessing, subjectOf } from "../game/navigation.js";
import { about, capitalise, counted, puzzleName } from "../words.js";
import { lessonOf, weigh } from "./lesson.js";
import { reviewedTurn } from "./scores.js";

/** Below this share of tournament players, a better move counts as hard to find. */
const FEW_PEOPLE = 0.2;

/**
 * @typedef {object} Advice
 * @property {string} words
 * @property {Lesson} [lesson]
 * @property {string} [fault] The move, if it was bad.
 * @property {string} [answer] The better move, if the user is to find it.
 * @property {TurnReview} [explained] The bad move beside the better one.
 * @property {Reason} [reason]
 */

/** @param {Weighed} weighed */
const loses = ({ isExact, loss }) => `loses ${about(isExact)}${counted(loss, "disc")}`;

/**
 * @param {Weighed} weighed
 * @param {Lesson} lesson
 * @param {Snapshot} snapshot
 * @param {Searches} searches
 */
function onSecondTry(weighed, { index }, snapshot, { review }) {
  const { move, loss, isExact, reviewed } = weighed;
  const first = reviewedTurn(snapshot, review.result, index);
  if (loss === 0) return `Yes: ${move} is ${isExact ? "" : "probably "}best.`;
  if (reviewed || !first) return `${move} is the move that was played, and ${loses(weighed)}.`;
  return `${move} ${loses(weighed)}, ${loss < first.loss ? "but is better" : "and is no better"} than ${first.move}.`;
}

/**
 * @param {Weighed} weighed
 * @param {Lesson} lesson
 * @param {Snapshot} snapshot
 */
function onDrilledMove(weighed, { index }, { place }) {
  const { move, best, loss, isBad, isFromBook } = weighed;
  const basis = isFromBook ? "" : "The book has ended. By a short search, ";
  if (isBad)
    return `${basis}${move} ${loses(weighed)}. Better ${index === place.cursor ? "is" : "was"} ${best}.`;
  return index === place.cursor ? "" : `${basis}${move} is ${loss > 0 ? "good" : "best"}.`;
}

/**
 * @param {Weighed} weighed
 * @param {Lesson} lesson
 * @param {Snapshot} snapshot
 */
function onPuzzleMove({ move, score, bestScore, isBad }, { index }, { place }) {
  const outcome = score === 0 ? "only draws" : `loses by ${-score}`;
  if (isBad)
    return `${move} ${outcome}. ${index === place.cursor ? "Try another move." : "Another move wins."}`;
  if (bestScore <= 0) return "The win has gone. Start again, or undo your moves.";
  if (index === place.cursor) return "";
  if (place.line.positions[place.cursor].status === "game_over") return "Solved.";
  return index === 0 ? `Yes: ${move} wins by ${score}. Now finish the game.` : `${move} keeps the win.`;
}

/** @param {Weighed} weighed */
const onReviewedMove = (weighed) =>
  weighed.isBad ? `${weighed.move} ${loses(weighed)}. Better was ${weighed.best}.` : "";

/** Each gives nothing if the move needs no word. */
const VERDICTS = { retry: onSecondTry, drill: onDrilledMove, puzzle: onPuzzleMove, review: onReviewedMove };

/**
 * What is said when no move is being judged.
 * @param {Store} store
 */
function promptOf({ state: { tree, tab }, position, follower }) {
  if (tab === "setup" || tab === "load" || tab === "review") return "";
  if (isDrill(tree)) return "Play the best move that you know.";
  if (isPuzzle(tree)) return `${puzzleName(tree)}: ${capitalise(position.to_move)} to move and win.`;
  const hasEnded =
    tree.players?.opponent.follows && position === tree.main.positions.at(-1) && position.winner;
  return hasEnded ? `Your opponent follows you, and will play the next game at level ${follower.level}.` : "";
}

/**
 * @param {Snapshot} snapshot
 * @param {number} index
 */
function challengeOf(snapshot, index) {
  const { player, move } = subjectOf(snapshot).turns[index];
  return `${capitalise(player)} played ${move} here. Find a better move.`;
}

/**
 * @param {Store} store
 * @param {Searches} searches
 * @returns {Advice | undefined}
 */
export function adviceOf(store, searches) {
  const { state } = store;
  const prompt = promptOf(store);
  const lesson = lessonOf(state);
  if (!lesson) return prompt ? { words: prompt } : undefined;

  const { kind, index } = lesson;
  const weighed = weigh(lesson, state, searches);
  const waiting = searches.coached.error ? "Your move could not be weighed." : "Weighing your move…";
  const verdict = weighed
    ? VERDICTS[kind](weighed, lesson, state, searches)
    : kind === "review"
      ? ""
      : waiting;
  const words = isGuessing(state) ? challengeOf(state, index) : verdict || prompt;
  if (!words) return undefined;
  if (!weighed?.isBad) return { words, lesson };

  const explained = weighed.reviewed ?? searches.explanation.result;
  const answer = kind === "retry" || kind === "puzzle" ? weighed.best : undefined;
  return { words, lesson, fault: weighed.move, answer, explained, reason: explained?.reasons[0] };
}

/**
 * A reason's second half tells of the better move.
 * @param {Reason} reason
 * @param {string} fault
 */
function withoutAnswer({ text }, fault) {
  const [half] = text.split("; ");
  return half.startsWith(`After ${fault}`) ? half.replace(/\.?$/, ".") : "";
}

/**
 * Why the move was bad, and whether the better one was hard to find.
 * @param {Advice} advice
 * @param {boolean} isRevealed
 */
export function explanationOf({ fault, answer, explained, reason }, isRevealed) {
  if (!fault) return "";
  const best = answer && isRevealed ? `Best is ${answer}.` : "";
  const stated = reason && (answer && !isRevealed ? withoutAnswer(reason, fault) : reason.text);
  const [reply] = explained?.refutation ?? [];
  const why = stated || (reply && reply !== PASS && `The best reply to it is ${reply}.`);
  const share = explained && explained.loss > 0 ? explained.best_share : 1;
  const percent = share < 0.01 ? "under 1%" : `${Math.round(100 * share)}%`;
  const rarity = `Few people would have found the better move: ${percent} of tournament players.`;
  return [best, why, share < FEW_PEOPLE && rarity].filter(Boolean).join(" ");
}

/**
 * The squares that the reason counts. While the user is guessing, they would pass for a hint.
 * @param {Store} store
 * @param {Advice | undefined} advice
 * @returns {{squares: string[], isAhead: boolean}} They are ahead until the board shows the position that it speaks of.
 */
export function outlineOf(store, advice) {
  const { lesson, reason, explained } = advice ?? {};
  if (!lesson || !reason || !explained || store.isGuessing) return { squares: [], isAhead: false };
  const { line, cursor } = store.state.place;
  const shown = squaresOf(line.turns.slice(lesson.index, cursor));
  const meant = [explained.move, ...explained.refutation]
    .slice(0, reason.turns)
    .filter((move) => move !== PASS);
  return { squares: reason.squares, isAhead: shown.join() !== meant.join() };
}
