// Where a game was won and lost, and a second try at each mistake.

/** @import { Player, Review, TurnReview } from "./types.js" */
/** @import { Store } from "./store.js" */
/** @import { Searches } from "./searches.js" */
import { byId, element, replaceRows, setAvailable, setText } from "./dom.js";
import { drawGraph } from "./graph.js";
import { moveNumber } from "./line.js";
import { PLAYERS, capitalise, counted } from "./words.js";

const JUDGEMENTS = ["best", "good", "inaccuracy", "mistake", "blunder"];
/** Each player has at least this many moves listed, if so many lost anything. */
const WORST_MOVES = 3;
const SMALLEST_LOSS = 2;

/** @param {boolean} isExact */
const about = (isExact) => (isExact ? "" : "≈");

/**
 * The indexes of every mistake and blunder and of each player's worst turns, in playing order.
 * @param {TurnReview[]} turns
 */
function costlyTurns(turns) {
  /** @param {number} index */
  const gravity = (index) => JUDGEMENTS.indexOf(turns[index].judgement);
  /** @param {Player} player */
  const worstOf = (player) =>
    [...turns.keys()]
      .filter((index) => turns[index].player === player && turns[index].loss >= SMALLEST_LOSS)
      .sort((a, b) => gravity(b) - gravity(a) || turns[b].loss - turns[a].loss)
      .filter((index, rank) => rank < WORST_MOVES || gravity(index) >= JUDGEMENTS.indexOf("mistake"));
  return PLAYERS.flatMap(worstOf).sort((a, b) => a - b);
}

/** @param {Review} review */
function summaryOf({ turns, loss, accuracy, exact }) {
  /** @param {Record<Player, number>} figures */
  const both = (figures) =>
    PLAYERS.map((player) => `${capitalise(player)} ${about(exact)}${Math.round(figures[player])}`).join(", ");
  const firstProven = turns.findLastIndex((turn) => !turn.exact) + 1;
  let basis = `Proven from move ${moveNumber(turns, firstProven - 1) + 1}; estimated before.`;
  if (exact) basis = "Every score is proven.";
  if (firstProven === turns.length) basis = "Every score is an estimate.";
  return [`Accuracy: ${both(accuracy)}`, `Discs lost: ${both(loss)}. ${basis}`];
}

/**
 * What the second try at a move came to, beside the first.
 * @param {Store} store
 * @param {Searches} searches
 */
function feedbackOf({ state: { retrying, tree, place }, isGuessing }, { retried }) {
  if (retrying === null) return "";
  const [first, second] = [tree.main, place.line].map(({ turns }) => turns[retrying]);
  if (isGuessing) return `${capitalise(first.player)} played ${first.move} here. Find a better move.`;
  const ranking = retried.result?.ranking;
  const [was, now] = [first, second].map((turn) => ranking?.find(({ move }) => move === turn?.move));
  if (!ranking || !was || !now) return "Weighing your move…";
  const [lostBefore, lost] = [was, now].map(({ score }) => ranking[0].score - score);
  if (lost === 0) return `Yes: ${now.move} is ${now.exact ? "" : "probably "}best.`;
  const loses = `loses ${about(now.exact)}${counted(lost, "disc")}`;
  if (now === was) return `${now.move} is the move that was played, and ${loses}.`;
  return `${now.move} ${loses}, ${lost < lostBefore ? "but is better" : "and is no better"} than ${was.move}.`;
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountReviewPanel(store, searches) {
  const { review } = searches;
  const list = byId("costly");
  const longer = byId("review-longer");
  longer.addEventListener("click", () => review.thinkLonger());
  byId("review-variation").addEventListener("click", () => store.makeVariationMain());
  /** @type {Review | undefined} */
  let drawn;
  /** @type {((cursor: number) => void) | undefined} */
  let showCursor;

  /**
   * @param {TurnReview[]} turns
   * @param {number} index
   */
  function row(turns, index) {
    const { player, move, best_move, loss, exact, judgement } = turns[index];
    const number = moveNumber(turns, index);
    const show = element(
      "button",
      { className: player, value: String(index), onclick: () => store.goToMainLine(index) },
      element("span", { className: "unseen" }, `${player} `),
      element("b", {}, `${number}. ${move} `),
      element("span", { className: `judgement ${judgement}` }, judgement === "good" ? "" : `${judgement} `),
      element("span", { className: "note better" }, `best ${best_move} `),
      element("span", { className: "loss" }, `lost ${about(exact)}${loss}`),
    );
    const again = element(
      "button",
      { className: "quiet", onclick: () => store.tryAgain(index) },
      "Try again",
    );
    again.setAttribute("aria-label", `Try again: move ${number}`);
    return element("li", {}, show, again);
  }

  /** @param {Review} result */
  function draw(result) {
    const { turns } = result;
    const costly = costlyTurns(turns);
    replaceRows(
      list,
      costly.map((index) => row(turns, index)),
    );
    setText(
      byId("costly-title"),
      costly.length > 0 ? "Costly moves" : `No move lost ${SMALLEST_LOSS} discs or more`,
    );
    showCursor = drawGraph(byId("graph", SVGSVGElement), turns, costly, (cursor) =>
      store.goToMainLine(cursor),
    );
    drawn = result;
  }

  function heading() {
    if (review.result) return summaryOf(review.result);
    if (review.isRunning) return ["Reviewing…", "Comparing each move with the best."];
    return review.error ? ["No answer", ""] : ["Nothing to review yet", "Play some moves, or load a game."];
  }

  return function render() {
    const { result } = review;
    const { tab, tree, place } = store.state;
    const [title, basis] = heading();
    setText(byId("review-title"), title);
    setText(byId("review-basis"), basis);
    byId("other-line").hidden = place.line === tree.main || store.state.retrying !== null;
    setText(byId("feedback"), feedbackOf(store, searches));
    byId("review-title").classList.toggle("busy", review.isRunning);
    longer.hidden = byId("review-details").hidden = !result;
    setAvailable(longer, review.canThinkLonger);
    if (!result || tab !== "review") return;

    if (result !== drawn) draw(result);
    showCursor?.(store.mainCursor);
    list.classList.toggle("guessing", store.state.retrying !== null);
    for (const button of list.querySelectorAll("button[value]")) {
      button.setAttribute("aria-current", String(Number(button.getAttribute("value")) === store.mainCursor));
    }
  };
}
