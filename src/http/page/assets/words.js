// How the page puts players, scores and positions into words.

/** @import { Line, Mover, Place, Player, Snapshot, State, Tags, Tree } from "./types.js" */
import { PASS, positionAt } from "./line.js";

/** @type {Player[]} */
export const PLAYERS = ["black", "white"];

/** A move that loses less is not worth a word, since estimates are no finer. */
export const SMALLEST_LOSS = 2;

/** @param {string | null} word */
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
export const kindOf = ({ suggestion }) => (suggestion ? `${capitalise(suggestion)} line` : "Variation");

/**
 * @param {Tags} tags
 * @param {Player} player
 * @returns {string | undefined}
 */
export function nameIn(tags, player) {
  return player === "black" ? tags.Black || tags.PB : tags.White || tags.PW;
}

/**
 * @param {Tree} tree
 * @param {Player} player
 */
export function nameOf({ players, tags }, player) {
  if (players) return player === players.ownSide ? "You" : players.opponent.name;
  return nameIn(tags, player) ?? capitalise(player);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{tags: Tags, transcript: string}} game */
export function titleOf({ tags, transcript }) {
  const black = nameIn(tags, "black") ?? tags.BlackId;
  const white = nameIn(tags, "white") ?? tags.WhiteId;
  return black || white ? `${black ?? "?"} – ${white ?? "?"}` : transcript || "A position";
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
 * @param {State} position
 */
export function emptiesNote({ winner, discs: { black, white, empty } }) {
  if (empty === 0 || winner === "draw") return "";
  const margin = Math.abs(black - white) + empty;
  return `That is a win by ${margin}: the ${counted(empty, "empty square")} ${empty === 1 ? "goes" : "go"} to the winner. `;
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
