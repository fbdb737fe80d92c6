// A snapshot as the part of an address after its "#", which browsers keep from servers and their logs.
// docs/board.md lists the fields. Links are kept by their owners, so a field's meaning never changes.

/** @import { Line, Place, Setup, Snapshot, Tab, Tags, Tree } from "./types.js" */
import { isTemporary } from "./api-error.js";
import {
  branch,
  compactSetupOf,
  loadLine,
  moveNumber,
  placeAfter,
  splitTranscript,
  squaresOf,
} from "./line.js";
import { rematchOf, samePlayers } from "./match.js";
import { BOOK, playersOf } from "./opponents.js";
import { sharedTurns } from "./tree.js";
import { playerNamed } from "./words.js";

/** Only to keep links short: a link without a board asks the API for its "start". */
const USUAL_BOARD = `${"-".repeat(27)}WB------BW${"-".repeat(27)}`;
/** @type {Tab[]} */
const TABS = ["analysis", "review", "explorer", "practice", "load", "setup"];
const BRANCHES = ["variation", "best", "greedy"];
const OWN_HASH = /^#(board|moves|variation|best|greedy|opponent|next|tab|player|scores|draft)=/;
const TAG_PREFIX = "tag.";
/** Longer tags are left to the browser's history, since a link has to be passed around. */
const LONGEST_TAG = 200;
/** A link never has these unescaped, so at its end they are the sentence's around it. */
const STUCK_ON = /[,;:!?)\]}>'"][.,;:!?)\]}>'"]*$/;
/** Any other field ends in a letter or a digit. */
const FREE_FIELD = /^(tag\..*|player|board)$/;

/** @param {Place} place */
const movesUpTo = ({ line, cursor }) => String(moveNumber(line.turns, cursor - 1));

/** @param {Snapshot} snapshot */
export function linkTo({ tree, place, nextPlayers, tab, filter, showScores, draft, retrying }) {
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
  add("preset", tree.preset > 0 && String(tree.preset));
  add("opponent", tree.players && tree.players.opponent.id);
  add("you", tree.players && tree.players.ownSide);
  if (!samePlayers(nextPlayers, rematchOf(tree)))
    add("next", nextPlayers ? `${nextPlayers.opponent.id}.${nextPlayers.ownSide}` : "none");
  add("tab", tab !== "analysis" && tab);
  add("player", filter.player);
  add("color", filter.color);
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
  const fields = fieldsIn(hash);
  const start = { board: fields.get("board") ?? "start", to_move: fields.get("to_move") ?? undefined };
  const main = await loadLine(start, splitTranscript(fields.get("moves") ?? ""), signal);
  const branches = [...fields].filter(([name]) => BRANCHES.includes(name));
  /** @type {Error | undefined} */
  let damage;
  /** @param {Error} error */
  const leaveOut = (error) => {
    if (isTemporary(error)) throw error;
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
  const players = playersOf(fields.get("opponent"), fields.get("you"));
  /** @type {Tree} */
  const tree = {
    main,
    variations,
    tags: wholeTags ?? Object.fromEntries(tags),
    players,
    preset: Math.min(Math.max(0, Math.trunc(number("preset")) || 0), squaresOf(main.turns).length),
  };
  // A point before a digit is that of a level, as in "3.5.black".
  const [opponent, side] = fields.get("next")?.split(/\.(?!\d)/) ?? [];
  const nextPlayers =
    opponent === undefined || opponent === BOOK.id ? rematchOf(tree) : playersOf(opponent, side);
  // A finished record is its own players' game, whatever opponent is named beside it.
  const isRecord = main.positions.at(-1)?.status === "game_over" && Object.keys(tree.tags).length > 0;
  /** @type {Snapshot} */
  const snapshot = {
    tree: isRecord ? { ...tree, players: null } : tree,
    place: placeAfter(lines[number("on") - 1] ?? main, number("at")),
    nextPlayers,
    tab: TABS.find((tab) => tab === fields.get("tab")) ?? "analysis",
    filter: { player: fields.get("player") ?? "", color: playerNamed(fields.get("color")) },
    showScores: fields.get("scores") !== "off",
    draft,
    retrying:
      number("retry") < squaresOf(main.turns).length ? placeAfter(main, number("retry")).cursor : null,
  };
  return { snapshot, damage };
}

/**
 * Leaves out any punctuation that was copied with the link.
 * @param {string} hash
 */
function fieldsIn(hash) {
  const fields = [...new URLSearchParams(hash.slice(1).replace(STUCK_ON, ""))];
  const last = fields.at(-1);
  if (last && !FREE_FIELD.test(last[0])) last[1] = last[1].replace(/[\p{P}\p{S}]+$/u, "");
  return new URLSearchParams(fields);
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
