// Where a game was won and lost.

/** @import { Player, Review, TurnReview } from "../types.js" */
/** @import { Store } from "../store.js" */
/** @import { Searches } from "../thinking/searches.js" */
import { byId, element, replaceRows, setAvailable, setText } from "../dom.js";
import { variationReviewed } from "../game/edits.js";
import { moveNumber, sharedTurns } from "../game/line.js";
import { cursorIn, subjectOf, toGame, toReviewed, toSecondTry } from "../game/navigation.js";
import { skippedTurns } from "../thinking/scores.js";
import { reviewQuestionOf } from "../thinking/searches.js";
import { PLAYERS, SMALLEST_LOSS, about, capitalise } from "../words.js";
import { drawGraph } from "./graph.js";

const JUDGEMENTS = ["best", "good", "inaccuracy", "mistake", "blunder"];
/** Each player has at least this many moves listed, if so many lost anything. */
const WORST_MOVES = 3;

/**
 * The indexes of every mistake and blunder and of each player's worst turns and largest loss, in playing order.
 * @param {TurnReview[]} turns
 */
function costlyTurns(turns) {
  /** @param {number} index */
  const gravity = (index) => JUDGEMENTS.indexOf(turns[index].judgement);
  /** @param {Player} player */
  function worstOf(player) {
    const losing = [...turns.keys()]
      .filter((index) => turns[index].player === player && turns[index].loss >= SMALLEST_LOSS)
      .sort((a, b) => turns[b].loss - turns[a].loss);
    const [largest] = losing;
    return losing
      .sort((a, b) => gravity(b) - gravity(a))
      .filter(
        (index, rank) =>
          rank < WORST_MOVES || gravity(index) >= JUDGEMENTS.indexOf("mistake") || index === largest,
      );
  }
  return PLAYERS.flatMap(worstOf).sort((a, b) => a - b);
}

/**
 * A move that lost discs and is still good has cost no chances, and the label says why.
 * @param {TurnReview} turn
 */
function labelOf({ judgement, score, best_score }) {
  if (judgement !== "good") return judgement;
  if (best_score < 0) return "already behind";
  return score > 0 ? "still ahead" : "still close";
}

/**
 * @param {Review} review
 * @param {number} preset
 */
function summaryOf({ turns, loss, accuracy, exact }, preset) {
  /** @param {Record<Player, number>} figures */
  const both = (figures) =>
    PLAYERS.map((player) => `${capitalise(player)}\u00a0${about(exact)}${Math.round(figures[player])}`).join(
      ", ",
    );
  const firstProven = turns.findLastIndex((turn) => !turn.exact) + 1;
  let basis = `Proven from move ${preset + moveNumber(turns, firstProven - 1) + 1}; estimated before.`;
  if (exact) basis = "Every score is proven.";
  if (firstProven === turns.length) basis = "Every score is an estimate.";
  return [`Accuracy: ${both(accuracy)}`, `Discs lost: ${both(loss)}. ${basis}`];
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountReviewPanel(store, { review }) {
  const list = byId("costly");
  const longer = byId("review-longer");
  longer.addEventListener("click", () => review.thinkLonger());
  byId("review-variation").addEventListener("click", () => store.jump(variationReviewed(store.state)));
  byId("review-game").addEventListener("click", () => store.jump(toGame(store.state)));
  /** @param {number} cursor */
  const show = (cursor) => store.jump(toReviewed(store.state, cursor));
  /** @type {Review | undefined} */
  let drawn;
  /** @type {((cursor: number) => void) | undefined} */
  let showCursor;

  /**
   * @param {TurnReview} turn
   * @param {number} index In the reviewed line.
   */
  function row(turn, index) {
    const { player, move, best_move, loss, exact, judgement } = turn;
    const number = moveNumber(subjectOf(store.state).turns, index);
    const look = element(
      "button",
      { className: player, value: String(index), onclick: () => show(index) },
      element("span", { className: "unseen" }, `${player} `),
      element("b", {}, `${number}. ${move} `),
      element("span", { className: `judgement ${judgement}` }, `${labelOf(turn)} `),
      element("span", { className: "note better" }, `best ${best_move} `),
      element("span", { className: "loss" }, `lost ${about(exact)}${loss}`),
    );
    const again = element(
      "button",
      { className: "quiet", onclick: () => store.jump(toSecondTry(store.state, index)) },
      "Try again",
    );
    again.setAttribute("aria-label", `Try again: move ${number}`);
    return element("li", {}, look, again);
  }

  /** @param {Review} result */
  function draw(result) {
    const { turns } = result;
    const skipped = skippedTurns(store.state);
    const costly = costlyTurns(turns);
    replaceRows(
      list,
      costly.map((index) => row(turns[index], skipped + index)),
    );
    setText(
      byId("costly-title"),
      costly.length > 0 ? "Costly moves" : `No move lost ${SMALLEST_LOSS} discs or more`,
    );
    byId("harmless-note").hidden = !costly.some((index) => turns[index].judgement === "good");
    const moveCursor = drawGraph(byId("graph", SVGSVGElement), turns, costly, (index) =>
      show(skipped + index),
    );
    showCursor = (cursor) => moveCursor(Math.max(0, cursor - skipped));
    drawn = result;
  }

  function heading() {
    if (review.result) return summaryOf(review.result, reviewQuestionOf(store.state).skip);
    if (review.isRunning) return ["Reviewing…", "Comparing each move with the best."];
    return review.error ? ["No answer", ""] : ["Nothing to review yet", "Play some moves, or load a game."];
  }

  return function render() {
    const { result } = review;
    const { tab, tree, place, reviewed, retrying, refuting } = store.state;
    const subject = subjectOf(store.state);
    const cursor = refuting ?? cursorIn(store.state, subject);
    const [title, basis] = heading();
    setText(byId("review-title"), title);
    setText(byId("review-basis"), basis);
    const isCoached = retrying !== null || refuting !== null;
    const isElsewhere =
      place.line !== tree.main && sharedTurns(place.line, subject) < place.line.turns.length;
    byId("other-line").hidden = isCoached || !(isElsewhere || reviewed);
    byId("review-variation").hidden = !isElsewhere;
    byId("review-game").hidden = !reviewed;
    setText(byId("review-subject"), `This reviews ${reviewed ? "a variation" : "the game"}.`);
    byId("review-title").classList.toggle("busy", review.isRunning);
    longer.hidden = byId("review-details").hidden = !result;
    setAvailable(longer, review.canThinkLonger);
    if (!result || tab !== "review") return;

    if (result !== drawn) draw(result);
    showCursor?.(cursor);
    list.classList.toggle("guessing", retrying !== null);
    for (const button of list.querySelectorAll("button[value]")) {
      button.setAttribute("aria-current", String(Number(button.getAttribute("value")) === cursor));
    }
  };
}
