// A game against an opponent: who moves where. It follows from the snapshot alone, so a reload cannot change it.

/** @import { Mover, Players, Snapshot, Tree } from "../types.js" */
import { sharedTurns } from "./line.js";
import { BOOK, DEFENDER, FOLLOWER } from "./opponents.js";
import { isOver, ownVariations, presetTurns } from "./tree.js";

const EMPTIES_AT_START = 60;

/** @type {(one: Players | null, other: Players | null) => boolean} */
export const samePlayers = (one, other) =>
  one?.opponent === other?.opponent && one?.ownSide === other?.ownSide;

/** @param {Tree} tree */
export const isDrill = ({ players }) => players?.opponent === BOOK;

/** @param {Tree} tree */
export const isPuzzle = ({ players }) => players?.opponent === DEFENDER;

/** @param {Tree} tree */
export const isExercise = (tree) => isDrill(tree) || isPuzzle(tree);

/** @param {Tree} tree */
export const isInProgress = (tree) => !!tree.players && !isOver(tree);

/** @param {Tree} tree */
const isSetUp = ({ main }) => main.positions[0].discs.empty !== EMPTIES_AT_START;

/**
 * A position that was set up or loaded, with no move made in it. Somebody may be meant to solve it.
 * @param {Tree} tree
 */
export const isBarePosition = (tree) => isSetUp(tree) && !tree.players && tree.main.turns.length === 0;

/**
 * These players, as the controls can choose them for another game.
 * @param {Players | null} players
 * @returns {Players | null}
 */
export function rematchOf(players) {
  if (!players || players.opponent === BOOK || players.opponent === DEFENDER) return null;
  return players.opponent.follows ? { ...players, opponent: FOLLOWER } : players;
}

/**
 * The opponent moves only at the end of an unfinished game. The user may move at any earlier turn of theirs after
 * the opening, which takes back what followed. Everywhere else the game is paused, and moves are variations.
 * @param {Snapshot} snapshot
 * @param {number} [cursor] In the line on the board.
 * @returns {Mover}
 */
export function moverAt({ tree, place, retrying, refuting, isRepeating }, cursor = place.cursor) {
  const { status, to_move } = place.line.positions[cursor];
  if (!tree.players || status === "game_over") return "anyone";
  if (retrying !== null || refuting !== null || isOver(tree)) return "paused";
  if (cursor < presetTurns(tree) || cursor > sharedTurns(place.line, tree.main)) return "paused";
  if (to_move === tree.players.ownSide) return "user";
  const isDue = cursor === tree.main.turns.length || (isRepeating && cursor === place.cursor);
  return isDue ? "opponent" : "paused";
}

/**
 * Whether the user has made a move, or written or loaded anything.
 * @param {Tree} tree
 */
function hasWork(tree) {
  const { main, notes, tags, players } = tree;
  const chosen = main.turns.slice(presetTurns(tree));
  const hasMoved = chosen.some(({ player }) => !players || player === players.ownSide);
  return hasMoved || ownVariations(tree).length + Object.keys(tags).length + Object.keys(notes).length > 0;
}

/**
 * Whether other players may simply take the game over.
 * @param {Tree} tree
 */
export const isUntouched = (tree) =>
  !hasWork(tree) && tree.variations.length === 0 && !isSetUp(tree) && !isExercise(tree);

/** @param {Tree} tree */
export const isWorthKeeping = (tree) => hasWork(tree) || isBarePosition(tree);
