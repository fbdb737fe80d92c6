// The moves of the game or variation on the board, and its record's tags.

/** @import { Store } from "./store.js" */
import { byId, element, setText } from "./dom.js";
import { moveNumber, squaresOf } from "./game.js";
import { MoveList } from "./move-list.js";
import { capitalise } from "./words.js";

/** @param {Store} store */
function titleOf({ home, followed, place: { game, cursor } }) {
  const progress = `${moveNumber(game.turns, cursor - 1)} of ${squaresOf(game.turns).length}`;
  if (home) return `${followed ? `${capitalise(followed.kind)} line` : "Variation"}, move ${progress}`;
  return game.turns.length > 0 ? `Move ${progress}` : "Moves";
}

/** @param {Store} store */
export function mountRecordPanel(store) {
  const moves = new MoveList(byId("moves"), (index) => store.goTo(index + 1));
  const leave = byId("leave-variation");
  leave.addEventListener("click", () => {
    store.goToMainGame();
    byId("undo").focus({ preventScroll: true });
  });
  /** @type {Record<string, string>} */
  let shownTags = {};

  return function render() {
    const { game, cursor } = store.place;
    setText(byId("moves-title"), titleOf(store));
    leave.hidden = !store.home;
    byId("no-moves").hidden = game.turns.length > 0;
    moves.show(game.turns, cursor - 1);

    if (game.tags === shownTags) return;
    shownTags = game.tags;
    const rows = Object.entries(game.tags).flatMap(([name, text]) => [
      element("dt", {}, name),
      element("dd", {}, text),
    ]);
    byId("tag-list").replaceChildren(...rows);
    byId("tags").hidden = rows.length === 0;
  };
}
