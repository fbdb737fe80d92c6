// Who is ahead, and the best line beside the greedy one.

/** @import { Scores, Turn } from "../types.js" */
/** @import { Store } from "../store.js" */
/** @import { Searches } from "../thinking/searches.js" */
import { byId, setAvailable, setText } from "../dom.js";
import { shownScores } from "../thinking/scores.js";
import { emptiesNote, other, outcome, statusOf } from "../words.js";
import { MoveList } from "./move-list.js";

/** @param {Scores} scores */
function basisOf({ exact, source, depth }) {
  if (exact) return "Proven, with perfect play.";
  if (source === "book") return "From the opening book.";
  return source === "review" ? "As the review estimates it." : `Estimated at depth ${depth}.`;
}

/**
 * @param {Store} store
 * @param {Searches} searches
 * @returns {[verdict: string, basis: string]}
 */
function verdictOf({ position, state, mover, isGuessing }, searches) {
  if (position.status === "game_over") {
    const { result } = searches.analysis;
    return [
      statusOf(state, mover),
      `${result ? emptiesNote(result) : ""}Open Review to see where the game turned.`,
    ];
  }
  if (!state.showScores) return ["Scores are off", "Turn them on under the board."];
  if (isGuessing) return ["Find a better move", "Scores return when you have played."];
  if (mover === "opponent") return ["Your opponent's move", "Scores return on your turn."];
  const scores = shownScores(state, searches);
  if (!scores)
    return searches.analysis.error ? ["No answer", ""] : ["Thinking…", "Scoring every legal move."];
  return [
    outcome(position.to_move, scores.score, scores.exact),
    `Best is ${scores.best_move}. ${basisOf(scores)}`,
  ];
}

/**
 * A line has its passes written out, so its entries simply alternate.
 * @param {Scores} scores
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
  /** @type {Record<"best" | "greedy", () => Turn[]>} */
  const turns = {
    best() {
      const scores = shownScores(store.state, searches);
      return scores ? turnsOf(scores) : [];
    },
    greedy: () => greedy.result?.played ?? [],
  };
  /** @param {"best" | "greedy"} kind */
  const listOf = (kind) =>
    new MoveList(byId(`${kind}-line`), (index) =>
      store.follow(
        kind,
        turns[kind]().map(({ move }) => move),
        index,
      ),
    );
  const bestList = listOf("best");
  const greedyList = listOf("greedy");
  const longer = byId("think-longer");
  longer.addEventListener("click", () => analysis.thinkLonger());

  return function render() {
    const [verdict, basis] = verdictOf(store, searches);
    setText(byId("verdict"), verdict);
    setText(byId("verdict-basis"), basis);
    byId("verdict").classList.toggle("busy", analysis.isRunning);
    const { status, to_move } = store.position;
    longer.hidden = byId("analysis-details").hidden = !store.state.showScores || status === "game_over";
    setAvailable(longer, analysis.canThinkLonger);

    const isFromBook = shownScores(store.state, searches)?.source === "book";
    byId("book-key").hidden = !isFromBook;
    byId("estimate-key").hidden = isFromBook;
    setText(byId("greedy-outcome"), greedy.result ? `${outcome(to_move, greedy.result.score, true)}.` : "");
    bestList.show(turns.best());
    greedyList.show(turns.greedy());
  };
}
