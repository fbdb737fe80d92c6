// Who is ahead, and the best line beside the greedy one.

/** @import { Analysis, LineKind, Lines, Turn } from "./types.js" */
/** @import { Store } from "./store.js" */
/** @import { Searches } from "./searches.js" */
import { byId, setAvailable, setText } from "./dom.js";
import { positionAt } from "./game.js";
import { MoveList } from "./move-list.js";
import { other, outcome, statusOf } from "./words.js";

/**
 * @param {Store} store
 * @param {Searches} searches
 * @returns {[verdict: string, basis: string]}
 */
function verdictOf({ position, place, showScores, isOpponentsTurn }, { analysis }) {
  if (position.status === "game_over") return [statusOf(place), "Open Review to see where the game turned."];
  if (!showScores) return ["Scores are off", "Turn them on under the board."];
  if (isOpponentsTurn) return ["Your opponent's move", "Scores return on your turn."];
  if (!analysis.result) return [analysis.error ? "No answer" : "Thinking…", "Scoring every legal move."];
  const { score, exact, depth, best_move } = analysis.result;
  const basis = exact ? "Proven, with perfect play." : `Estimated at depth ${depth}.`;
  return [outcome(position.to_move, score, exact), `Best is ${best_move}. ${basis}`];
}

/**
 * A line has its passes written out, so its entries simply alternate.
 * @param {Analysis} analysis
 * @returns {Turn[]}
 */
const turnsOf = ({ line, position: { to_move } }) =>
  line.map((move, index) => ({ move, player: index % 2 === 0 ? to_move : other(to_move) }));

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountAnalysisPanel(store, searches) {
  const { analysis, greedy } = searches;
  /**
   * While one line is followed both stay as they were, so that they can be compared.
   * @returns {Lines}
   */
  const currentLines = () =>
    store.followed?.lines ?? { from: store.place, best: analysis.result, greedy: greedy.result };
  /** @param {LineKind} kind */
  const listOf = (kind) =>
    new MoveList(byId(`${kind}-line`), (index) => store.follow(kind, currentLines(), index));
  const bestList = listOf("best");
  const greedyList = listOf("greedy");
  const longer = byId("think-longer");
  longer.addEventListener("click", () => analysis.thinkLonger());

  return function render() {
    const [verdict, basis] = verdictOf(store, searches);
    setText(byId("verdict"), verdict);
    setText(byId("verdict-basis"), basis);
    byId("verdict").classList.toggle("busy", analysis.isRunning);
    const hasScores = store.showScores && store.position.status !== "game_over";
    longer.hidden = !hasScores;
    setAvailable(longer, analysis.canThinkLonger);
    byId("analysis-details").hidden = !hasScores && !store.followed;

    const lines = currentLines();
    const player = positionAt(lines.from).to_move;
    /** @param {LineKind} kind */
    const reached = (kind) =>
      store.followed?.kind === kind ? store.place.cursor - lines.from.cursor - 1 : -1;
    setText(byId("best-outcome"), lines.best ? outcome(player, lines.best.score, lines.best.exact) : "…");
    setText(byId("greedy-outcome"), lines.greedy ? outcome(player, lines.greedy.score, true) : "…");
    bestList.show(lines.best ? turnsOf(lines.best) : [], reached("best"));
    greedyList.show(lines.greedy?.played ?? [], reached("greedy"));
  };
}
