// Sets up a position by hand.

/** @import { Store } from "../store.js" */
import { byId, setAvailable, setText } from "../dom.js";
import { loadLine } from "../game/playing.js";
import { treeOf } from "../game/tree.js";
import { Latest } from "../latest.js";
import { PLAYERS } from "../words.js";

const EMPTY = "-";
const NO_MOVES = "Nobody can move here. Add discs until one side can flip one of the other's.";

/**
 * Puts the chosen disc on a square, or takes it off if it is there already.
 * @param {Store} store
 * @param {number} row
 * @param {number} column
 */
export function paintSquare(store, row, column) {
  if (!store.editing) return;
  const brush = String(new FormData(byId("setup-form", HTMLFormElement)).get("brush"));
  const cells = store.editing.board.map((line) => [...line]);
  cells[row][column] = cells[row][column] === brush ? EMPTY : brush;
  store.editDraft({ board: cells.map((line) => line.join("")) });
}

/** @param {Store} store */
export function mountSetupPanel(store) {
  const checking = new Latest();

  /** The position has no players, so that nobody moves in it before the user does. */
  function useDraft() {
    const { editing } = store;
    if (!editing) return;
    checking.run(
      (signal) => loadLine(editing, [], signal),
      (line) => {
        if (line.positions[0].status !== "game_over") return store.open(treeOf(line), { draft: null });
        setText(byId("setup-error"), NO_MOVES);
        byId("setup-error").scrollIntoView({ block: "nearest" });
      },
      (error) => store.report(error, useDraft),
    );
  }

  for (const player of PLAYERS) {
    byId(`${player}-moves`).addEventListener("change", () => store.editDraft({ to_move: player }));
  }
  byId("clear-board").addEventListener("click", () =>
    store.editDraft({ board: Array(8).fill(EMPTY.repeat(8)) }, true),
  );
  byId("discard-draft").addEventListener("click", () => store.editDraft(null, true));
  byId("setup-form").addEventListener("submit", (event) => {
    event.preventDefault();
    useDraft();
  });

  let shown = store.state;
  return function render() {
    const { draft, tab } = store.state;
    if (draft !== shown.draft || tab !== shown.tab) {
      checking.cancel();
      setText(byId("setup-error"), "");
    }
    const wasEditing = byId("desk").classList.contains("editing");
    byId("desk").classList.toggle("editing", !!store.editing);
    if (store.editing && !wasEditing) {
      for (const id of ["frame", "setup-panel"]) byId(id).scrollIntoView({ block: "nearest" });
    }
    shown = store.state;
    setAvailable(byId("discard-draft"), draft !== null);
    if (store.editing) byId(`${store.editing.to_move}-moves`, HTMLInputElement).checked = true;
  };
}
