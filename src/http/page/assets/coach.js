// Says what a move came to: a second try at a mistake, or a move in a drill.

/** @import { Analysis, Turn } from "./types.js" */
/** @import { Store } from "./store.js" */
/** @import { Searches } from "./searches.js" */
import { byId, onSingleClick, setText } from "./dom.js";
import { coachedTurn, isDrill } from "./match.js";
import { inHindsight, reviewedTurn } from "./scores.js";
import { restarted } from "./tree.js";
import { SMALLEST_LOSS, about, capitalise, counted } from "./words.js";

const WEIGHING = "Weighing your move…";

/**
 * @param {Analysis | undefined} scores
 * @param {Turn} turn
 */
function weigh(scores, { move }) {
  const ranked = scores?.ranking.find((other) => other.move === move);
  if (!scores || !ranked) return undefined;
  const lost = scores.score - ranked.score;
  return { ...ranked, lost, loses: `loses ${about(scores.exact && ranked.exact)}${counted(lost, "disc")}` };
}

/**
 * @param {Store} store
 * @param {Searches} searches
 * @param {number} index
 */
function onSecondTry({ state, isGuessing }, { coached, review }, index) {
  const [first, second] = [state.tree.main, state.place.line].map(({ turns }) => turns[index]);
  if (isGuessing) return `${capitalise(first.player)} played ${first.move} here. Find a better move.`;
  const scores = inHindsight(coached.result, reviewedTurn(state, review.result, index));
  const [was, now] = [first, second].map((turn) => turn && weigh(scores, turn));
  if (!was || !now || !review.result) return WEIGHING;
  if (now.lost === 0) return `Yes: ${now.move} is ${now.exact ? "" : "probably "}best.`;
  if (now.move === was.move) return `${now.move} is the move that was played, and ${now.loses}.`;
  return `${now.move} ${now.loses}, ${now.lost < was.lost ? "but is better" : "and is no better"} than ${was.move}.`;
}

/**
 * @param {Analysis | undefined} scores
 * @param {Turn} turn
 * @returns {{words: string, losesGround?: boolean}}
 */
function onDrilledMove(scores, turn) {
  const now = weigh(scores, turn);
  if (!scores || !now) return { words: WEIGHING };
  const basis = scores.source === "book" ? "" : "The book has ended. By a short search, ";
  if (now.lost < SMALLEST_LOSS) return { words: `${basis}${now.move} is ${now.lost ? "good" : "best"}.` };
  return { words: `${basis}${now.move} ${now.loses}. Better was ${scores.best_move}.`, losesGround: true };
}

/**
 * @param {Store} store
 * @param {Searches} searches
 * @returns {{words: string, losesGround?: boolean}}
 */
function adviceOf(store, searches) {
  const { state } = store;
  const index = coachedTurn(state);
  if (state.tab === "setup" || state.tab === "load") return { words: "" };
  if (index === null) return { words: isDrill(state.tree) ? "Play the best move that you know." : "" };
  if (searches.coached.error && !store.isGuessing) return { words: "Your move could not be weighed." };
  if (state.retrying !== null) return { words: onSecondTry(store, searches, index) };
  return onDrilledMove(searches.coached.result, state.place.line.turns[index]);
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountCoach(store, searches) {
  /** @type {(id: string, action: () => void) => HTMLElement} */
  const button = (id, action) => Object.assign(byId(id), { onclick: onSingleClick(action) });
  const takeBack = button("take-back", () => store.goTo(coachedTurn(store.state) ?? 0));
  const leave = button("leave-retry", () => store.goToMainLine());
  const again = button("drill-again", () =>
    store.open(restarted(store.state.tree, store.state.tree.players)),
  );

  return function render() {
    const { words, losesGround = false } = adviceOf(store, searches);
    const isRetry = words !== "" && store.state.retrying !== null;
    setText(byId("feedback"), words);
    byId("coach").classList.toggle("silent", words === "");
    byId("coach").classList.toggle("urgent", isRetry || losesGround);
    takeBack.hidden = !(losesGround || (isRetry && !store.isGuessing));
    leave.hidden = !isRetry;
    again.hidden = words === "" || isRetry;
  };
}
