// The names behind a WTHOR file's numbers. They are in files of their own, and a request takes only one file.

/** @import { GameRecord, RecordOrError } from "./types.js" */

/** @typedef {Partial<Record<"jou" | "trn", string[]>>} NameLists The players' and the tournaments'. */

const HEADER_BYTES = 16;
const NAME_BYTES = { jou: 20, trn: 26 };
const UNKNOWN = "???";

/** @param {File} file */
const kindOf = ({ name }) =>
  /** @type {const} */ (["jou", "trn"]).find((end) => name.toLowerCase().endsWith(`.${end}`));

/** @param {File} file */
export const isNameList = (file) => kindOf(file) !== undefined;

/**
 * @param {File[]} files Those that are not lists of names are skipped.
 * @returns {Promise<NameLists>}
 */
export async function readNameLists(files) {
  /** @type {NameLists} */
  const lists = {};
  for (const file of files) {
    const kind = kindOf(file);
    if (!kind) continue;
    const width = NAME_BYTES[kind];
    // One character a byte.
    const text = new TextDecoder("windows-1252").decode(await file.slice(HEADER_BYTES).arrayBuffer());
    if (text === "" || text.length % width !== 0 || !text.includes("\0")) {
      const layout = `a header of ${HEADER_BYTES} bytes and ${width} bytes a name`;
      throw new Error(`${file.name} is cut short or is not a WTHOR list, which has ${layout}`);
    }
    lists[kind] = Array.from({ length: text.length / width }, (_, index) =>
      text
        .slice(index * width, (index + 1) * width)
        .split("\0")[0]
        .trim(),
    );
  }
  return lists;
}

/**
 * @param {GameRecord} game
 * @param {NameLists} lists
 * @returns {GameRecord}
 */
export function withNames(game, { jou, trn }) {
  const { TournamentId, BlackId, WhiteId } = game.tags;
  const names = { Event: trn?.[+TournamentId], Black: jou?.[+BlackId], White: jou?.[+WhiteId] };
  const known = Object.entries(names).flatMap(([tag, name]) =>
    name && name !== UNKNOWN ? [[tag, name]] : [],
  );
  return { ...game, tags: { ...Object.fromEntries(known), ...game.tags } };
}

/** @param {RecordOrError[]} games */
export const lackNames = (games) =>
  games.length > 0 && games.every((game) => "error" in game || ("BlackId" in game.tags && !game.tags.Black));
