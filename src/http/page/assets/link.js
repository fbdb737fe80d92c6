// The address holds the game after its "#", which browsers keep from servers and their logs.

/** @import { Player } from "./types.js" */
/** @import { Store } from "./store.js" */
import { compactSetupOf, loadGame, moveNumber, splitTranscript, squaresOf } from "./game.js";
import { findOpponent } from "./opponents.js";

/** Only to keep links short: a link without a board asks the server for its "start". */
const USUAL_BOARD = `${"-".repeat(27)}WB------BW${"-".repeat(27)}`;

/** @param {Store} store */
export function linkTo({ place: { game, cursor }, opponent, ownSide, home }) {
  const fields = new URLSearchParams();
  const { board, to_move } = compactSetupOf(game.positions[0]);
  if (board !== USUAL_BOARD || to_move !== "black") {
    fields.set("board", board);
    fields.set("to_move", to_move);
  }
  const moves = squaresOf(game.turns).join("");
  if (moves) fields.set("moves", moves);
  if (cursor < game.turns.length) fields.set("at", String(moveNumber(game.turns, cursor - 1)));
  if (opponent && !home) {
    fields.set("opponent", opponent.id);
    fields.set("you", ownSide);
  }
  const link = new URL(location.href);
  link.hash = String(fields);
  return link.href;
}

/** @param {string} link */
export function showInAddressBar(link) {
  if (link === location.href) return;
  try {
    history.replaceState(null, "", link);
  } catch {
    // Safari refuses many updates in a short time. The next one catches up.
  }
}

/**
 * @param {string} hash
 * @param {AbortSignal} signal
 */
export async function loadLink(hash, signal) {
  const fields = new URLSearchParams(hash.slice(1));
  const start = { board: fields.get("board") ?? "start", to_move: fields.get("to_move") ?? undefined };
  const game = await loadGame(start, splitTranscript(fields.get("moves") ?? ""), signal);
  const at = Number(fields.get("at") ?? NaN);
  const cursor = game.turns.findIndex((_, index) => moveNumber(game.turns, index) > at);
  /** @type {Player} */
  const ownSide = fields.get("you") === "white" ? "white" : "black";
  return {
    place: { game, cursor: cursor < 0 ? game.turns.length : cursor },
    opponent: findOpponent(fields.get("opponent")),
    ownSide,
  };
}
