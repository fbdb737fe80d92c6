// What this browser keeps for the user: games, what the engine said of them, and settings.
// The page works on without it, so a failure only sets `trouble`.

/** @import { Answer, KeptGame } from "../types.js" */
/** @import { Stores } from "./database.js" */
import { resultOf, transact } from "./database.js";

/** @type {Record<string, string>} By the name of the browser's error. */
const TROUBLES = {
  QuotaExceededError:
    "the browser's storage is full, so this is not kept. Delete some games, or download this one",
  VersionError: "your games were kept by a newer version of this page, and this one leaves them as they are",
};
const REFUSED =
  "this browser does not let the page store anything, so your games are not kept. Download those you want";

export class Shelf {
  /** @type {KeptGame[]} The latest first. Never changed in place. */
  games = [];
  /** Why the last thing was not stored. */
  trouble = "";
  onChange = () => {};

  /** Another tab may have changed them. */
  async refresh() {
    /** @type {KeptGame[] | undefined} */
    const games = await this.#attempt("readonly", (stores) => resultOf(stores.games.getAll()));
    if (games) this.#list(games);
  }

  /**
   * @param {KeptGame} game
   * @param {number | undefined} replaces The `editedAt` of the copy that it may be written over.
   * @returns {Promise<"added" | "replaced" | "taken" | undefined>} Its id is taken if the copy there is another.
   */
  async keep(game, replaces) {
    const outcome = await this.#attempt("readwrite", async ({ games }) => {
      /** @type {KeptGame | undefined} */
      const there = await resultOf(games.get(game.id));
      if (there && there.editedAt !== replaces) return "taken";
      games.put(game, game.id);
      return there ? "replaced" : "added";
    });
    if (!outcome || outcome === "taken") return outcome;
    this.trouble = "";
    this.#list([game, ...this.games.filter(({ id }) => id !== game.id)]);
    return outcome;
  }

  /**
   * @param {KeptGame} game
   * @returns {Promise<() => Promise<void>>} Puts it back.
   */
  async remove(game) {
    const { id } = game;
    const said = await this.answersOf(id);
    await this.#attempt("readwrite", async ({ games, answers }) => {
      games.delete(id);
      answers.delete(id);
    });
    await this.refresh();
    return async () => {
      if ((await this.keep(game, undefined)) === "added") await this.keepAnswers(id, said);
    };
  }

  /**
   * @param {string} id
   * @returns {Promise<Answer[]>}
   */
  async answersOf(id) {
    return (await this.#attempt("readonly", ({ answers }) => resultOf(answers.get(id)))) ?? [];
  }

  /**
   * @param {string} id Nothing is kept for a game that is not there.
   * @param {Answer[]} said
   */
  keepAnswers(id, said) {
    return this.#attempt("readwrite", async ({ games, answers }) => {
      if (await resultOf(games.count(id))) answers.put(said, id);
    });
  }

  /**
   * @param {string} name
   * @returns {Promise<any>}
   */
  setting(name) {
    return this.#attempt("readonly", ({ settings }) => resultOf(settings.get(name)));
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  keepSetting(name, value) {
    return this.#attempt("readwrite", async ({ settings }) => void settings.put(value, name));
  }

  /** @param {KeptGame[]} games */
  #list(games) {
    this.games = games.sort((a, b) => b.editedAt - a.editedAt);
    this.onChange();
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(stores: Stores) => Promise<Result>} work
   */
  async #attempt(mode, work) {
    try {
      return await transact(mode, work);
    } catch (error) {
      // Until there is something to keep, nobody needs to know.
      if (mode === "readonly") return undefined;
      this.trouble = (error instanceof Error && TROUBLES[error.name]) || REFUSED;
      this.onChange();
      return undefined;
    }
  }
}
