// Where each way of moving about in a game leads. Every function gives the parts of the snapshot that change.

/** @import { Line, Snapshot } from "../types.js" */
import { endOf, placeIn, sharedTurns } from "./line.js";
import { isInProgress, moverAt } from "./match.js";
import { lineWith } from "./tree.js";

/** @typedef {Partial<Snapshot>} Changes */

/**
 * The line that the review is of.
 * @param {Snapshot} snapshot
 */
export const subjectOf = ({ tree, reviewed }) => reviewed ?? tree.main;

/**
 * The last position of a line on the way to the one that is shown.
 * @type {(snapshot: Snapshot, line: Line) => number}
 */
export const cursorIn = ({ place }, line) => Math.min(place.cursor, sharedTurns(place.line, line));

/**
 * Whether the user is looking for a better move, and so must not be shown it.
 * @param {Snapshot} snapshot
 */
export const isGuessing = ({ retrying, place }) => retrying === place.cursor;

/**
 * @param {Snapshot} snapshot
 * @param {number} cursor
 * @returns {Changes}
 */
export function toReviewed(snapshot, cursor) {
  const { tree } = snapshot;
  return { place: placeIn(lineWith(tree, subjectOf(snapshot)) ?? tree.main, cursor) };
}

/** @type {(snapshot: Snapshot, index: number) => Changes} */
export const toSecondTry = (snapshot, index) => ({ ...toReviewed(snapshot, index), retrying: index });

/**
 * Along the line on the board. A second try or a refutation lasts while the place is inside it.
 * @param {Snapshot} snapshot
 * @param {number} cursor
 * @returns {Changes}
 */
export function toCursor(snapshot, cursor) {
  const { place, retrying, refuting } = snapshot;
  // Taking a second try back is asking for a third.
  if (cursor === retrying) return toSecondTry(snapshot, cursor);
  /** @param {number | null} index */
  const lasting = (index) => (index !== null && cursor >= index && !isGuessing(snapshot) ? index : null);
  return { place: placeIn(place.line, cursor), retrying: lasting(retrying), refuting: lasting(refuting) };
}

/**
 * A game that is being played is taken up where it stands, and any other where it was left.
 * @param {Snapshot} snapshot
 * @returns {Changes}
 */
export function toGame(snapshot) {
  const { tree, home } = snapshot;
  if (isInProgress(tree)) return { place: endOf(tree.main), reviewed: null };
  const start = snapshot.reviewed ? null : (snapshot.retrying ?? snapshot.refuting);
  const cursor = start ?? home ?? cursorIn(snapshot, tree.main);
  return { place: placeIn(tree.main, Math.min(cursor, tree.main.turns.length)), reviewed: null };
}

/**
 * Where undo (-1) or redo (1) leads. It steps over passes, and over the opponent's turns of a game in progress. It
 * stays inside a second try.
 * @param {Snapshot} snapshot
 * @param {-1 | 1} direction
 */
export function stepTarget(snapshot, direction) {
  const { tree, place, retrying, refuting } = snapshot;
  const { line, cursor } = place;
  if (isGuessing(snapshot)) return null;
  const isPlaying = line === tree.main && isInProgress(tree) && retrying === null && refuting === null;
  for (let target = cursor + direction; line.positions[target]; target += direction) {
    const isOpponents = isPlaying && moverAt(snapshot, target) === "paused";
    if (line.positions[target].status !== "must_pass" && !isOpponents) return target;
  }
  return null;
}

/**
 * Brings up to date what follows from the way that the user came.
 * @param {Snapshot} before
 * @param {Snapshot} after
 * @returns {Snapshot}
 */
export function arrived(before, after) {
  const { tree, place } = after;
  // A reviewed variation may have been removed, or made the game.
  const holder = after.reviewed && lineWith(tree, after.reviewed);
  const reviewed = holder && holder !== tree.main ? after.reviewed : null;
  if (place.line === tree.main) return { ...after, reviewed, home: null };
  const hasLeftGame = before.place.line === before.tree.main && before.tree.identity === tree.identity;
  return { ...after, reviewed, home: hasLeftGame ? before.place.cursor : after.home };
}
