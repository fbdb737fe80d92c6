// A snapshot as the part of an address after its "#", which browsers keep from servers and their logs.
// docs/board.md lists the fields. Links are kept by their owners, so a field's meaning never changes.

/** @import { Line, Place, Setup, Snapshot, Tree } from "../types.js" */
import { compactSetupOf, moveNumber, sharedTurns, squaresOf, transcriptOf } from "../game/line.js";
import { isBarePosition, rematchOf, samePlayers } from "../game/match.js";
import { cursorIn, subjectOf } from "../game/navigation.js";
import { ownVariations } from "../game/tree.js";

/** Only to keep links short: a link without a board asks the API for its "start". */
const USUAL_BOARD = `${"-".repeat(27)}WB------BW${"-".repeat(27)}`;
export const TAG_PREFIX = "tag.";
/** Longer tags are left out, since a link has to be passed around. */
const LONGEST_TAG = 200;

/** @typedef {[name: string, value: string | false | null | undefined]} Field One with no value is left out. */

/** @param {Place} place */
const movesUpTo = ({ line, cursor }) => String(moveNumber(line.turns, cursor - 1));

/**
 * @param {Line} line
 * @param {Line} main
 */
function branchText(line, main) {
  const cursor = sharedTurns(line, main);
  return `${movesUpTo({ line, cursor })}.${squaresOf(line.turns.slice(cursor)).join("")}`;
}

/**
 * @param {Tree} tree
 * @returns {Field[]}
 */
function lineFields({ main, variations }) {
  const { board, to_move } = compactSetupOf(main.positions[0]);
  const isUnusual = board !== USUAL_BOARD || to_move !== "black";
  /** @type {Field[]} */
  const branches = variations.map((line) => [line.suggestion ?? "variation", branchText(line, main)]);
  return [
    ["board", isUnusual && board],
    ["to_move", isUnusual && to_move],
    ["moves", transcriptOf(main)],
    ...branches,
  ];
}

/** @type {(tree: Tree) => Field[]} */
const playerFields = ({ preset, players, puzzle }) => [
  ["preset", preset > 0 && String(preset)],
  ["opponent", players?.opponent.id],
  ["you", players?.ownSide],
  ["puzzle", puzzle],
];

/**
 * @param {Snapshot} snapshot
 * @returns {Field[]}
 */
function placeFields(snapshot) {
  const { tree, place, home, reviewed, retrying, refuting, isRepeating } = snapshot;
  const cameFromAfar = home !== null && home !== cursorIn(snapshot, tree.main);
  return [
    ["on", place.line !== tree.main && String(tree.variations.indexOf(place.line) + 1)],
    ["at", place.cursor < place.line.turns.length && movesUpTo(place)],
    ["from", cameFromAfar && movesUpTo({ line: tree.main, cursor: home })],
    ["reviewed", reviewed && branchText(reviewed, tree.main)],
    ["retry", retrying !== null && movesUpTo({ line: subjectOf(snapshot), cursor: retrying })],
    ["refuting", refuting !== null && movesUpTo({ line: place.line, cursor: refuting })],
    ["reply", isRepeating && "due"],
  ];
}

/**
 * @param {Snapshot} snapshot
 * @returns {Field[]}
 */
function controlFields({ tree, nextPlayers, tab, filter, showScores, draft }) {
  const next = nextPlayers ? `${nextPlayers.opponent.id}.${nextPlayers.ownSide}` : "none";
  return [
    ["next", !samePlayers(nextPlayers, rematchOf(tree.players)) && next],
    ["tab", tab !== "analysis" && tab],
    ["player", filter.player],
    ["color", filter.color],
    // The scores of a bare position would give away its answer.
    ["scores", (!showScores || isBarePosition(tree)) && "off"],
    ["draft", draft && `${draft.board.join("")}.${draft.to_move}`],
  ];
}

/**
 * @param {Field[]} fields
 * @param {Tree} tree
 */
function withTags(fields, { tags }) {
  const query = new URLSearchParams();
  for (const [name, value] of fields) {
    if (value) query.append(name, value);
  }
  for (const [name, text] of Object.entries(tags)) {
    if (name.length + text.length <= LONGEST_TAG) query.append(TAG_PREFIX + name, text);
  }
  return String(query);
}

/**
 * The game alone, with no suggestion of the engine's, and wherever the user is in it.
 * @param {Tree} tree
 */
export function gameLinkOf(tree) {
  const lines = lineFields({ ...tree, variations: ownVariations(tree) });
  return withTags([...lines, ...playerFields(tree)], tree);
}

/** @param {Setup} position */
export const positionLinkOf = (position) =>
  String(new URLSearchParams({ ...compactSetupOf(position), scores: "off" }));

/**
 * The squares of each line in a link that `gameLinkOf` made.
 * @param {string} link
 */
function transcriptsIn(link) {
  const fields = new URLSearchParams(link);
  const main = fields.get("moves") ?? "";
  const branches = fields.getAll("variation").map((text) => text.split("."));
  return [main, ...branches.map(([kept, own]) => main.slice(0, 2 * Number(kept)) + own)];
}

/** @type {(link: string, other: string) => boolean} */
export function hasEveryMoveOf(link, other) {
  const lines = transcriptsIn(link);
  return transcriptsIn(other).every((wanted) => lines.some((line) => line.startsWith(wanted)));
}

/** @param {string} link */
export function withoutVariations(link) {
  const fields = new URLSearchParams(link);
  fields.delete("variation");
  return String(fields);
}

/** @param {Snapshot} snapshot */
export function hashOf(snapshot) {
  const { tree } = snapshot;
  const fields = [
    ...lineFields(tree),
    ...placeFields(snapshot),
    ...playerFields(tree),
    ...controlFields(snapshot),
  ];
  return withTags(fields, tree);
}

/** @param {string} hash */
export function addressOf(hash) {
  const address = new URL(location.href);
  address.hash = hash;
  return address.href;
}
