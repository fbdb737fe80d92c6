// The players, their discs, and what is happening, on screen and for screen readers.

/** @import { Store } from "../store.js" */
import { byId, setText } from "../dom.js";
import { playedOn } from "../game/edits.js";
import { keepsOpening } from "../game/tree.js";
import { PLAYERS, capitalise, lastPlacement, nameOf, statusOf } from "../words.js";

/** @param {Store} store */
export function mountScoreboard(store) {
  byId("play-on").addEventListener("click", () => store.jump(playedOn(store.state), true));
  return () => render(store);
}

/** @param {Store} store */
function render(store) {
  const { editing: draft, position, state, mover } = store;
  const isOver = !draft && position.status === "game_over";
  for (const player of PLAYERS) {
    const drafted =
      draft && [...draft.board.join("")].filter((cell) => cell === capitalise(player)[0]).length;
    setText(byId(`${player}-count`), String(drafted ?? position.discs[player]));
    setText(byId(`${player}-name`), draft ? capitalise(player) : nameOf(state.tree, player));
    byId(player).classList.toggle(
      "active",
      player === (isOver ? position.winner : (draft ?? position).to_move),
    );
  }

  const status = draft ? "Setting up" : statusOf(state, mover);
  setText(byId("status"), status);
  byId("status").classList.toggle("notable", /wins?|Drawn|pass/.test(status));
  byId("status").classList.toggle("busy", store.isWaiting);
  byId("play-on").hidden = mover !== "paused" || !keepsOpening(state.tree, state.place.line);
  setText(byId("hint"), store.hint);

  const last = draft ? undefined : lastPlacement(state.place);
  setText(byId("announcer"), `${last ? `${capitalise(last.player)} played ${last.move}. ` : ""}${status}.`);
}
