// How the page puts players, scores and positions into words.

/** @import { Place, Player, Snapshot, State, Tags } from "./types.js" */
import { PASS, positionAt } from "./line.js";

/** @type {Player[]} */
export const PLAYERS = ["black", "white"];

/** @type {(player: Player) => Player} */
export const other = (player) => (player === "black" ? "white" : "black");

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));

/**
 * @param {Tags} tags
 * @param {Player} player
 * @returns {string | undefined}
 */
export function nameIn(tags, player) {
  return player === "black" ? tags.Black || tags.PB : tags.White || tags.PW;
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
 * The user's side, if the line on the board is between the user and the opponent.
 * @param {Snapshot} snapshot
 */
export function usersSide({ tree, place: { line }, opponent, ownSide }) {
  const isOthersGame =
    line === tree.main && line.positions.at(-1)?.status === "game_over" && Object.keys(tree.tags).length > 0;
  return opponent && !line.suggestion && !isOthersGame ? ownSide : null;
}

/** @param {Snapshot} snapshot */
export function statusOf(snapshot) {
  const { place, opponent } = snapshot;
  const { status, winner, discs, to_move } = positionAt(place);
  const you = usersSide(snapshot);
  /** @param {Player} player */
  const name = (player) => (you && opponent ? opponent.name : capitalise(player));
  if (status === "game_over") {
    if (!winner || winner === "draw") return `Drawn ${discs.black}–${discs.white}`;
    return `${winner === you ? "You win" : `${name(winner)} wins`} ${discs[winner]}–${discs[other(winner)]}`;
  }
  const played = place.line.turns.slice(0, place.cursor);
  const last = played.at(-1);
  // The opponent answers a pass at once, so it stays in view until the user's next move.
  const youPassed = played.findLast(({ player }) => player === you)?.move === PASS;
  const pass = youPassed ? "You had to pass. " : last?.move === PASS ? `${name(last.player)} passes. ` : "";
  return pass + (to_move === you ? "Your move" : `${name(to_move)} to move`);
}

/**
 * The last move that put a disc down.
 * @param {Place} place
 */
export const lastPlacement = ({ line, cursor }) =>
  line.turns.slice(0, cursor).findLast(({ move }) => move !== PASS);
