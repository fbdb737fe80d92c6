// Lets the user pick one game from a file of many.

/** @import { GameList, Tree } from "../types.js" */
/** @import { GameFile } from "./game-file.js" */
/** @import { Row } from "./game-filter.js" */
import { byId, element, setText } from "../dom.js";
import { splitTranscript } from "../game/line.js";
import { summaryOfRecord } from "../game/summary.js";
import { Latest, pause } from "../latest.js";
import { gameButton, markOpenGame } from "../views/game-row.js";
import { showNames } from "../views/name-finder.js";
import { counted } from "../words.js";
import { listGames } from "./game-file.js";
import { matching } from "./game-filter.js";

/** A database holds thousands of games, which is more than anyone scrolls through. */
const MOST_LISTED = 100;
/** The file is sent again for each name, so that waits until the typing stops. */
const TYPING_MS = 150;
const NO_MATCH =
  "No game matches. Try a game's number, an event, a year, a result such as 33–31, or first moves such as f5d6.";

/** @typedef {{player: string, words: string}} Choice What is typed above the list. */

export class GameChooser {
  #player = byId("game-player", HTMLInputElement);
  #words = byId("game-filter", HTMLInputElement);
  #finding = new Latest();
  /** @type {{file: GameFile, list: GameList} | undefined} */
  #offered;
  /** @type {GameList | undefined} The whole list, or the games of the player. */
  #found;
  /** @type {Extract<Row, {transcript: string}>[]} */
  #shown = [];
  #listener;

  /**
   * @param {object} listener
   * @param {(file: GameFile, game: number) => void} listener.onOpen
   * @param {(choice: Choice) => void} listener.onChoice
   * @param {(error: Error) => void} listener.onError
   * @param {() => void} listener.onDrawn
   */
  constructor(listener) {
    this.#listener = listener;
    this.#player.addEventListener("input", () => this.#findPlayer());
    this.#words.addEventListener("input", () => this.#draw());
    byId("chooser").addEventListener("input", () => listener.onChoice(this.choice));
  }

  /** @returns {Choice} */
  get choice() {
    return { player: this.#player.value, words: this.#words.value };
  }

  /**
   * @param {GameFile} file
   * @param {GameList} list
   * @param {Choice} choice
   */
  offer(file, list, { player, words }) {
    this.#offered = { file, list };
    this.#player.value = player;
    this.#words.value = words;
    byId("no-names").hidden = !list.lacks_names;
    const source = file.name ? ` in ${file.name}` : "";
    setText(byId("chooser-title"), `Choose one of ${counted(list.total, "game")}${source}`);
    byId("chooser").hidden = false;
    this.#show(list);
    this.#findPlayer();
  }

  /** @param {Tree} tree */
  markOpen(tree) {
    markOpenGame(byId("games"), this.#shown, tree);
  }

  #findPlayer() {
    this.#finding.cancel();
    if (!this.#offered) return;
    const { file, list } = this.#offered;
    const player = this.#player.value.trim();
    byId("chooser-title").classList.toggle("busy", player !== "");
    if (!player) return this.#show(list);
    this.#finding.run(
      (signal) => pause(TYPING_MS).then(() => listGames(file, signal, player)),
      (found) => this.#show(found),
      this.#listener.onError,
    );
  }

  /** @param {GameList} found */
  #show(found) {
    this.#found = found;
    byId("chooser-title").classList.remove("busy");
    byId("game-players").hidden = !found.players;
    showNames(byId("game-players"), found, (name) => {
      this.#player.value = name;
      this.#player.dispatchEvent(new Event("input", { bubbles: true }));
    });
    this.#draw();
  }

  /** @param {Row} row */
  #rowFor(row) {
    if ("error" in row) return element("li", { className: "error" }, row.error.detail);
    const summary = summaryOfRecord(row.about, splitTranscript(row.transcript));
    const open = () => this.#offered && this.#listener.onOpen(this.#offered.file, row.game);
    return element("li", {}, gameButton({ ...summary, title: `${row.game}. ${summary.title}` }, open));
  }

  #draw() {
    const games = this.#found?.games ?? [];
    const matches = matching(games, this.#words.value);
    const rows = matches.slice(0, MOST_LISTED);
    this.#shown = rows.filter((row) => "transcript" in row);
    byId("games").replaceChildren(...rows.map((row) => this.#rowFor(row)));
    const leftOut = matches.length - rows.length;
    const none = games.length > 0 && matches.length === 0 ? NO_MATCH : "";
    setText(byId("games-left-out"), leftOut > 0 ? `${leftOut} more. Filter to find them.` : none);
    this.#listener.onDrawn();
  }
}
