// The players, their discs, and what is happening, on screen and for screen readers.

/** @import { Player } from "./types.js" */
/** @import { Store } from "./store.js" */
import { byId, setText } from "./dom.js";
import { PLAYERS, capitalise, lastPlacement, nameIn, statusOf, usersSide } from "./words.js";

/**
 * @param {Store} store
 * @param {Player} player
 */
function nameOf({ state }, player) {
  const you = usersSide(state);
  if (you && state.opponent) return player === you ? "You" : state.opponent.name;
  return nameIn(state.tree.tags, player) ?? capitalise(player);
}

/** @param {Store} store */
export function renderScoreboard(store) {
  const { editing: draft, position, state } = store;
  const isOver = !draft && position.status === "game_over";
  for (const player of PLAYERS) {
    const drafted =
      draft && [...draft.board.join("")].filter((cell) => cell === capitalise(player)[0]).length;
    setText(byId(`${player}-count`), String(drafted ?? position.discs[player]));
    setText(byId(`${player}-name`), nameOf(store, player));
    byId(player).classList.toggle(
      "active",
      player === (isOver ? position.winner : (draft ?? position).to_move),
    );
  }

  const status = draft ? "Setting up" : statusOf(state);
  setText(byId("status"), status);
  byId("status").classList.toggle("notable", isOver || status.includes("pass"));
  byId("status").classList.toggle("busy", store.isWaiting);

  const last = draft ? undefined : lastPlacement(state.place);
  setText(byId("announcer"), `${last ? `${capitalise(last.player)} played ${last.move}. ` : ""}${status}.`);
}
