// Where a game was won and lost.

/** @import { Review, TurnReview } from "./types.js" */
/** @import { Store } from "./store.js" */
/** @import { Searches } from "./searches.js" */
import { byId, element, setAvailable, setText } from "./dom.js";
import { moveNumber } from "./game.js";
import { drawGraph } from "./graph.js";

const SMALLEST_COSTLY_LOSS = 4;
const MOST_COSTLY_MOVES = 6;

/**
 * The indexes of the worst turns, in playing order.
 * @param {TurnReview[]} turns
 */
function costlyTurns(turns) {
  return [...turns.keys()]
    .filter((index) => turns[index].loss >= SMALLEST_COSTLY_LOSS)
    .sort((a, b) => turns[b].loss - turns[a].loss)
    .slice(0, MOST_COSTLY_MOVES)
    .sort((a, b) => a - b);
}

/** @param {TurnReview[]} turns */
function basisOf(turns) {
  const firstProven = turns.findLastIndex(({ exact }) => !exact) + 1;
  if (firstProven === 0) return "Every score is proven.";
  if (firstProven === turns.length) return "Every score is an estimate.";
  return `Proven from move ${moveNumber(turns, firstProven - 1) + 1}; estimated before.`;
}

/**
 * @param {TurnReview[]} turns
 * @param {number} index
 * @param {() => void} onclick
 */
function costlyButton(turns, index, onclick) {
  const { player, move, best_move, loss, exact } = turns[index];
  return element(
    "button",
    { className: player, value: String(index), onclick },
    element("span", { className: "unseen" }, `${player} `),
    element("b", {}, `${moveNumber(turns, index)}. ${move} `),
    element("span", { className: "note" }, `best ${best_move} `),
    element("span", { className: "loss" }, `lost ${exact ? "" : "≈"}${loss}`),
  );
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountReviewPanel(store, { review }) {
  const list = byId("costly");
  const longer = byId("review-longer");
  longer.addEventListener("click", () => review.thinkLonger());
  /** @type {Review | undefined} */
  let drawn;
  /** @type {((cursor: number) => void) | undefined} */
  let showCursor;

  /** @param {Review} result */
  function draw(result) {
    const { turns } = result;
    const costly = costlyTurns(turns);
    const focused = [...list.querySelectorAll("button")].find((button) => button === document.activeElement);
    const buttons = costly.map((index) => costlyButton(turns, index, () => store.goToMainGame(index)));
    list.replaceChildren(...buttons.map((button) => element("li", {}, button)));
    if (focused)
      (buttons.find(({ value }) => value === focused.value) ?? longer).focus({ preventScroll: true });
    setText(
      byId("costly-title"),
      costly.length > 0 ? "Costly moves" : `No move lost ${SMALLEST_COSTLY_LOSS} discs or more`,
    );
    showCursor = drawGraph(byId("graph", SVGSVGElement), turns, costly, (cursor) =>
      store.goToMainGame(cursor),
    );
    drawn = result;
  }

  /** @returns {[title: string, basis: string]} */
  function heading() {
    if (review.result) {
      const { loss, turns } = review.result;
      return [`Discs lost: Black ${loss.black}, White ${loss.white}`, basisOf(turns)];
    }
    if (review.error) return ["No answer", ""];
    if (review.isRunning || store.isOpponentsTurn)
      return ["Reviewing…", "Comparing each move with the best."];
    return ["Nothing to review yet", "Play some moves, or load a game."];
  }

  return function render() {
    const { result } = review;
    const [title, basis] = heading();
    setText(byId("review-title"), title);
    setText(byId("review-basis"), basis);
    byId("review-title").classList.toggle("busy", review.isRunning);
    longer.hidden = byId("review-details").hidden = !result;
    setAvailable(longer, review.canThinkLonger);
    if (!result || store.tab !== "review") return;

    if (result !== drawn) draw(result);
    const { cursor } = store.home ?? store.place;
    showCursor?.(cursor);
    for (const button of list.querySelectorAll("button")) {
      button.setAttribute("aria-current", String(Number(button.value) === cursor));
    }
  };
}
