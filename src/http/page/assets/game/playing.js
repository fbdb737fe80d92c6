// Turns moves into lines. The API works out every position.

/** @import { Call, Line, Place, Replies, Start } from "../types.js" */
import { ApiError, isTemporary } from "../api-error.js";
import { send, sendAll } from "../api.js";
import { PASS, positionAt, setupOf, upTo } from "./line.js";

/** @typedef {{start: Start, moves: string[]}} Play */

/**
 * @typedef {object} Attempt
 * @property {Line} line As far as the moves could be played.
 * @property {number} [refused] The index of the first that could not.
 */

/** @type {(play: Play) => Call<"play">} */
const callFor = ({ start, moves }) => ({ route: "play", body: { ...start, moves, states: true } });

/** @type {(reply: Replies["play"]) => Line} */
const lineIn = ({ played, states = [], ...end }) => ({ positions: [...states, end], turns: played });

/**
 * The line up to a place, and then another that starts there.
 * @param {Place} place
 * @param {Line} rest
 * @returns {Line}
 */
function joined(place, rest) {
  const { positions, turns } = upTo(place);
  return { positions: [...positions, ...rest.positions.slice(1)], turns: [...turns, ...rest.turns] };
}

/**
 * A pass that is due at the end is made too.
 * @param {Start} start
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Line>}
 */
export async function loadLine(start, moves, signal) {
  const reply = await send(callFor({ start, moves }), signal);
  return reply.status === "must_pass" ? loadLine(start, [...moves, PASS], signal) : lineIn(reply);
}

/**
 * @param {Place} place
 * @param {string[]} moves
 * @param {AbortSignal} signal
 */
export async function branch(place, moves, signal) {
  return joined(place, await loadLine(setupOf(positionAt(place)), moves, signal));
}

/**
 * What to ask in place of a play that had a bad move, or that stopped before a pass.
 * @param {Play} play
 * @param {Replies["play"] | ApiError} reply
 * @returns {Play[]}
 */
function mended({ start, moves }, reply) {
  if (!(reply instanceof ApiError))
    return reply.status === "must_pass" ? [{ start, moves: [...moves, PASS] }] : [];
  if (reply.index === undefined || isTemporary(reply)) throw reply;
  return [{ start, moves: moves.slice(0, reply.index) }];
}

/**
 * Plays each as far as it can, in a few requests however many there are.
 * @param {Play[]} plays
 * @param {AbortSignal} signal
 * @returns {Promise<Attempt[]>}
 */
export async function attemptLines(plays, signal) {
  if (plays.length === 0) return [];
  const replies = await sendAll(plays.map(callFor), signal);
  const mends = plays.map((play, index) => mended(play, replies[index]));
  const second = await attemptLines(mends.flat(), signal);
  let taken = 0;
  return replies.map((reply, index) => {
    if (reply instanceof ApiError) return { line: second[taken++].line, refused: reply.index };
    return mends[index].length > 0 ? second[taken++] : { line: lineIn(reply) };
  });
}

/**
 * @param {{place: Place, moves: string[]}[]} branches
 * @param {AbortSignal} signal
 * @returns {Promise<Attempt[]>}
 */
export async function attemptBranches(branches, signal) {
  const plays = branches.map(({ place, moves }) => ({ start: setupOf(positionAt(place)), moves }));
  const attempts = await attemptLines(plays, signal);
  return attempts.map(({ line, refused }, index) => ({ line: joined(branches[index].place, line), refused }));
}
