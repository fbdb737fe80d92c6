// How the page puts players, scores and positions into words.

/** @import { Place, Player, State } from "./types.js" */
import { PASS, positionAt } from "./game.js";

/** @type {Player[]} */
export const PLAYERS = ["black", "white"];

/** @type {(player: Player) => Player} */
export const other = (player) => (player === "black" ? "white" : "black");

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : String(score).replace("-", "−"));

/**
 * @param {Record<string, string>} tags
 * @param {Player} player
 * @returns {string | undefined}
 */
export function nameIn(tags, player) {
  return player === "black" ? tags.Black || tags.PB : tags.White || tags.PW;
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

/** @param {State} position */
function result({ winner, discs }) {
  if (!winner || winner === "draw") return `Drawn ${discs.black}–${discs.white}`;
  return `${capitalise(winner)} wins ${discs[winner]}–${discs[other(winner)]}`;
}

/** @param {Place} place */
export function statusOf(place) {
  const position = positionAt(place);
  if (position.status === "game_over") return result(position);
  const last = place.game.turns[place.cursor - 1];
  const pass = last?.move === PASS ? `${capitalise(last.player)} passes. ` : "";
  return `${pass}${capitalise(position.to_move)} to move`;
}

/**
 * The last move that put a disc down.
 * @param {Place} place
 */
export const lastPlacement = ({ game, cursor }) =>
  game.turns.slice(0, cursor).findLast(({ move }) => move !== PASS);
