// The file whose games are listed, and WTHOR's names. Both stay, in storage too, until others take their place.

/** @import { GameList } from "../types.js" */
/** @import { Shelf } from "../keeping/shelf.js" */
/** @import { GameFile, NameLists } from "./game-file.js" */
import { isTemporary } from "../api-error.js";
import { listGames, withLists } from "./game-file.js";

/**
 * @typedef {object} Listing
 * @property {GameFile} given
 * @property {GameFile} file With any names that it lacked.
 * @property {GameList} list
 */

export class ListedFile {
  /** @type {GameFile | undefined} */
  given;
  /** @type {NameLists} */
  #lists = {};
  #shelf;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
    /** Settles once what was stored has been read. */
    this.recalled = this.#recall();
  }

  /**
   * @param {GameFile} given
   * @param {NameLists} added They are kept if they can be read.
   * @param {AbortSignal} signal
   * @returns {Promise<Listing>}
   */
  async list(given, added, signal) {
    await this.recalled;
    const list = await listGames(given, signal);
    const lists = { ...this.#lists, ...added };
    if (!list.lacks_names || Object.keys(lists).length === 0) return { given, file: given, list };
    const file = withLists(given, lists);
    try {
      const named = await listGames(file, signal);
      this.addLists(added);
      return { given, file, list: named };
    } catch (error) {
      // Lists that came with no games to try them on must not spoil every later file.
      const blamesKeptLists = !signal.aborted && !isTemporary(error) && Object.keys(added).length === 0;
      if (blamesKeptLists) this.#keepLists({});
      throw error;
    }
  }

  /** @param {NameLists} added */
  addLists(added) {
    if (Object.keys(added).length > 0) this.#keepLists({ ...this.#lists, ...added });
  }

  /** @param {GameFile} given */
  async keep(given) {
    if (given === this.given) return;
    this.given = given;
    await this.#shelf.keepSetting("file", { ...given, bytes: await given.bytes.arrayBuffer() });
  }

  /** @param {NameLists} lists */
  async #keepLists(lists) {
    this.#lists = lists;
    const stored = Object.entries(lists).map(async ([kind, list]) => [kind, await list.arrayBuffer()]);
    await this.#shelf.keepSetting("names", await Promise.all(stored));
  }

  /** Bytes are stored as buffers, since Safari's private windows refuse a Blob. */
  async #recall() {
    const file = await this.#shelf.setting("file");
    /** @type {[string, ArrayBuffer][]} */
    const names = (await this.#shelf.setting("names")) ?? [];
    this.given = file && { ...file, bytes: new Blob([file.bytes]) };
    this.#lists = Object.fromEntries(names.map(([kind, bytes]) => [kind, new Blob([bytes])]));
  }
}
