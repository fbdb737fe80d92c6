// A game against an opponent: who moves where. It follows from the snapshot alone, so a reload cannot change it.

/** @import { Mover, Players, Snapshot, Tree } from "./types.js" */
import { BOOK } from "./opponents.js";
import { isOver, presetTurns, sharedTurns } from "./tree.js";

/** @type {(one: Players | null, other: Players | null) => boolean} */
export const samePlayers = (one, other) =>
  one?.opponent === other?.opponent && one?.ownSide === other?.ownSide;

/** @param {Tree} tree */
export const isDrill = ({ players }) => players?.opponent === BOOK;

/**
 * Who would play the next game if nobody touched the controls.
 * @param {Tree} tree
 */
export const rematchOf = (tree) => (isDrill(tree) ? null : tree.players);

/**
 * The opponent moves only at the end of an unfinished game. The user may move at any earlier turn of theirs,
 * which takes back what followed. Everywhere else the game is paused, and moves are variations.
 * @param {Snapshot} snapshot
 * @param {number} [cursor] In the line on the board.
 * @returns {Mover}
 */
export function moverAt({ tree, place, retrying }, cursor = place.cursor) {
  const { status, to_move } = place.line.positions[cursor];
  if (!tree.players || status === "game_over") return "anyone";
  if (retrying !== null || isOver(tree) || cursor > sharedTurns(place.line, tree.main)) return "paused";
  if (to_move === tree.players.ownSide) return "user";
  return cursor === tree.main.turns.length ? "opponent" : "paused";
}

/**
 * Where undo (-1) or redo (1) leads. It steps over passes, and over the opponent's turns of a game in progress.
 * @param {Snapshot} snapshot
 * @param {-1 | 1} direction
 */
export function stepTarget(snapshot, direction) {
  const { tree, place, retrying } = snapshot;
  const { line, cursor } = place;
  const isInProgress = line === tree.main && !isOver(tree) && retrying === null;
  for (let target = cursor + direction; line.positions[target]; target += direction) {
    const isOpponents = isInProgress && moverAt(snapshot, target) === "paused";
    if (line.positions[target].status !== "must_pass" && !isOpponents) return target;
  }
  return null;
}

/**
 * Whether the game holds nothing of the user's yet, so that other players may simply take it over.
 * @param {Tree} tree
 */
export function isUntouched(tree) {
  const { main, variations, tags, players } = tree;
  const isOpponents = main.turns
    .slice(presetTurns(tree))
    .every(({ player }) => players && player !== players.ownSide);
  const isSetUp = main.positions[0].discs.empty !== 60;
  return isOpponents && !isSetUp && !isDrill(tree) && variations.length + Object.keys(tags).length === 0;
}

/**
 * The index of the turn that the page gives its opinion of: a second try, or the user's last move in a drill.
 * @param {Snapshot} snapshot
 */
export function coachedTurn({ tree, place: { line, cursor }, retrying }) {
  if (retrying !== null || !isDrill(tree)) return retrying;
  const index = line.turns.findLastIndex(
    ({ player }, at) =>
      at < cursor && player === tree.players?.ownSide && line.positions[at].status === "playing",
  );
  return index >= presetTurns(tree) ? index : null;
}
