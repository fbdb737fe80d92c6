// A file of games, as the API reads it. The page never looks inside one.

/** @import { GameList, Player } from "../types.js" */
import { sendWithFile } from "../api.js";
import { loadStudy, onlyGameIn } from "../game/study-reading.js";

/**
 * @typedef {object} GameFile
 * @property {Blob} bytes
 * @property {string} [name] Pasted text has none.
 * @property {Player} [side] Whose move it is, on boards that do not say.
 */

/** @typedef {Partial<Record<"jou" | "trn", Blob>>} NameLists WTHOR's players and tournaments. */

/** @param {File} file */
export const listKindOf = ({ name }) =>
  /** @type {const} */ (["jou", "trn"]).find((end) => name.toLowerCase().endsWith(`.${end}`));

/**
 * The API takes a WTHOR file with its lists behind it.
 * @type {(file: GameFile, lists: NameLists) => GameFile}
 */
export const withLists = (file, lists) => ({
  ...file,
  bytes: new Blob([file.bytes, ...Object.values(lists)]),
});

/**
 * @param {GameFile} file
 * @param {AbortSignal} signal
 * @param {string} [player]
 * @returns {Promise<GameList>}
 */
export function listGames({ bytes, side }, signal, player) {
  const body = { ...(side && { to_move: side }), ...(player && { player }) };
  return sendWithFile({ route: "games", body }, bytes, signal);
}

/**
 * @param {GameFile} file
 * @param {number} game From 1.
 * @param {AbortSignal} signal
 */
export async function loadGame({ bytes, side }, game, signal) {
  const body = { ...(side && { to_move: side }), game, output: "tree" };
  return loadStudy(onlyGameIn(await sendWithFile({ route: "replay", body }, bytes, signal)), signal);
}
