// A game as a list of positions. The server works out every one of them.

/** @import { Game, Place, Setup, Start, Turn } from "./types.js" */
import { positionsBefore, send } from "./api.js";

export const PASS = "pass";

/** @type {(position: Setup) => Setup} */
export const setupOf = ({ board, to_move }) => ({ board, to_move });

/** @param {Setup} position */
export const compactSetupOf = ({ board, to_move }) => ({ board: board.join(""), to_move });

/** @param {Place} place */
export const positionAt = ({ game, cursor }) => game.positions[cursor];

/** @param {Turn[]} turns */
export const squaresOf = (turns) => turns.map(({ move }) => move).filter((move) => move !== PASS);

/** @type {(transcript: string) => string[]} */
export const splitTranscript = (transcript) => transcript.match(/pass|..?/gi) ?? [];

/**
 * Passes have no number, as on a score sheet.
 * @param {Turn[]} turns
 * @param {number} index
 */
export const moveNumber = (turns, index) => squaresOf(turns.slice(0, index + 1)).length;

/**
 * The cursor never rests where the only choice is to pass.
 * @param {Game} game
 * @param {number} cursor
 */
export const skipPass = (game, cursor) => (game.turns[cursor]?.move === PASS ? cursor + 1 : cursor);

/**
 * @param {Start} start
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function loadGame(start, moves, signal) {
  const end = await send({ route: "play", body: { ...start, moves } }, signal);
  if (end.status === "must_pass") return loadGame(start, [...moves, PASS], signal);
  const before = await positionsBefore(
    start,
    end.played.map(({ move }) => move),
    signal,
  );
  return { positions: [...before, end], turns: end.played, tags: {} };
}

/** @type {(place: Place) => Game} */
export const upTo = ({ game: { positions, turns, tags }, cursor }) => ({
  positions: positions.slice(0, cursor + 1),
  turns: turns.slice(0, cursor),
  tags,
});

/**
 * The game up to a place, and then other moves.
 * @param {Place} place
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export async function branch({ game, cursor }, moves, signal) {
  const rest = await loadGame(setupOf(game.positions[cursor]), moves, signal);
  return {
    positions: [...game.positions.slice(0, cursor), ...rest.positions],
    turns: [...game.turns.slice(0, cursor), ...rest.turns],
    tags: game.tags,
  };
}
