// How the server's games went on from the position on the board.

/** @import { Counts, Exploration } from "../types.js" */
/** @import { Keeper } from "../keeping/keeper.js" */
/** @import { Store } from "../store.js" */
/** @import { Searches } from "../thinking/searches.js" */
import { send } from "../api.js";
import { byId, element, onSingleClick, replaceRows, setText, setValue } from "../dom.js";
import { compactSetupOf, splitTranscript } from "../game/line.js";
import { loadStudy, onlyGameIn, treeCall } from "../game/study-reading.js";
import { summaryOfRecord } from "../game/summary.js";
import { isSame } from "../same.js";
import { capitalise, counted, playerNamed, signed } from "../words.js";
import { gameButton, markOpenGame } from "./game-row.js";
import { showNames } from "./name-finder.js";

/** A smaller part of a bar has no room for its figure. */
const SMALLEST_LABELLED_PERCENT = 14;

/** @param {Counts} counts */
function resultsBar({ black, draws, white }) {
  const finished = black + draws + white;
  const parts = Object.entries({ black, draws, white }).map(([name, count]) => {
    const percent = Math.round((100 * count) / (finished || 1));
    const part = element(
      "span",
      { className: name },
      percent >= SMALLEST_LABELLED_PERCENT ? `${percent}%` : "",
    );
    part.style.flexGrow = String(count);
    return part;
  });
  const bar = element(
    "span",
    { className: "results", title: `Black won ${black}, ${draws} drawn, White won ${white}` },
    ...parts,
  );
  bar.setAttribute("role", "img");
  return bar;
}

/**
 * @param {Store} store
 * @param {Searches} searches
 * @param {Keeper} keeper
 */
export function mountExplorerPanel(store, { explorer }, keeper) {
  const player = byId("explorer-player", HTMLInputElement);
  const color = byId("explorer-color", HTMLSelectElement);
  const filter = () => store.setFilter({ player: player.value, color: playerNamed(color.value) });
  player.addEventListener("input", filter);
  color.addEventListener("change", filter);
  byId("way-back-button").addEventListener("click", () => {
    const { wayBack } = store.state;
    if (wayBack) store.load(async (signal) => (await keeper.open(wayBack, signal)).snapshot);
  });

  /** @param {Exploration["moves"][number]} continuation */
  function moveRow(continuation) {
    const { move, score, games, opening } = continuation;
    const parts = [
      element("b", {}, `${move} `),
      element(
        "span",
        { className: "book-score", title: "Book score" },
        score === null ? "" : `${signed(score)} `,
      ),
      element("span", { className: "note name" }, `${opening ?? ""} `),
      element("span", { className: "note" }, `${counted(games, "game")} `),
      resultsBar(continuation),
    ];
    return element(
      "li",
      {},
      element(
        "button",
        { onclick: onSingleClick(() => explorer.result && !store.isWaiting && store.play(move)) },
        ...parts,
      ),
    );
  }

  /**
   * Opens a game at the position that is being explored.
   * @param {Exploration["examples"][number]} game
   */
  function openExample(game) {
    const explored = compactSetupOf(store.position);
    const wayBack = store.state.wayBack ?? keeper.entryOf(store.state);
    store.load(async (signal) => {
      const record = onlyGameIn(await send(treeCall(game), signal));
      const tree = await keeper.recognise(await loadStudy(record, signal), signal);
      const cursor = tree.main.positions.findIndex((each) => isSame(compactSetupOf(each), explored));
      return { tree, place: { line: tree.main, cursor: Math.max(0, cursor) }, wayBack };
    });
  }

  /** @param {Exploration["examples"][number]} game */
  function gameRow(game) {
    const summary = summaryOfRecord(game.about, splitTranscript(game.transcript));
    return element(
      "li",
      {},
      gameButton(summary, () => explorer.result && openExample(game)),
    );
  }

  function heading() {
    const { result, error } = explorer;
    if (!result) return error ? "No answer" : "Looking…";
    const { games, players } = result;
    if (!players) return `${counted(games, "game")} reached this position`;
    if (players.length === 0) return result.suggestions?.length ? "Choose a player" : "No such player";
    const who = players.length === 1 ? players[0].name : `these ${players.length} players`;
    const side = store.state.filter.color ? ` as ${capitalise(store.state.filter.color)}` : "";
    return `${games > 0 ? counted(games, "game") : "No game"} of ${who}${side} reached this position`;
  }

  /** @type {Exploration | undefined} */
  let drawn;

  /** @param {Exploration} result */
  function draw(result) {
    drawn = result;
    showNames(byId("explorer-players"), result, (name) =>
      store.setFilter({ ...store.state.filter, player: name }),
    );
    replaceRows(byId("continuations"), result.moves.filter(({ games }) => games > 0).map(moveRow));
    replaceRows(byId("examples"), result.examples.map(gameRow));
  }

  return function render() {
    const { result } = explorer;
    const title = byId("explorer-title");
    const { state } = store;
    setValue(player, state.filter.player);
    setValue(color, state.filter.color ?? "");
    color.disabled = state.filter.player.trim() === "";
    byId("continuations").classList.toggle("unscored", !state.showScores || store.isGuessing);
    setText(title, heading());
    title.classList.toggle("busy", explorer.isRunning);
    // The rows of the last position stay for a moment, so that the panel does not jump.
    byId("explorer-details").classList.toggle("stale", !result);
    byId("explorer-details").hidden = !!explorer.error || !(result ?? drawn)?.games;
    byId("explorer-players").hidden = !!explorer.error || !(result ?? drawn)?.players;
    byId("way-back").hidden = !state.wayBack || !!store.editing;
    if (result && result !== drawn) draw(result);
    markOpenGame(byId("examples"), drawn?.examples ?? [], state.tree);
  };
}
