// A snapshot as the part of an address after its "#", which browsers keep from servers and their logs.
// docs/board.md lists the fields. Links are kept by their owners, so a field's meaning never changes.

/** @import { Line, Place, Setup, Snapshot, Tab, Tags } from "./types.js" */
import { ApiError } from "./api.js";
import {
  branch,
  compactSetupOf,
  loadLine,
  moveNumber,
  placeAfter,
  splitTranscript,
  squaresOf,
} from "./line.js";
import { findOpponent } from "./opponents.js";
import { sharedTurns } from "./tree.js";

/** Only to keep links short: a link without a board asks the server for its "start". */
const USUAL_BOARD = `${"-".repeat(27)}WB------BW${"-".repeat(27)}`;
/** @type {Tab[]} */
const TABS = ["analysis", "review", "explorer", "load", "setup"];
const BRANCHES = ["variation", "best", "greedy"];
const OWN_HASH = /^#(board|moves|variation|best|greedy|opponent|tab|scores|draft)=/;
const TAG_PREFIX = "tag.";
/** Longer tags are left to the browser's history, since a link has to be passed around. */
const LONGEST_TAG = 200;

/** @param {Place} place */
const movesUpTo = ({ line, cursor }) => String(moveNumber(line.turns, cursor - 1));

/** @param {Snapshot} snapshot */
export function linkTo({ tree, place, opponent, ownSide, tab, showScores, draft, retrying }) {
  const fields = new URLSearchParams();
  /** @type {(name: string, value: string | false | null) => void} */
  const add = (name, value) => void (value && fields.append(name, value));
  const { board, to_move } = compactSetupOf(tree.main.positions[0]);
  if (board !== USUAL_BOARD || to_move !== "black") {
    add("board", board);
    add("to_move", to_move);
  }
  add("moves", squaresOf(tree.main.turns).join(""));
  for (const line of tree.variations) {
    const cursor = sharedTurns(line, tree.main);
    add(
      line.suggestion ?? "variation",
      `${movesUpTo({ line, cursor })}.${squaresOf(line.turns.slice(cursor)).join("")}`,
    );
  }
  add("on", place.line !== tree.main && String(tree.variations.indexOf(place.line) + 1));
  add("at", place.cursor < place.line.turns.length && movesUpTo(place));
  add("retry", retrying !== null && movesUpTo({ line: tree.main, cursor: retrying }));
  add("opponent", opponent && opponent.id);
  add("you", opponent && ownSide);
  add("tab", tab !== "analysis" && tab);
  add("scores", !showScores && "off");
  add("draft", draft && `${draft.board.join("")}.${draft.to_move}`);
  for (const [name, text] of Object.entries(tree.tags)) {
    if (name.length + text.length <= LONGEST_TAG) fields.append(TAG_PREFIX + name, text);
  }
  const link = new URL(location.href);
  link.hash = String(fields);
  return link.href;
}

/**
 * The part from "#" on, if the text is a link to a board like this one.
 * @param {string} text
 */
export function hashIn(text) {
  const link = text.trim().match(/^((?:https?:\/\/)?[^\s#]+)(#\S*)?$/);
  if (!link) return null;
  const isHere = link[1].replace(/^https?:\/\//, "") === location.host + location.pathname;
  return isHere || OWN_HASH.test(link[2]) ? (link[2] ?? "") : null;
}

/**
 * @param {string} hash
 * @param {AbortSignal} signal
 * @param {Tags} [wholeTags] In place of the link's own.
 * @returns {Promise<{snapshot: Snapshot, damage?: Error}>} A part that is damaged does not cost the game.
 */
export async function loadLink(hash, signal, wholeTags) {
  const fields = new URLSearchParams(hash.slice(1));
  const start = { board: fields.get("board") ?? "start", to_move: fields.get("to_move") ?? undefined };
  const main = await loadLine(start, splitTranscript(fields.get("moves") ?? ""), signal);
  const branches = [...fields].filter(([name]) => BRANCHES.includes(name));
  /** @type {Error | undefined} */
  let damage;
  /** @param {Error} error */
  const leaveOut = (error) => {
    if (error instanceof ApiError && error.isTemporary) throw error;
    damage = new Error(`part of this link cannot be read: ${error.message}`);
    return null;
  };
  const lines = await Promise.all(
    branches.map(([name, text]) => loadVariation(main, name, text, signal).catch(leaveOut)),
  );
  const variations = lines.filter((line) => line !== null);
  const draft = await Promise.resolve(fields.get("draft")).then(draftIn).catch(leaveOut);
  const tags = [...fields]
    .filter(([name]) => name.startsWith(TAG_PREFIX))
    .map(([name, text]) => [name.slice(TAG_PREFIX.length), text]);
  /** @param {string} name */
  const number = (name) => Number(fields.get(name) ?? NaN);
  /** @type {Snapshot} */
  const snapshot = {
    tree: { main, variations, tags: wholeTags ?? Object.fromEntries(tags) },
    place: placeAfter(lines[number("on") - 1] ?? main, number("at")),
    opponent: findOpponent(fields.get("opponent")),
    ownSide: fields.get("you") === "white" ? "white" : "black",
    tab: TABS.find((tab) => tab === fields.get("tab")) ?? "analysis",
    showScores: fields.get("scores") !== "off",
    draft,
    retrying:
      number("retry") < squaresOf(main.turns).length ? placeAfter(main, number("retry")).cursor : null,
  };
  return { snapshot, damage };
}

/**
 * @param {Line} main
 * @param {string} name
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<Line>}
 */
async function loadVariation(main, name, text, signal) {
  const [, kept, moves] = text.match(/^(\d+)\.(.+)$/) ?? [];
  if (!moves) throw new Error(`its ${name} is not a number of moves, a dot and other moves, as in 2.c4`);
  const line = await branch(placeAfter(main, Number(kept)), splitTranscript(moves), signal);
  return name === "best" || name === "greedy" ? { ...line, suggestion: name } : line;
}

/**
 * @param {string | null} text
 * @returns {Setup | null}
 */
function draftIn(text) {
  if (text === null) return null;
  const [, cells, side] = text.match(/^([BW-]{64})\.(black|white)$/) ?? [];
  if (!cells) throw new Error("its draft is not 64 cells of B, W and -, a dot, and black or white");
  return { board: cells.match(/.{8}/g) ?? [], to_move: side === "white" ? "white" : "black" };
}
