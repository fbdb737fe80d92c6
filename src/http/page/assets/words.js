// How the page puts players, scores and positions into words.

/** @import { About, Line, Mover, Place, Player, Snapshot, State, Tree } from "./types.js" */
import { PASS, positionAt } from "./game/line.js";

/** @type {Player[]} */
export const PLAYERS = ["black", "white"];

/** A move that loses less is not worth a word, since estimates are no finer. */
export const SMALLEST_LOSS = 2;

const SUGGESTIONS = { best: "Best line", greedy: "Greedy line", refutation: "Refutation" };

/** @param {string | null | undefined} word */
export const playerNamed = (word) => PLAYERS.find((player) => player === word) ?? null;

/** @type {(player: Player) => Player} */
export const other = (player) => (player === "black" ? "white" : "black");

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));

/** @param {boolean} isExact */
export const about = (isExact) => (isExact ? "" : "≈");

/** @param {Line} line One that is not the game. */
export const kindOf = ({ suggestion }) => (suggestion ? SUGGESTIONS[suggestion] : "Variation");

/**
 * @param {Tree} tree
 * @param {Player} player
 */
export function nameOf({ players, about: record }, player) {
  if (players) return player === players.ownSide ? "You" : players.opponent.name;
  return record?.[player] ?? capitalise(player);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} result As in "33-31". */
export const withDash = (result) => result.replace("-", "–");

/**
 * As in "2026-12-31", by the user's clock.
 * @param {Date} date
 */
export function dayOf(date) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** @param {Tree} tree */
export function puzzleName({ puzzle }) {
  if (!puzzle) return "Puzzle";
  return /^\d/.test(puzzle) ? `Puzzle of ${puzzle}` : `${capitalise(puzzle)} puzzle`;
}

/**
 * @param {Player} player Whose score it is.
 * @param {number} score
 * @param {boolean} isCertain
 */
export function outcome(player, score, isCertain) {
  if (score === 0) return isCertain ? "A draw" : "About even";
  const leader = capitalise(score > 0 ? player : other(player));
  return `${leader} ${isCertain ? "wins by" : "leads by about"} ${Math.abs(score)}`;
}

/**
 * Why a finished game's score is not the difference of its discs, if it is not.
 * @param {{position: State, score: number}} scores
 */
export function emptiesNote({ position, score }) {
  const { empty } = position.discs;
  if (empty === 0 || score === 0) return "";
  return `That is a win by ${Math.abs(score)}: the ${counted(empty, "empty square")} ${empty === 1 ? "goes" : "go"} to the winner. `;
}

/**
 * @param {string} square One that is not among the position's legal moves.
 * @param {State} position
 */
export function whyNot(square, { board, status }) {
  if (status === "game_over") return "The game is over.";
  const isEmpty = board[Number(square[1]) - 1]["abcdefgh".indexOf(square[0])] === "-";
  return `${square} ${isEmpty ? "flips nothing" : "is taken"}. Play a marked square.`;
}

/**
 * How a game ended that was not played out.
 * @param {About} about
 */
function statedResult({ winner, ending }) {
  if (!winner || winner === "draw") return "Drawn";
  const cause = ending === "resignation" ? " by resignation" : ending === "time" ? " on time" : "";
  return `${capitalise(winner)} wins${cause}`;
}

/**
 * @param {Snapshot} snapshot
 * @param {Mover} mover
 */
export function statusOf({ tree, place }, mover) {
  const { status, winner, discs, to_move } = positionAt(place);
  // What happens off the game is neither the user's doing nor the opponent's.
  const isOwnGame = mover === "anyone" ? place.line === tree.main : mover !== "paused";
  const you = isOwnGame ? tree.players?.ownSide : undefined;
  /** @param {Player} player */
  const name = (player) => (you ? nameOf(tree, player) : capitalise(player));
  const isAtEnd = place.line === tree.main && place.cursor === tree.main.turns.length;
  if (status !== "game_over" && isAtEnd && tree.about?.winner) return statedResult(tree.about);
  if (status === "game_over") {
    if (!winner || winner === "draw") return `Drawn ${discs.black}–${discs.white}`;
    return `${winner === you ? "You win" : `${name(winner)} wins`} ${discs[winner]}–${discs[other(winner)]}`;
  }
  const played = place.line.turns.slice(0, place.cursor);
  const last = played.at(-1);
  // The opponent answers a pass at once, so it stays in view until the user's next move.
  const youPassed = played.findLast(({ player }) => player === you)?.move === PASS;
  const pass = youPassed ? "You had to pass. " : last?.move === PASS ? `${name(last.player)} passes. ` : "";
  const pause = mover === "paused" ? "Paused. " : "";
  return pause + pass + (to_move === you ? "Your move" : `${name(to_move)} to move`);
}

/**
 * The last move that put a disc down.
 * @param {Place} place
 */
export const lastPlacement = ({ line, cursor }) =>
  line.turns.slice(0, cursor).findLast(({ move }) => move !== PASS);
