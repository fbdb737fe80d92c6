// From the page's tree to the API's, which can write it in any format.

/** @import { Line, Notes, Step, Tree } from "../types.js" */
import { PLAYERS, capitalise, kindOf, nameOf } from "../words.js";
import { PASS, setupOf } from "./line.js";

/**
 * @typedef {object} Node A place that one or more lines pass through.
 * @property {string} path
 * @property {Map<string, Node>} next By move, in the order of the lines.
 * @property {string} [label] Set where a suggestion leaves the other lines.
 * @property {boolean} [endsGame]
 */

/**
 * @param {Node} root
 * @param {Line} line
 */
function addLine(root, line) {
  let label = line.suggestion && kindOf(line);
  let node = root;
  for (const { move } of line.turns) {
    let next = node.next.get(move);
    if (!next) {
      next = { path: move === PASS ? node.path : node.path + move, next: new Map(), label };
      node.next.set(move, next);
      label = undefined;
    }
    node = next;
  }
  return node;
}

/**
 * One line, with the others as variations of its first move.
 * @param {Step[][]} lines
 * @returns {Step[]}
 */
function nested([first = [], ...others]) {
  if (others.length === 0) return first;
  const [step, ...rest] = first;
  return [{ ...step, variations: [...others, ...(step.variations ?? [])] }, ...rest];
}

/**
 * All that follows a place.
 * @param {Node} node
 * @param {Notes} notes
 * @returns {Step[]}
 */
function stepsAfter(node, notes) {
  const played = [...node.next].map(([move, next]) => stepsFrom(move, next, notes));
  const unplayable = node.next.has(PASS) ? [] : (notes[node.path]?.unplayable ?? []);
  return nested([...played, ...unplayable]);
}

/**
 * @param {string} move
 * @param {Node} node Where it leads.
 * @param {Notes} notes
 * @returns {Step[]}
 */
function stepsFrom(move, node, notes) {
  const note = move === PASS ? undefined : notes[node.path];
  const comment = [node.label, note?.comment].filter(Boolean).join("\n") || undefined;
  const step = { move, comment, glyphs: note?.glyphs };
  const rest = stepsAfter(node, notes);
  if (!node.endsGame || rest.length === 0) return [step, ...rest];
  // A variation stands in place of a move, so what goes on from the game's end repeats its last.
  return [{ ...step, variations: [[{ move }, ...rest]] }];
}

/** @param {Tree} tree */
function tagsOf(tree) {
  const { players, about, preset } = tree;
  const unnamed = PLAYERS.filter((player) => players && !about?.[player]);
  const names = Object.fromEntries(unnamed.map((player) => [capitalise(player), nameOf(tree, player)]));
  return { ...names, ...tree.tags, ...(preset > 0 && { Preset: String(preset) }) };
}

/** @param {Tree} tree */
export function studyOf(tree) {
  const { main, variations, notes, preset } = tree;
  /** @type {Node} */
  const root = { path: "", next: new Map() };
  // With no move for them to stand in place of, the first variation is written as the game.
  const game = main.turns.length > 0 ? main : (variations[0] ?? main);
  addLine(root, game).endsGame = true;
  for (const line of variations) addLine(root, line);
  return {
    start: setupOf(main.positions[0]),
    comment: notes[""]?.comment,
    line: game.turns.length > 0 ? stepsAfter(root, notes) : [],
    preset,
    tags: tagsOf(tree),
  };
}
