// The moves of the line on the board, the game's variations, and its record's tags.

/** @import { Line, Snapshot, Tags, Tree } from "../types.js" */
/** @import { Store } from "../store.js" */
/** @import { Searches } from "../thinking/searches.js" */
import { byId, element, replaceRows, setText } from "../dom.js";
import { variationMadeMain, variationRemoved } from "../game/edits.js";
import { PASS, forksOf, moveNumber, pathTo, placeIn, sharedTurns, squaresOf } from "../game/line.js";
import { subjectOf, toGame } from "../game/navigation.js";
import { keepsOpening } from "../game/tree.js";
import { reviewedTurn } from "../thinking/scores.js";
import { kindOf } from "../words.js";
import { MoveList } from "./move-list.js";

/** @param {Snapshot} snapshot */
function titleOf({ tree, place: { line, cursor }, refuting }) {
  const progress = `${moveNumber(line.turns, cursor - 1)} of ${squaresOf(line.turns).length}`;
  // The game itself may have gone that way.
  if (refuting !== null) return `Refutation, move ${progress}`;
  if (line !== tree.main) return `${kindOf(line)}, move ${progress}`;
  return line.turns.length > 0 ? `Move ${progress}` : "Moves";
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountRecordPanel(store, { review, explorer }) {
  const moves = new MoveList(byId("moves"), (index) => store.goTo(index + 1));
  byId("leave-variation").addEventListener("click", () => store.jump(toGame(store.state)));
  byId("make-main").addEventListener("click", () => store.jump(variationMadeMain(store.state), true));
  byId("remove-variation").addEventListener("click", () => store.jump(variationRemoved(store.state), true));

  /** @type {(line: Line, fork: number) => HTMLElement} */
  function variationRow(line, fork) {
    const button = element(
      "button",
      { onclick: () => store.jump({ place: placeIn(line, fork + 1) }) },
      element("span", { className: "note" }, `${kindOf(line)} `),
      element(
        "span",
        { className: "name" },
        `${moveNumber(line.turns, fork)}. ${squaresOf(line.turns.slice(fork)).join(" ")}`,
      ),
    );
    return element("li", {}, button);
  }

  /** @param {Tree} tree */
  function variationRows({ main, variations }) {
    const [, ...forks] = forksOf([main, ...variations]);
    // A line that another has all of is told by its last move.
    return variations.map((line, index) => variationRow(line, Math.min(forks[index], line.turns.length - 1)));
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
    // The coach has this button too.
    byId("leave-variation").hidden = store.state.retrying !== null || store.state.refuting !== null;
    byId("make-main").hidden = !keepsOpening(tree, line);
    byId("no-moves").hidden = line.turns.length > 0;

    const reviewedTurns = sharedTurns(line, subjectOf(store.state));
    const listed = line.turns.map((turn, index) => {
      const reviewed = index < reviewedTurns ? reviewedTurn(store.state, review.result, index) : undefined;
      const isFault = reviewed && reviewed.judgement !== "best" && reviewed.judgement !== "good";
      const note = turn.move === PASS ? undefined : tree.notes[pathTo({ line, cursor: index + 1 })];
      return { ...turn, judgement: isFault ? reviewed.judgement : undefined, note };
    });
    moves.show(listed, cursor - 1, sharedTurns(line, tree.main));

    const list = byId("variations");
    if (tree.tags !== shown?.tags) showTags(tree.tags);
    if (tree.main !== shown?.main || tree.variations !== shown.variations)
      replaceRows(list, variationRows(tree));
    shown = tree;
    list.hidden = tree.variations.length === 0;
    list
      .querySelectorAll("button")
      .forEach((button, index) =>
        button.setAttribute("aria-current", String(tree.variations[index] === line)),
      );
  };
}
