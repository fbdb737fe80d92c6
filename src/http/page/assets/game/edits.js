// What the buttons that rework a game do. Every function gives the parts of the snapshot that change.

/** @import { Line, Snapshot } from "../types.js" */
/** @import { Changes } from "./navigation.js" */
import { placeIn, upTo } from "./line.js";
import { toGame } from "./navigation.js";
import { withFixedLevel } from "./opponents.js";
import { isOver, presetTurns, withAdopted, withMain, withNote, without } from "./tree.js";

/**
 * @param {Snapshot} snapshot
 * @param {Line} line
 * @param {number} cursor
 * @returns {Changes}
 */
function madeMain({ tree: before }, line, cursor) {
  // A game moves the follower's level only the first time that it ends.
  const players = isOver(before) ? withFixedLevel(before.players) : before.players;
  const tree = { ...withMain(before, line), players };
  return { tree, place: { line: tree.main, cursor } };
}

/** @param {Snapshot} snapshot */
export const variationMadeMain = (snapshot) => madeMain(snapshot, snapshot.place.line, snapshot.place.cursor);

/** @type {(snapshot: Snapshot) => Changes} */
export const variationRemoved = (snapshot) => ({
  ...toGame(snapshot),
  tree: without(snapshot.tree, snapshot.place.line),
});

/** @type {(snapshot: Snapshot) => Changes} */
export function variationReviewed({ tree: before, place }) {
  const [tree, line] = withAdopted(before, place.line);
  return { tree, place: { ...place, line }, reviewed: line };
}

/**
 * Ends a pause: the game is now what led to this position, but never less than its opening.
 * @param {Snapshot} snapshot
 * @param {number} [cursor] In the line on the board.
 */
export function playedOn(snapshot, cursor = snapshot.place.cursor) {
  const from = placeIn(snapshot.place.line, Math.max(cursor, presetTurns(snapshot.tree)));
  return madeMain(snapshot, upTo(from), from.cursor);
}

/**
 * @param {Snapshot} snapshot
 * @param {number} index Of a move of the user's in an exercise, which may have ended since.
 * @returns {Changes}
 */
export const takenBack = (snapshot, index) =>
  isOver(snapshot.tree) ? playedOn(snapshot, index) : { place: placeIn(snapshot.tree.main, index) };

/** @type {(snapshot: Snapshot, path: string, comment: string) => Changes} */
export function commented({ tree: before, place }, path, comment) {
  const [tree, line] = withAdopted(withNote(before, path, { comment }), place.line);
  return { tree, place: { ...place, line } };
}
