// Finds out whether something pasted or dropped is a link, a board or game records, by asking the API.

/** @import { Player, RecordOrError, Setup, Snapshot, Start } from "./types.js" */
import { ApiError, isTemporary } from "./api-error.js";
import { readGames, send } from "./api.js";
import { setupOf } from "./line.js";
import { hashIn, loadLink } from "./link.js";

/** @typedef {{games: RecordOrError[]} | {setup: Setup} | {lacksSide: string} | {snapshot: Snapshot}} Reading */

const LARGEST_BOARD_FILE_BYTES = 4096;

/** @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && !isTemporary(error);

/**
 * @param {string} text A board as the API spells it: plain, as a JSON array, or in a request or reply.
 * @returns {Start}
 */
function startOf(text) {
  try {
    const json = JSON.parse(text);
    if (Array.isArray(json)) return { board: json };
    if (json?.board)
      return { board: json.board, to_move: json.to_move, moves: json.moves ?? (json.move && [json.move]) };
  } catch {
    // Not JSON, so the text is the board.
  }
  return { board: text };
}

/**
 * Decides only which refusal to show when the text is neither a board nor a record.
 * @param {string} text
 */
function resemblesBoard(text) {
  const marks = text.replace(/[\s"',|/[\]]/g, "");
  const cells = marks.match(/[-.*_bwxoe012⚫⚪]/giu)?.length ?? 0;
  return cells > 0.6 * marks.length && marks.length >= 16 && !/[a-h][1-8]/i.test(text);
}

/**
 * @param {string} text
 * @param {AbortSignal} signal
 * @param {Player} [side]
 * @returns {Promise<Reading>}
 */
export async function readBoard(text, signal, side) {
  const body = { ...startOf(text), ...(side && { to_move: side }) };
  try {
    return { setup: setupOf(await send({ route: "legal-moves", body }, signal)) };
  } catch (error) {
    if (!side && error instanceof ApiError && error.pointer === "/to_move") return { lacksSide: text };
    throw error;
  }
}

/**
 * @param {Blob | string} input
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function read(input, signal) {
  const readRecords = async () => ({ games: await readGames(input, signal) });
  if (input instanceof Blob && input.size > LARGEST_BOARD_FILE_BYTES) return readRecords();
  const text = input instanceof Blob ? await input.text() : input;
  const hash = hashIn(text);
  if (hash !== null) {
    const { snapshot, damage } = await loadLink(hash, signal);
    if (damage) throw damage;
    return { snapshot };
  }

  // No route reads both: replay takes no diagram or FEN, and cannot ask whose move it is.
  const [board, records] = await Promise.allSettled([readBoard(text, signal), readRecords()]);
  if (records.status === "rejected" && !isRefusal(records.reason)) throw records.reason;
  // As a board, the way to it is dropped, and so is all after a ";", which may be moves or more positions.
  if (records.status === "fulfilled" && (board.status === "rejected" || /;|"moves"/.test(text)))
    return records.value;
  if (board.status === "fulfilled") return board.value;
  const blamesRecord = records.status === "rejected" && isRefusal(board.reason) && !resemblesBoard(text);
  throw blamesRecord ? records.reason : board.reason;
}
