// Finds the rows of a list by their number, event, year, result or first moves. Names are the API's to find.

/** @import { GameList } from "../types.js" */

/** @typedef {GameList["games"][number]} Row */

/** @param {string} filter */
const wordsOf = (filter) =>
  filter
    .toLowerCase()
    .replace(/(?<=\d)\s*[-–—:]\s*(?=\d)/g, "-")
    .replace(/(?<=[a-h][1-8])[\s,]+(?=[a-h][1-8])/g, "")
    .split(/[\s–]+/)
    .filter(Boolean);

/**
 * A number must be whole, or it would be found in every year.
 * @param {Row} row
 * @param {string} word
 */
function fits(row, word) {
  const isNumber = /^\d+\.?$/.test(word);
  if (isNumber && parseInt(word) === row.game) return true;
  if ("error" in row) return !isNumber && row.error.detail.toLowerCase().includes(word);
  const { about, discs, transcript } = row;
  const occasion = [about.event, about.date].join(" ").toLowerCase();
  if (isNumber) return word.length === 4 && occasion.includes(word);
  const isResult = word === about.result || word === `${discs.black}-${discs.white}`;
  const isMoves = /^[a-h][1-8]/.test(word) && transcript.startsWith(word);
  return isResult || isMoves || occasion.includes(word);
}

/**
 * @param {Row[]} rows
 * @param {string} filter
 */
export function matching(rows, filter) {
  const words = wordsOf(filter);
  return rows.filter((row) => words.every((word) => fits(row, word)));
}
