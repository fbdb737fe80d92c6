// Who the user can play against, and how each of them chooses a move.

/** @import { Opponent, Players, RankedMove, Setup } from "../types.js" */
import { send } from "../api.js";
import { playerNamed } from "../words.js";
import { setupOf } from "./line.js";

const THINKING_MS = 1000;
/** In a drill, no reply loses more discs than this, and one is half as likely for every two that it loses. */
const WIDEST_LOSS = 4;

/** From 1 to 9. */
const TENTHS = Array.from({ length: 81 }, (_, index) => (10 + index) / 10);

/** @type {Opponent[]} */
export const LEVELS = [...TENTHS, 10].map((level) => ({ id: String(level), name: `Level ${level}`, level }));

/** @type {Opponent} */
export const GREEDY = { id: "greedy", name: "Greedy" };

/** @type {Opponent} As it is chosen. In a game it is one of `FOLLOWERS`. */
export const FOLLOWER = { id: "follow", name: "Follows you" };

/** @type {Opponent[]} */
export const FOLLOWERS = TENTHS.map((level) => ({
  id: `follow-${level}`,
  name: `Level ${level}`,
  level,
  follows: true,
}));

/** @type {Opponent} The other side of a drill. */
export const BOOK = { id: "book", name: "Book" };

/** @type {Opponent} The other side of a puzzle. */
export const DEFENDER = { id: "puzzle", name: "Puzzle", level: 10 };

const OPPONENTS = [...LEVELS, GREEDY, FOLLOWER, ...FOLLOWERS, BOOK, DEFENDER];

/** Links may name an opponent in these words too. */
const ALIASES = new Map(Object.entries({ easy: "4", medium: "7", hard: "8", full: "10" }));

/**
 * @param {string | null} name The opponent's.
 * @param {string | null} side The user's.
 * @returns {Players | null}
 */
export function playersOf(name, side) {
  const wanted = ALIASES.get(name ?? "") ?? name;
  const opponent = OPPONENTS.find(({ id }) => id === wanted);
  return opponent ? { opponent, ownSide: playerNamed(side) ?? "black" } : null;
}

/** @type {(players: Players | null) => Players | null} */
export const withFixedLevel = (players) =>
  players?.opponent.follows ? playersOf(String(players.opponent.level), players.ownSide) : players;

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
