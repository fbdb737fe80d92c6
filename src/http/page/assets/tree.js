// A game with its variations. A line that stops being the game becomes a variation, so no move is lost.

/** @import { Line, Place, Players, Tree } from "./types.js" */
import { moveNumber, placeAfter, upTo } from "./line.js";

const RESULT_TAG = /^RE$|result|score|termination/i;

/** @type {(main: Line, about?: Partial<Tree>) => Tree} */
export const treeOf = (main, about) => ({
  main,
  variations: [],
  tags: {},
  players: null,
  preset: 0,
  ...about,
});

/**
 * A new game from the same preset moves.
 * @type {(tree: Tree, players: Players | null) => Tree}
 */
export const restarted = ({ main, preset }, players) =>
  treeOf(upTo(placeAfter(main, preset)), { players, preset });

/**
 * The index of the first turn after the preset moves.
 * @param {Tree} tree
 */
export const presetTurns = ({ main, preset }) =>
  main.positions.findIndex((_, cursor) => moveNumber(main.turns, cursor - 1) === preset);

/**
 * A game whose record gives a result is over, if only by resignation.
 * @param {Tree} tree
 */
export const isOver = ({ main, tags }) =>
  main.positions.at(-1)?.status === "game_over" ||
  Object.entries(tags).some(([name, text]) => RESULT_TAG.test(name) && /\w/.test(text));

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
const startsWith = (line, start) => sharedTurns(start, line) === start.turns.length;

/**
 * Whether a move at this place is more of a game in which the user has both sides.
 * @param {Tree} tree
 * @param {Place} place
 */
const extendsGame = (tree, { line, cursor }) =>
  !tree.players && !isOver(tree) && cursor === tree.main.turns.length && startsWith(line, tree.main);

/**
 * The line that already has `move` at this place. A suggestion counts only while it is being followed.
 * @param {Tree} tree
 * @param {Place} place
 * @param {string} move
 */
export function lineGoingOn(tree, place, move) {
  const [{ main, variations }, { line, cursor }] = [tree, place];
  if (line === main && extendsGame(tree, place)) return undefined;
  const lines = [
    ...(line.suggestion ? [main, line] : [line, main]),
    ...variations.filter(({ suggestion }) => !suggestion),
  ];
  return lines.find((other) => other.turns[cursor]?.move === move && sharedTurns(other, line) >= cursor);
}

/**
 * Adds a line in which a move was played at `cursor`.
 * @param {Tree} tree
 * @param {Line} line
 * @param {number} cursor
 * @returns {Tree}
 */
export function withPlayed(tree, line, cursor) {
  if (line === tree.main || tree.variations.includes(line)) return tree;
  const others = tree.variations.filter((other) => !startsWith(line, other));
  if (extendsGame(tree, { line, cursor })) return { ...tree, main: line, variations: others };
  return { ...tree, variations: [...others, line] };
}

/**
 * Adds a suggestion in place of the last one, unless its moves are there already.
 * @param {Tree} tree
 * @param {Line} suggested
 * @returns {[Tree, Line]}
 */
export function withSuggested(tree, suggested) {
  const played = tree.variations.filter(({ suggestion }) => !suggestion);
  const known = [tree.main, ...played].find((line) => startsWith(line, suggested));
  return known ? [tree, known] : [{ ...tree, variations: [...played, suggested] }, suggested];
}

/**
 * Makes a variation the game, and the game a variation. The record's result no longer holds.
 * @param {Tree} tree
 * @param {Line} line
 * @returns {Tree}
 */
export function withMain(tree, line) {
  const main = { positions: line.positions, turns: line.turns };
  const tags = Object.entries(tree.tags).filter(([name]) => !RESULT_TAG.test(name));
  const variations = [tree.main, ...tree.variations].filter((other) => !startsWith(main, other));
  const preset = Math.min(tree.preset, moveNumber(main.turns, sharedTurns(main, tree.main) - 1));
  return { ...tree, main, variations, tags: Object.fromEntries(tags), preset };
}

/** @type {(tree: Tree, line: Line) => Tree} */
export const without = (tree, line) => ({
  ...tree,
  variations: tree.variations.filter((other) => other !== line),
});
