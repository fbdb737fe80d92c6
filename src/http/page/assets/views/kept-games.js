// The list of the games that this browser keeps.

/** @import { KeptGame } from "../types.js" */
/** @import { Keeper } from "../keeping/keeper.js" */
/** @import { Store } from "../store.js" */
import { byId, element, onSingleClick, replaceRows, setText } from "../dom.js";
import { isExercise, isInProgress } from "../game/match.js";
import { isOver } from "../game/tree.js";
import { entryOfKept } from "../keeping/keeper.js";
import { capitalise } from "../words.js";
import { gameButton } from "./game-row.js";

const ROWS_AT_A_TIME = 100;

/**
 * @param {Store} store
 * @param {Keeper} keeper
 */
export function mountKeptGames(store, keeper) {
  const { shelf } = keeper;
  const list = byId("kept-games");
  const details = byId("kept-details", HTMLDetailsElement);
  let rows = ROWS_AT_A_TIME;
  /** @type {{id: string, title: string, putBack: () => Promise<void>}[]} The latest last. */
  let deletions = [];
  /** @type {KeptGame[] | undefined} */
  let drawn;

  /** @param {KeptGame} game */
  function open(game) {
    store.load(async (signal) => {
      const { tree, nextPlayers } = (await keeper.open(entryOfKept(game), signal)).snapshot;
      const isExercised = isExercise(tree);
      return {
        tree,
        tab: isOver(tree) && !isExercised ? "review" : "analysis",
        showScores: store.state.showScores && !isExercised && !isInProgress(tree),
        nextPlayers: nextPlayers ?? store.state.nextPlayers,
      };
    });
  }

  /** @param {KeptGame} game */
  async function remove(game) {
    const putBack = await shelf.remove(game);
    deletions.push({ id: game.id, title: game.summary.title, putBack });
    keeper.copyOf(store.state.tree).retry();
    render();
  }

  /** @param {KeptGame} game */
  function row(game) {
    const onclick = onSingleClick(() => remove(game));
    const deleter = element("button", { className: "quiet", onclick }, "Delete");
    deleter.setAttribute("aria-label", `Delete ${game.summary.title}`);
    return element(
      "li",
      {},
      gameButton(game.summary, () => open(game)),
      deleter,
    );
  }

  byId("undelete").addEventListener("click", () => {
    deletions.pop()?.putBack();
    render();
  });
  byId("more-games").addEventListener("click", () => {
    rows += ROWS_AT_A_TIME;
    drawn = undefined;
    render();
  });
  details.addEventListener("toggle", render);
  addEventListener("focus", () => shelf.refresh());

  function render() {
    const { games, trouble } = shelf;
    // One that is still on the board comes back by itself when it is changed.
    deletions = deletions.filter(({ id }) => games.every((game) => game.id !== id));
    const deleted = deletions.at(-1);
    byId("kept").hidden = games.length === 0 && !trouble && !deleted;
    details.hidden = games.length === 0;
    setText(byId("kept-title"), `Your games (${games.length.toLocaleString("en")})`);
    setText(byId("shelf-trouble"), trouble && `${capitalise(trouble)}.`);
    setText(byId("deleted-text"), deleted ? `Deleted ${deleted.title}.` : "");
    byId("deleted").hidden = !deleted;
    byId("more-games").hidden = games.length <= rows;
    if (!details.open) return;

    const shown = games.slice(0, rows);
    // Rows that are drawn again between a press and its release would lose the click.
    const isDrawn =
      drawn?.length === shown.length && shown.every((game, index) => isSameRow(game, drawn?.[index]));
    if (!isDrawn) replaceRows(list, shown.map(row));
    drawn = shown;
    const { id } = keeper.copyOf(store.state.tree);
    list
      .querySelectorAll(".game")
      .forEach((button, index) => button.setAttribute("aria-current", String(shown[index].id === id)));
  }
  return render;
}

/** @type {(game: KeptGame, other?: KeptGame) => boolean} */
const isSameRow = (game, other) => game.id === other?.id && game.editedAt === other.editedAt;
