// A game with its variations. Nothing here ever shortens the main line.

/** @import { Line, Place, Tags, Tree } from "./types.js" */

const RESULT_TAG = /^RE$|result|score|termination/i;

/** @type {(main: Line, tags?: Tags) => Tree} */
export const treeOf = (main, tags = {}) => ({ main, variations: [], tags });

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
 * Whether a move at this place is more of the game. One whose record gives a result is over, if only by resignation.
 * @param {Tree} tree
 * @param {Place} place
 */
function extendsGame({ main, tags }, { line, cursor }) {
  const hasResult = Object.entries(tags).some(([name, text]) => RESULT_TAG.test(name) && /\w/.test(text));
  return cursor === main.turns.length && startsWith(line, main) && !hasResult;
}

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
  return { main, variations, tags: Object.fromEntries(tags) };
}

/** @type {(tree: Tree, line: Line) => Tree} */
export const without = (tree, line) => ({
  ...tree,
  variations: tree.variations.filter((other) => other !== line),
});
