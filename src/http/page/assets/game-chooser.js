// Lets the user pick one game from a file of many.

/** @import { GameRecord, RecordOrError } from "./types.js" */
import { byId, element, setText } from "./dom.js";
import { titleOf } from "./words.js";
import { lackNames } from "./wthor-names.js";

/** A database holds thousands of games, which is more than anyone scrolls through. */
const MOST_LISTED = 100;

/**
 * Whether a game fits one word of the filter. A number must be whole, or it would be found in every year.
 * @param {{game: RecordOrError, number: number}} entry
 * @param {string} word
 */
function fits({ game, number }, word) {
  const text = ("error" in game ? game.error.detail : Object.values(game.tags).join(" ")).toLowerCase();
  if (/^\d+\.?$/.test(word)) {
    const names = "error" in game ? "" : `${titleOf(game)} ${game.tags.Date ?? game.tags.Year}`;
    return parseInt(word) === number || names.split(/[^\p{L}\d]+/u).includes(word);
  }
  if ("error" in game) return text.includes(word);
  const { black, white, empty } = game.final.discs;
  const isMoves = /^([a-h][1-8])+[a-h]?$/.test(word) && game.transcript.startsWith(word);
  // Tournaments give the empty squares to the winner.
  const official = black + (empty * (1 + Math.sign(black - white))) / 2;
  return (
    isMoves || [`${black}-${white}`, `${official}-${64 - official}`].includes(word) || text.includes(word)
  );
}

/** @param {string} filter */
const wordsOf = (filter) =>
  filter
    .toLowerCase()
    .replace(/(?<=\d)\s*[-–—:]\s*(?=\d)/g, "-")
    .replace(/(?<=[a-h][1-8])[\s,]+(?=[a-h][1-8])/g, "")
    .split(/[\s–]+/)
    .filter(Boolean);

/** @param {(game: GameRecord) => void} onChoose */
export function mountGameChooser(onChoose) {
  const filter = byId("game-filter", HTMLInputElement);
  /** @type {{game: RecordOrError, number: number}[]} */
  let entries = [];

  /** @param {(typeof entries)[number]} entry */
  function row({ game, number }) {
    if ("error" in game) return element("li", { className: "error" }, game.error.detail);
    const { black, white } = game.final.discs;
    const parts = [
      element("bdi", {}, `${number}. `),
      element("bdi", { className: "name" }, `${titleOf(game)} `),
      element("bdi", {}, `${black}–${white}`),
    ];
    return element("li", {}, element("button", { onclick: () => onChoose(game) }, ...parts));
  }

  function list() {
    const words = wordsOf(filter.value);
    const matches = entries.filter((entry) => words.every((word) => fits(entry, word)));
    byId("games").replaceChildren(...matches.slice(0, MOST_LISTED).map(row));
    const leftOut = matches.length - MOST_LISTED;
    const name = byId("no-names").hidden ? "a name" : "a player's number";
    const none = `No game matches. Try a game's number, ${name}, a result such as 33–31, or first moves such as f5d6.`;
    setText(
      byId("games-left-out"),
      leftOut > 0 ? `${leftOut} more. Filter to find them.` : matches.length > 0 ? "" : none,
    );
  }
  filter.addEventListener("input", list);

  /** @param {RecordOrError[]} games */
  return function offer(games, keepsFilter = false) {
    entries = games.map((game, index) => ({ game, number: index + 1 }));
    byId("no-names").hidden = !lackNames(games);
    if (!keepsFilter) filter.value = "";
    list();
    setText(byId("chooser-title"), `Choose one of ${games.length} games`);
    byId("chooser").hidden = false;
    filter.focus();
  };
}
