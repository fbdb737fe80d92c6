// Saves the game as a record, or the position on the board as a picture. The API writes both.

/** @import { Call, Line, Tree } from "./types.js" */
/** @import { Store } from "./store.js" */
/** @import { Searches } from "./searches.js" */
import { sendForFile } from "./api.js";
import { byId, element, setText } from "./dom.js";
import { Latest } from "./latest.js";
import { compactSetupOf, squaresOf, wayTo } from "./line.js";
import { sharedTurns } from "./tree.js";
import { PLAYERS, capitalise, counted, kindOf, nameIn, nameOf } from "./words.js";

/** Long enough for a browser to ask where to save. */
const KEEP_FILE_MS = 60_000;
const PICTURES = ["png", "svg"];

/**
 * The main line's moves, each with the variations that take its place in brackets, as PGN has them.
 * @param {Tree} tree
 */
function movetextOf({ main, variations }) {
  /** A line that goes on from the game's end repeats its last move. @param {Line} line */
  const forkOf = (line) => Math.max(0, Math.min(sharedTurns(line, main), main.turns.length - 1));
  /** @param {Line} line */
  const bracketed = (line) => {
    const moves = line.turns.slice(forkOf(line)).map(({ move }) => move);
    return `(${line.suggestion ? `{${kindOf(line)}} ` : ""}${moves.join(" ")})`;
  };
  /** @param {number} index */
  const variationsAt = (index) => variations.filter((line) => forkOf(line) === index).map(bracketed);
  const words = main.turns.flatMap(({ move }, index) => [move, ...variationsAt(index)]);
  return (words.length > 0 ? words : variationsAt(0)).join(" ");
}

/**
 * The game as a request's record.
 * @param {Tree} tree
 * @param {AbortSignal} signal
 */
async function recordOf(tree, signal) {
  const { main, players, variations } = tree;
  const unnamed = PLAYERS.filter((player) => players && !nameIn(tree.tags, player));
  const names = Object.fromEntries(unnamed.map((player) => [capitalise(player), nameOf(tree, player)]));
  const game = {
    ...compactSetupOf(main.positions[0]),
    moves: squaresOf(main.turns),
    tags: { ...names, ...tree.tags },
  };
  const plain = { record: JSON.stringify(game), format: "json" };
  if (variations.length === 0) return plain;
  // JSON has no room for variations. They go under the API's own PGN tags, so that it alone escapes those.
  const pgn = await sendForFile({ route: "replay", body: { ...plain, output: "pgn" } }, signal);
  const [tags] = (await pgn.text()).split("\n\n");
  return { record: `${tags}\n\n${movetextOf(tree)}`, format: "pgn" };
}

/**
 * @param {Store} store
 * @param {Call | undefined} review The request behind the game's review, if it has one.
 * @param {string} output
 * @param {AbortSignal} signal
 */
async function fileOf({ editing, state: { tree, place } }, review, output, signal) {
  if (PICTURES.includes(output)) {
    const position = editing ? compactSetupOf(editing) : wayTo(place);
    return sendForFile({ route: `board.${output}`, body: { ...position, size: 1024, marks: "last" } }, signal);
  }
  if (editing)
    return sendForFile({ route: "replay", body: { ...compactSetupOf(editing), moves: [], output } }, signal);
  const body = { ...review?.body, ...(await recordOf(tree, signal)), output };
  return sendForFile({ route: review?.route ?? "replay", body }, signal);
}

/**
 * @param {Store} store
 * @param {boolean} isReviewed
 */
function contentsOf({ editing, state: { tree } }, isReviewed) {
  if (editing) return "The position being set up.";
  const { length } = tree.variations;
  const extras = [isReviewed && "its review", length > 0 && counted(length, "variation")].filter(Boolean);
  const game = extras.length > 0 ? `The game with ${extras.join(" and ")}` : "The game";
  return `${game}, or a picture of the board.${length > 0 ? " GGF has no room for variations." : ""}`;
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountDownloads(store, { review }) {
  /** @type {Record<string, Latest>} One for each format, so that a quick file does not cancel a slow one. */
  const downloading = {};

  /** @param {string} format */
  function download(format) {
    (downloading[format] ??= new Latest()).run(
      (signal) => fileOf(store, review.call, format, signal),
      (file) => {
        const href = URL.createObjectURL(file);
        element("a", { href, download: `othello.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
        render();
      },
      (error) => store.report(error, () => download(format)),
      Number(review.call?.body.time_limit_ms ?? 0),
    );
    render();
  }

  for (const button of byId("downloads").querySelectorAll("button"))
    button.addEventListener("click", () => download(button.value));

  function render() {
    setText(byId("download-contents"), contentsOf(store, !!review.call));
    const isBusy = Object.values(downloading).some(({ isRunning }) => isRunning);
    byId("download-title").classList.toggle("busy", isBusy);
  }
  return render;
}
