// The moves of the line on the board, the game's variations, and its record's tags.

/** @import { Line, Snapshot, Tags, Tree } from "./types.js" */
/** @import { Store } from "./store.js" */
/** @import { Searches } from "./searches.js" */
import { byId, element, replaceRows, setText } from "./dom.js";
import { moveNumber, squaresOf } from "./line.js";
import { MoveList } from "./move-list.js";
import { reviewedTurn } from "./scores.js";
import { sharedTurns } from "./tree.js";
import { kindOf } from "./words.js";

/** @param {Snapshot} snapshot */
function titleOf({ tree, place: { line, cursor } }) {
  const progress = `${moveNumber(line.turns, cursor - 1)} of ${squaresOf(line.turns).length}`;
  if (line !== tree.main) return `${kindOf(line)}, move ${progress}`;
  return line.turns.length > 0 ? `Move ${progress}` : "Moves";
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountRecordPanel(store, { review, explorer }) {
  const moves = new MoveList(byId("moves"), (index) => store.goTo(index + 1));
  byId("leave-variation").addEventListener("click", () => store.goToMainLine());
  byId("make-main").addEventListener("click", () => store.makeVariationMain());
  byId("remove-variation").addEventListener("click", () => store.removeVariation());

  /** @type {(line: Line, tree: Tree) => HTMLElement} */
  function variationRow(line, { main }) {
    const fork = sharedTurns(line, main);
    const button = element(
      "button",
      { onclick: () => store.goTo(fork + 1, line) },
      element("span", { className: "note" }, `${kindOf(line)} `),
      element(
        "span",
        { className: "name" },
        `${moveNumber(line.turns, fork)}. ${squaresOf(line.turns.slice(fork)).join(" ")}`,
      ),
    );
    return element("li", {}, button);
  }

  /** @param {Tags} tags */
  function showTags(tags) {
    const rows = Object.entries(tags).flatMap(([name, text]) => [
      element("dt", {}, name),
      element("dd", {}, text),
    ]);
    byId("tag-list").replaceChildren(...rows);
    byId("tags").hidden = rows.length === 0;
  }

  /** @type {Tree | undefined} */
  let shown;
  return function render() {
    const {
      tree,
      place: { line, cursor },
    } = store.state;
    setText(byId("moves-title"), titleOf(store.state));
    if (!explorer.isRunning) setText(byId("opening"), explorer.result?.opening ?? "");
    byId("variation-actions").hidden = line === tree.main;
    // A second try has this button beside its verdict.
    byId("leave-variation").hidden = store.state.retrying !== null;
    byId("no-moves").hidden = line.turns.length > 0;

    const fork = sharedTurns(line, tree.main);
    const judged = line.turns.map((turn, index) => {
      const judgement = index < fork ? reviewedTurn(store.state, review.result, index)?.judgement : undefined;
      return { ...turn, judgement: judgement === "best" || judgement === "good" ? undefined : judgement };
    });
    moves.show(judged, cursor - 1, fork);

    const list = byId("variations");
    if (tree.tags !== shown?.tags) showTags(tree.tags);
    if (tree !== shown)
      replaceRows(
        list,
        tree.variations.map((variation) => variationRow(variation, tree)),
      );
    shown = tree;
    list.hidden = tree.variations.length === 0;
    list
      .querySelectorAll("button")
      .forEach((button, index) =>
        button.setAttribute("aria-current", String(tree.variations[index] === line)),
      );
  };
}
