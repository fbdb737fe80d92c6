// From a link back to its snapshot. A part that is damaged costs only itself.

/** @import { Line, Memo, Setup, Snapshot, Suggestion, Tab, Tree } from "../types.js" */
import { isTemporary } from "../api-error.js";
import { send } from "../api.js";
import {
  compactSetupOf,
  placeAfter,
  splitTranscript,
  squaresOf,
  startsWith,
  transcriptOf,
} from "../game/line.js";
import { rematchOf } from "../game/match.js";
import { BOOK, playersOf } from "../game/opponents.js";
import { attemptBranches, attemptLines } from "../game/playing.js";
import { onlyGameIn, treeCall } from "../game/study-reading.js";
import { treeOf } from "../game/tree.js";
import { PLAYERS, counted, playerNamed } from "../words.js";
import { TAG_PREFIX } from "./link.js";

/** @type {Tab[]} */
const TABS = ["analysis", "review", "explorer", "practice", "load", "setup"];
/** @type {Suggestion[]} */
const SUGGESTIONS = ["best", "greedy", "refutation"];
const BRANCHES = ["variation", ...SUGGESTIONS];
const OWN_HASH = /^#(board|moves|variation|best|greedy|opponent|next|tab|player|scores|draft)=/;
/** A link never has these unescaped, so at its end they are the sentence's around it. */
const STUCK_ON = /[,;:!?)\]}>'"][.,;:!?)\]}>'"]*$/;
/** Any other field ends in a letter or a digit. */
const FREE_FIELD = /^(tag\..*|player|board)$/;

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
 * Leaves out any punctuation that was copied with the link.
 * @param {string} hash
 */
function fieldsIn(hash) {
  const fields = [...new URLSearchParams(hash.replace(/^#/, "").replace(STUCK_ON, ""))];
  const last = fields.at(-1);
  if (last && !FREE_FIELD.test(last[0])) last[1] = last[1].replace(/[\p{P}\p{S}]+$/u, "");
  return new URLSearchParams(fields);
}

/** @type {(fields: URLSearchParams, name: string) => number} */
const numberIn = (fields, name) => Number(fields.get(name) ?? NaN);

/**
 * The first letters of a colour are enough to tell it.
 * @param {URLSearchParams} fields
 * @param {string} name
 */
function sideIn(fields, name) {
  const text = fields.get(name);
  return (text && PLAYERS.find((player) => player.startsWith(text))) || text;
}

/**
 * @param {URLSearchParams} fields
 * @param {string[]} losses
 * @param {AbortSignal} signal
 */
async function loadMain(fields, losses, signal) {
  const start = { board: fields.get("board") ?? "start", to_move: sideIn(fields, "to_move") ?? undefined };
  const moves = splitTranscript(fields.get("moves") ?? "");
  const [{ line, refused }] = await attemptLines([{ start, moves }], signal).catch((error) => {
    if (signal.aborted || isTemporary(error)) throw error;
    throw new Error("it is cut off or damaged in its board, or in whose move it is");
  });
  if (refused === undefined) return line;
  const { length } = squaresOf(line.turns);
  losses.push(length > 0 ? `the game stops after ${counted(length, "move")}` : "its moves cannot be read");
  return line;
}

/**
 * Each is null if none of its moves can be played.
 * @param {Line} main
 * @param {string[]} texts Each is a number of moves to keep, a dot, and other moves.
 * @param {string[]} losses
 * @param {AbortSignal} signal
 */
async function loadBranches(main, texts, losses, signal) {
  const branches = texts.map((text) => {
    const [, kept = NaN, moves = ""] = text.match(/^(\d+)\.(.+)$/) ?? [];
    const isInGame = Number(kept) <= squaresOf(main.turns).length;
    return { place: placeAfter(main, Number(kept)), moves: isInGame ? splitTranscript(moves) : [] };
  });
  const attempts = await attemptBranches(branches, signal);
  const isShort = attempts.some(
    ({ refused }, index) => refused !== undefined || branches[index].moves.length === 0,
  );
  if (isShort) losses.push("a variation is not all there");
  return attempts.map(({ line, refused }, index) =>
    (refused ?? branches[index].moves.length) > 0 ? line : null,
  );
}

/**
 * @param {URLSearchParams} fields
 * @param {string[]} losses
 * @returns {Setup | null}
 */
function draftIn(fields, losses) {
  const text = fields.get("draft");
  if (text === null) return null;
  const [, cells, side] = text.match(/^([BW-]{64})\.(black|white)$/) ?? [];
  if (cells) return { board: cells.match(/.{8}/g) ?? [], to_move: playerNamed(side) ?? "black" };
  losses.push("the position that was being set up is missing");
  return null;
}

/**
 * @param {Line} main
 * @param {URLSearchParams} fields
 * @param {Memo} memo
 * @param {AbortSignal} signal
 * @returns {Promise<Tree>}
 */
async function loadGame(main, fields, memo, signal) {
  const linked = [...fields]
    .filter(([name]) => name.startsWith(TAG_PREFIX))
    .map(([name, text]) => [name.slice(TAG_PREFIX.length), text]);
  const tags = memo.tags ?? Object.fromEntries(linked);
  const hasTags = Object.keys(tags).length > 0;
  const game = { start: compactSetupOf(main.positions[0]), transcript: transcriptOf(main), tags };
  const record = hasTags ? onlyGameIn(await send(treeCall(game), signal)) : undefined;
  const preset = Math.max(0, Math.trunc(numberIn(fields, "preset")) || 0);
  return treeOf(main, {
    notes: memo.notes ?? {},
    tags,
    about: record?.about ?? null,
    players: playersOf(fields.get("opponent"), sideIn(fields, "you")),
    preset: Math.min(preset, squaresOf(main.turns).length),
    puzzle: fields.get("puzzle"),
  });
}

/**
 * @param {URLSearchParams} fields
 * @param {Tree} tree
 */
function nextPlayersIn(fields, tree) {
  // A point before a digit is that of a level, as in "3.5.black".
  const [opponent, side] = fields.get("next")?.split(/\.(?!\d)/) ?? [];
  const isNamed = opponent !== undefined && opponent !== BOOK.id;
  return rematchOf(isNamed ? playersOf(opponent, side) : tree.players);
}

/**
 * The index of the turn that follows so many moves, if the line has one.
 * @type {(line: Line, moves: number) => number | null}
 */
const turnAfter = (line, moves) =>
  moves < squaresOf(line.turns).length ? placeAfter(line, moves).cursor : null;

/**
 * @param {string} hash
 * @param {Memo} memo
 * @param {AbortSignal} signal
 * @returns {Promise<{snapshot: Snapshot, damage?: Error}>}
 */
export async function loadLink(hash, memo, signal) {
  const fields = fieldsIn(hash);
  /** @type {string[]} */
  const losses = [];
  const main = await loadMain(fields, losses, signal);
  const game = await loadGame(main, fields, memo, signal);
  if (fields.has("opponent") && !game.players) losses.push("the opponent is missing");

  const branches = [...fields].filter(([name]) => BRANCHES.includes(name));
  const texts = [...branches.map(([, text]) => text), ...fields.getAll("reviewed")];
  const loaded = await loadBranches(main, texts, losses, signal);
  const lines = branches.map(([name], index) => {
    const line = loaded[index];
    return line && { ...line, suggestion: SUGGESTIONS.find((kind) => kind === name) };
  });
  const variations = lines.filter((line) => line !== null);
  const subject = loaded[branches.length];
  const reviewed = subject && variations.some((line) => startsWith(line, subject)) ? subject : null;
  const shown = lines[numberIn(fields, "on") - 1] ?? main;

  // A finished record is its own players' game, whatever opponent is named beside it.
  const isRecord = main.positions.at(-1)?.status === "game_over" && game.about !== null;
  /** @type {Snapshot} */
  const snapshot = {
    tree: { ...game, variations, players: isRecord ? null : game.players },
    place: placeAfter(shown, numberIn(fields, "at")),
    nextPlayers: nextPlayersIn(fields, game),
    tab: TABS.find((tab) => tab === fields.get("tab")) ?? "analysis",
    filter: { player: fields.get("player") ?? "", color: playerNamed(fields.get("color")) },
    showScores: memo.showScores ?? fields.get("scores") !== "off",
    draft: draftIn(fields, losses),
    reviewed,
    retrying: turnAfter(reviewed ?? main, numberIn(fields, "retry")),
    refuting: turnAfter(shown, numberIn(fields, "refuting")),
    home: fields.has("from") ? placeAfter(main, numberIn(fields, "from")).cursor : null,
    isRepeating: fields.get("reply") === "due",
    wayBack: memo.wayBack ?? null,
  };
  if (losses.length === 0) return { snapshot };
  return { snapshot, damage: new Error(`this link is cut off or damaged, so ${losses.join(", and ")}`) };
}
