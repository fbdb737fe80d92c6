// A line of play as a list of positions, and the places in it.

/** @import { Line, Place, Setup, Turn } from "../types.js" */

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

/** @param {Line} line */
export const transcriptOf = ({ turns }) => squaresOf(turns).join("");

/**
 * The squares that lead to a place. Lines that share the place give the same.
 * @param {Place} place
 */
export const pathTo = ({ line, cursor }) => squaresOf(line.turns.slice(0, cursor)).join("");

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
export function wayTo(place) {
  const { line, cursor } = place;
  const pass = line.turns[cursor - 1]?.move === PASS ? " pass" : "";
  return { ...compactSetupOf(line.positions[0]), moves: pathTo(place) + pass };
}

/**
 * How many turns two lines have in common.
 * @param {Line} line
 * @param {Line} other
 */
export function sharedTurns(line, other) {
  const parting = line.turns.findIndex(({ move }, index) => move !== other.turns[index]?.move);
  return parting < 0 ? line.turns.length : parting;
}

/** @type {(line: Line, start: Line) => boolean} */
export const startsWith = (line, start) => sharedTurns(start, line) === start.turns.length;

/**
 * For each line, the index of its first turn that no line before it has; or else its length.
 * @param {Line[]} lines
 */
export function forksOf(lines) {
  const seen = new Set();
  return lines.map(({ turns }) => {
    let path = "";
    const paths = turns.map(({ move }) => (path += move));
    const fork = paths.findIndex((each) => !seen.has(each));
    for (const each of paths) seen.add(each);
    return fork < 0 ? turns.length : fork;
  });
}
