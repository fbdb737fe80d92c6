// A line of play as a list of positions. The API works out every one of them.

/** @import { Line, Place, Setup, Start, State, Turn } from "./types.js" */
import { send, sendAll } from "./api.js";

export const PASS = "pass";

/** @type {(position: Setup) => Setup} */
export const setupOf = ({ board, to_move }) => ({ board, to_move });

/** @param {Setup} position */
export const compactSetupOf = ({ board, to_move }) => ({ board: board.join(""), to_move });

/** @param {Place} place */
export const positionAt = ({ line, cursor }) => line.positions[cursor];

/** @type {(line: Line) => Place} */
export const endOf = (line) => ({ line, cursor: line.turns.length });

/** @type {(place: Place) => Line} */
export const upTo = ({ line, cursor }) => ({
  positions: line.positions.slice(0, cursor + 1),
  turns: line.turns.slice(0, cursor),
});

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
 * @type {(line: Line, cursor: number) => Place}
 */
export const placeIn = (line, cursor) => ({
  line,
  cursor: line.turns[cursor]?.move === PASS ? cursor + 1 : cursor,
});

/**
 * The place after so many discs have been put down, or else the end.
 * @param {Line} line
 * @param {number} moves
 */
export function placeAfter(line, moves) {
  const cursor = line.turns.findIndex((_, index) => moveNumber(line.turns, index) > moves);
  return { line, cursor: cursor < 0 ? line.turns.length : cursor };
}

/**
 * A request for the position at a place, by way of its moves.
 * @param {Place} place
 */
export const wayTo = ({ line, cursor }) => ({
  ...compactSetupOf(line.positions[0]),
  moves:
    squaresOf(line.turns.slice(0, cursor)).join("") + (line.turns[cursor - 1]?.move === PASS ? " pass" : ""),
});

/** @type {(start: Start, moves: string[], signal: AbortSignal) => Promise<State[]>} */
const positionsBefore = (start, moves, signal) =>
  sendAll(
    moves.map((_, count) => ({ route: "play", body: { ...start, moves: moves.slice(0, count) } })),
    signal,
  );

/**
 * A pass that is due at the end is made too.
 * @param {Start} start
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @param {State} [first] The start's own state, which saves a request if there is only one move.
 * @returns {Promise<Line>}
 */
export async function loadLine(start, moves, signal, first) {
  const end = await send({ route: "play", body: { ...start, moves } }, signal);
  const played = end.played.map(({ move }) => move);
  const before = first && played.length === 1 ? [first] : await positionsBefore(start, played, signal);
  const line = { positions: [...before, end], turns: end.played };
  return end.status === "must_pass" ? branch({ line, cursor: played.length }, [PASS], signal) : line;
}

/**
 * The line up to a place, and then other moves.
 * @param {Place} place
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Line>}
 */
export async function branch({ line, cursor }, moves, signal) {
  const fork = line.positions[cursor];
  const rest = await loadLine(setupOf(fork), moves, signal, fork);
  return {
    positions: [...line.positions.slice(0, cursor), ...rest.positions],
    turns: [...line.turns.slice(0, cursor), ...rest.turns],
  };
}
