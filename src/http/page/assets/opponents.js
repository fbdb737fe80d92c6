// Who the user can play against, and how each of them chooses a move.

/** @import { Setup } from "./types.js" */
import { send } from "./api.js";
import { PASS, setupOf } from "./game.js";

/**
 * @typedef {object} Opponent
 * @property {string} id
 * @property {string} name
 * @property {string} style
 * @property {number} [depth]
 */

const THINKING_MS = 1000;

/** @type {Opponent[]} */
export const OPPONENTS = [
  { id: "greedy", name: "Greedy", style: "flips the most" },
  { id: "easy", name: "Easy", style: "1 move ahead", depth: 1 },
  { id: "medium", name: "Medium", style: "3 moves ahead", depth: 3 },
  { id: "hard", name: "Hard", style: "6 moves ahead", depth: 6 },
  { id: "full", name: "Full strength", style: "no depth limit" },
];

/** @param {string | null} id */
export const findOpponent = (id) => OPPONENTS.find((opponent) => opponent.id === id) ?? null;

/**
 * @param {Opponent} opponent
 * @param {Setup} position
 * @param {number} maxTimeMs
 * @param {AbortSignal} signal
 */
export async function chooseMove({ id, depth }, position, maxTimeMs, signal) {
  const setup = setupOf(position);
  if (id === "greedy") {
    const { played } = await send({ route: "solve", body: { ...setup, policy: "greedy" } }, signal);
    return played[0].move;
  }
  const body = { ...setup, depth, time_limit_ms: Math.min(THINKING_MS, maxTimeMs) };
  return (await send({ route: "analyze", body }, signal)).best_move ?? PASS;
}
