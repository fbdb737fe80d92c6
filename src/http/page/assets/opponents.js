// Who the user can play against, and how each of them chooses a move.

/** @import { Opponent, Players, RankedMove, Setup } from "./types.js" */
import { send } from "./api.js";
import { setupOf } from "./line.js";
import { playerNamed } from "./words.js";

const THINKING_MS = 1000;
/** @type {Record<number, string>} */
const HINTS = { 1: ": beginner", 10: ": strongest" };
/** In a drill, no reply loses more discs than this, and one is half as likely for every two that it loses. */
const WIDEST_LOSS = 4;

/** From 1 to 9 in tenths, and 10. */
const LEVELS = [...Array.from({ length: 81 }, (_, index) => (10 + index) / 10), 10];

/** @type {Opponent[]} */
export const OPPONENTS = [
  ...LEVELS.map((level) => {
    return { id: String(level), name: `Level ${level}`, label: `Level ${level}${HINTS[level] ?? ""}`, level };
  }),
  { id: "greedy", name: "Greedy", label: "Greedy: most flips" },
];

/** @type {Opponent} The other side of a drill. */
export const BOOK = { id: "book", name: "Book", label: "Book" };

/** Links may name an opponent in these words too. */
const ALIASES = new Map(Object.entries({ easy: "4", medium: "7", hard: "8", full: "10" }));

/** @param {string | null} name */
const findOpponent = (name) =>
  [...OPPONENTS, BOOK].find(({ id }) => id === (ALIASES.get(name ?? "") ?? name)) ?? null;

/**
 * @param {string | null} name The opponent's.
 * @param {string | null} side The user's.
 * @returns {Players | null}
 */
export function playersOf(name, side) {
  const opponent = findOpponent(name);
  return opponent && { opponent, ownSide: playerNamed(side) ?? "black" };
}

/** @param {RankedMove[]} ranking */
function anySoundMove(ranking) {
  const lots = ranking.map(({ score }) => {
    const loss = ranking[0].score - score;
    return loss > WIDEST_LOSS ? 0 : 2 ** (-loss / 2);
  });
  let drawn = Math.random() * lots.reduce((sum, lot) => sum + lot);
  return (ranking.find((_, index) => (drawn -= lots[index]) < 0) ?? ranking[0]).move;
}

/**
 * @param {Opponent} opponent
 * @param {Setup} position
 * @param {number} maxTimeMs
 * @param {AbortSignal} signal
 */
export async function chooseMove(opponent, position, maxTimeMs, signal) {
  const { level } = opponent;
  const setup = setupOf(position);
  const body = { ...setup, time_limit_ms: Math.min(THINKING_MS, maxTimeMs) };
  if (opponent === BOOK) return anySoundMove((await send({ route: "analyze", body }, signal)).ranking);
  if (level) return (await send({ route: "move", body: { ...body, level } }, signal)).move;
  return (await send({ route: "solve", body: { ...setup, policy: "greedy" } }, signal)).played[0].move;
}
