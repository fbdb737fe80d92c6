// Lets the user pick one game from a file of many.

/** @import { GameRecord, RecordOrError } from "./types.js" */
import { byId, element, setText } from "./dom.js";
import { nameIn } from "./words.js";

/** A database holds thousands of games, which is more than anyone scrolls through. */
const MOST_LISTED = 100;

/** @param {GameRecord} game */
function titleOf({ tags, transcript }) {
  const black = nameIn(tags, "black") ?? tags.BlackId;
  const white = nameIn(tags, "white") ?? tags.WhiteId;
  return black || white ? `${black ?? "?"} – ${white ?? "?"}` : transcript || "A position";
}

/** @param {(game: GameRecord) => void} onChoose */
export function mountGameChooser(onChoose) {
  const filter = byId("game-filter", HTMLInputElement);
  /** @type {{game: RecordOrError, number: number, words: string}[]} */
  let entries = [];

  /** @param {(typeof entries)[number]} entry */
  function row({ game, number }) {
    if ("error" in game) return element("li", { className: "error" }, game.error.detail);
    const { black, white } = game.final.discs;
    const parts = [`${number}. `, `${titleOf(game)} `, `${black}–${white}`].map((part) =>
      element("bdi", {}, part),
    );
    return element("li", {}, element("button", { onclick: () => onChoose(game) }, ...parts));
  }

  function list() {
    const wanted = filter.value.trim().toLowerCase();
    const matches = entries.filter(({ words }) => words.includes(wanted));
    byId("games").replaceChildren(...matches.slice(0, MOST_LISTED).map(row));
    const leftOut = matches.length - MOST_LISTED;
    setText(byId("games-left-out"), leftOut > 0 ? `${leftOut} more. Filter to find them.` : "");
  }
  filter.addEventListener("input", list);

  /** @param {RecordOrError[]} games None hides the chooser. */
  return function offer(games) {
    entries = games.map((game, index) => {
      const text =
        "error" in game ? game.error.detail : `${titleOf(game)} ${Object.values(game.tags).join(" ")}`;
      return { game, number: index + 1, words: `${index + 1}. ${text}`.toLowerCase() };
    });
    filter.value = "";
    list();
    setText(byId("chooser-title"), `Choose one of ${games.length} games`);
    byId("chooser").hidden = games.length === 0;
    if (games.length > 0) filter.focus();
  };
}
