// How the server's games went on from the position on the board.

/** @import { Counts, Exploration } from "./types.js" */
/** @import { Store } from "./store.js" */
/** @import { Searches } from "./searches.js" */
import { byId, element, onSingleClick, replaceRows, setText, setValue } from "./dom.js";
import { counted, playerNamed, signed, titleOf } from "./words.js";

/** A smaller part of a bar has no room for its figure. */
const SMALLEST_LABELLED_PERCENT = 14;
/** A common first name matches hundreds of players. */
const MOST_PLAYERS_NAMED = 8;

/** @param {NonNullable<Exploration["players"]>} players */
function playersNote(players) {
  if (players.length === 0) return ["No player has this name. Type whole words, in any order."];
  const named = players
    .slice(0, MOST_PLAYERS_NAMED)
    .flatMap(({ name, games }) => [", ", element("bdi", {}, name), ` (${games})`]);
  const more = players.length - MOST_PLAYERS_NAMED;
  return [`${counted(players.length, "player")}: `, ...named.slice(1), more > 0 ? ` and ${more} more` : ""];
}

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
 */
export function mountExplorerPanel(store, { explorer }) {
  const player = byId("explorer-player", HTMLInputElement);
  const color = byId("explorer-color", HTMLSelectElement);
  const filter = () => store.setFilter({ player: player.value, color: playerNamed(color.value) });
  player.addEventListener("input", filter);
  color.addEventListener("change", filter);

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

  /** @param {Exploration["examples"][number]} game */
  function gameRow(game) {
    const date = game.tags.Date ?? game.tags.DT ?? game.tags.Year ?? "";
    const parts = [
      element("bdi", { className: "name" }, `${titleOf(game)} `),
      element("bdi", { className: "note" }, date),
    ];
    return element("li", {}, element("button", { onclick: () => store.openRecord(game) }, ...parts));
  }

  function heading() {
    if (!explorer.result) return explorer.error ? "No answer" : "Looking…";
    const name = store.state.filter.player.trim();
    return `${counted(explorer.result.games, "game")} ${name && `of ${name} `}reached this position`;
  }

  /** @type {Exploration | undefined} */
  let drawn;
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
    if (!result || result === drawn) return;
    drawn = result;
    byId("explorer-players").replaceChildren(...(result.players ? playersNote(result.players) : []));
    replaceRows(byId("continuations"), result.moves.filter(({ games }) => games > 0).map(moveRow));
    replaceRows(byId("examples"), result.examples.map(gameRow));
  };
}
