// A game of a file, as the page holds it.

/** @import { Start, Tags } from "./types.js" */
import { send } from "./api.js";
import { compactSetupOf, loadLine, splitTranscript, squaresOf } from "./line.js";
import { treeOf } from "./tree.js";

/** Longer ones are notes, which could make the request too large. */
const LONGEST_TELLING_TAG = 200;

/**
 * How many first moves the players were given, as in XOT. A review knows that by the tags, and leaves them out.
 * @param {{start: Start, moves: string[], tags: Tags}} game
 * @param {AbortSignal} signal
 */
async function presetOf({ start, moves, tags }, signal) {
  const short = Object.entries(tags).filter(([, text]) => text.length <= LONGEST_TELLING_TAG);
  if (moves.length === 0 || short.length === 0) return 0;
  const record = JSON.stringify({ ...start, moves, tags: Object.fromEntries(short) });
  const { turns } = await send({ route: "review", body: { record, format: "json", depth: 1 } }, signal);
  return moves.length - squaresOf(turns).length;
}

/**
 * @param {{start?: Start, transcript?: string, tags?: Tags}} record
 * @param {AbortSignal} signal
 */
export async function loadRecord({ start = { board: "start" }, transcript = "", tags = {} }, signal) {
  const moves = splitTranscript(transcript);
  const line = await loadLine(start, moves, signal);
  const preset = await presetOf({ start: compactSetupOf(line.positions[0]), moves, tags }, signal);
  return treeOf(line, { tags, preset });
}
