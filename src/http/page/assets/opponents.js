// Who the user can play against, and how each of them chooses a move.

/** @import { Opponent, Setup } from "./types.js" */
import { send } from "./api.js";
import { setupOf } from "./line.js";

const THINKING_MS = 1000;
/** @type {Record<number, string>} */
const HINTS = { 1: ": for your first games", 10: ": full strength" };

/** @type {Opponent[]} */
export const OPPONENTS = [
  ...Array.from({ length: 10 }, (_, index) => {
    const level = index + 1;
    return { id: String(level), name: `Level ${level}`, label: `Level ${level}${HINTS[level] ?? ""}`, level };
  }),
  { id: "greedy", name: "Greedy", label: "Greedy: always flips the most" },
];

/** Links may name an opponent in these words too. */
const ALIASES = new Map(Object.entries({ easy: "4", medium: "7", hard: "8", full: "10" }));

/** @param {string | null} name */
export const findOpponent = (name) =>
  OPPONENTS.find(({ id }) => id === (ALIASES.get(name ?? "") ?? name)) ?? null;

/**
 * @param {Opponent} opponent
 * @param {Setup} position
 * @param {number} maxTimeMs
 * @param {AbortSignal} signal
 */
export async function chooseMove({ level }, position, maxTimeMs, signal) {
  const setup = setupOf(position);
  if (!level)
    return (await send({ route: "solve", body: { ...setup, policy: "greedy" } }, signal)).played[0].move;
  const body = { ...setup, level, time_limit_ms: Math.min(THINKING_MS, maxTimeMs) };
  return (await send({ route: "move", body }, signal)).move;
}
