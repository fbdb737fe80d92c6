// A game with its variations. A line that stops being the game becomes a variation, so no move is lost.

/** @import { Line, Note, Place, Players, Tree } from "../types.js" */
import { moveNumber, placeAfter, sharedTurns, startsWith, transcriptOf, upTo } from "./line.js";

/** @type {(main: Line, parts?: Partial<Tree>) => Tree} */
export const treeOf = (main, parts) => ({
  identity: {},
  main,
  variations: [],
  notes: {},
  tags: {},
  about: null,
  players: null,
  preset: 0,
  puzzle: null,
  ...parts,
});

/**
 * The moves that a game was given.
 * @param {Tree} tree
 */
export const openingOf = ({ main, preset }) => upTo(placeAfter(main, preset));

/**
 * A new game from the same opening.
 * @type {(tree: Tree, players: Players | null) => Tree}
 */
export const restarted = (tree, players) =>
  treeOf(openingOf(tree), { players, preset: tree.preset, puzzle: tree.puzzle });

/**
 * The index of the first turn after the preset moves.
 * @param {Tree} tree
 */
export const presetTurns = ({ main, preset }) =>
  main.positions.findIndex((_, cursor) => moveNumber(main.turns, cursor - 1) === preset);

/**
 * Only such a line can become the game.
 * @type {(tree: Tree, line: Line) => boolean}
 */
export const keepsOpening = (tree, line) => sharedTurns(line, tree.main) >= presetTurns(tree);

/**
 * A game whose record names a winner is over, if only by resignation.
 * @param {Tree} tree
 */
export const isOver = ({ main, about }) => main.positions.at(-1)?.status === "game_over" || !!about?.winner;

/**
 * The game or the variation that has all of these moves.
 * @type {(tree: Tree, moves: Line) => Line | undefined}
 */
export const lineWith = ({ main, variations }, moves) =>
  [main, ...variations].find((line) => startsWith(line, moves));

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
  const { main } = tree;
  const { line, cursor } = place;
  if (line === main && extendsGame(tree, place)) return undefined;
  const lines = [...(line.suggestion ? [main, line] : [line, main]), ...ownVariations(tree)];
  return lines.find((other) => other.turns[cursor]?.move === move && sharedTurns(other, line) >= cursor);
}

/**
 * Adds a line in which a move was played at `cursor`. One that it makes longer keeps its place in the list.
 * @param {Tree} tree
 * @param {Line} line
 * @param {number} cursor
 * @returns {Tree}
 */
export function withPlayed(tree, line, cursor) {
  if (line === tree.main || tree.variations.includes(line)) return tree;
  const others = tree.variations.filter((other) => !startsWith(line, other));
  if (extendsGame(tree, { line, cursor })) return { ...tree, main: line, variations: others };
  const shorter = tree.variations.findIndex((other) => startsWith(line, other));
  return { ...tree, variations: others.toSpliced(shorter < 0 ? others.length : shorter, 0, line) };
}

/**
 * Adds a suggestion in place of the last one, unless its moves are there already.
 * @param {Tree} tree
 * @param {Line} suggested
 * @returns {[Tree, Line]}
 */
export function withSuggested(tree, suggested) {
  const played = ownVariations(tree);
  const known = lineWith({ ...tree, variations: played }, suggested);
  return known ? [tree, known] : [{ ...tree, variations: [...played, suggested] }, suggested];
}

/**
 * Makes a variation the game, and the game a variation. A record's result stays with the line that had it.
 * @param {Tree} tree
 * @param {Line} line One that keeps the opening.
 * @returns {Tree}
 */
export function withMain(tree, line) {
  const main = { positions: line.positions, turns: line.turns };
  const variations = [tree.main, ...tree.variations].filter((other) => !startsWith(main, other));
  const open = withoutResult(tree);
  return { ...open, ...open.notes[transcriptOf(main)]?.ending, main, variations };
}

/**
 * @param {Tree} tree
 * @returns {Tree}
 */
function withoutResult(tree) {
  const { main, tags, about } = tree;
  if (!about?.winner && !about?.result_tags.length) return tree;
  const others = Object.entries(tags).filter(([name]) => !about.result_tags.includes(name));
  return {
    ...withNote(tree, transcriptOf(main), { ending: { tags, about } }),
    tags: Object.fromEntries(others),
    about: { ...about, result: null, winner: null, ending: null, result_tags: [] },
  };
}

/** @type {(tree: Tree, line: Line) => Tree} */
export const without = (tree, line) => ({
  ...tree,
  variations: tree.variations.filter((other) => other !== line),
});

/**
 * The engine's next suggestion would take the place of its last, so one that the user works on becomes a variation.
 * @param {Tree} tree
 * @param {Line} line
 * @returns {[Tree, Line]}
 */
export function withAdopted(tree, line) {
  if (!line.suggestion) return [tree, line];
  const adopted = { positions: line.positions, turns: line.turns };
  const variations = tree.variations.map((other) => (other === line ? adopted : other));
  return [{ ...tree, variations }, adopted];
}

/** @type {(tree: Tree, path: string, note: Note) => Tree} */
export const withNote = (tree, path, note) => ({
  ...tree,
  notes: { ...tree.notes, [path]: { ...tree.notes[path], ...note } },
});

/**
 * The variations that are not just the engine's last suggestion.
 * @param {Tree} tree
 */
export const ownVariations = ({ variations }) => variations.filter(({ suggestion }) => !suggestion);

/**
 * Those of a removed variation are kept for when Back restores it, but do not count.
 * @param {Tree} tree
 */
export function commentCount({ main, variations, notes }) {
  const lines = [main, ...variations].map(transcriptOf);
  /** @param {string} path */
  const isReached = (path) => lines.some((line) => line.startsWith(path));
  return Object.entries(notes).filter(([path, { comment }]) => comment && isReached(path)).length;
}
