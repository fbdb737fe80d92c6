// Sets up a position by hand.

/** @import { Store } from "./store.js" */
import { byId, setAvailable } from "./dom.js";
import { PLAYERS } from "./words.js";

const EMPTY = "-";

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
  for (const player of PLAYERS) {
    byId(`${player}-moves`).addEventListener("change", () => store.editDraft({ to_move: player }));
  }
  byId("clear-board").addEventListener("click", () =>
    store.editDraft({ board: Array(8).fill(EMPTY.repeat(8)) }, true),
  );
  byId("discard-draft").addEventListener("click", () => store.editDraft(null, true));
  byId("setup-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (store.editing) store.begin(store.editing, { draft: null });
  });

  return function render() {
    setAvailable(byId("discard-draft"), store.state.draft !== null);
    if (store.editing) byId(`${store.editing.to_move}-moves`, HTMLInputElement).checked = true;
  };
}
