// Ties the games that the page shows to their copies on the shelf, and to the entries of the browser's history.

/** @import { Entry, KeptGame, Memo, Snapshot, Tree } from "../types.js" */
/** @import { Shelf } from "./shelf.js" */
import { GameCopy, contentOf, contentOfTree } from "./game-copy.js";
import { loadLink } from "./link-reading.js";
import { gameLinkOf, hashOf } from "./link.js";

/** @type {(game: KeptGame) => Entry} */
export const entryOfKept = ({ id, editedAt, link, tags, notes }) => ({
  hash: link,
  memo: { id, editedAt, tags, notes },
});

export class Keeper {
  /** @type {WeakMap<object, GameCopy>} By the identity of a tree. */
  #copies = new WeakMap();
  /** @type {GameCopy | undefined} */
  #latest;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.shelf = shelf;
  }

  /** @param {Tree} tree */
  copyOf({ identity }) {
    const copy = this.#copies.get(identity) ?? new GameCopy(this.shelf);
    this.#copies.set(identity, copy);
    return copy;
  }

  /** @param {Tree} tree */
  keep(tree) {
    this.#latest = this.copyOf(tree);
    this.#latest.update(tree);
  }

  /**
   * @param {Snapshot} snapshot
   * @returns {Entry}
   */
  entryOf(snapshot) {
    const { tree, showScores, wayBack } = snapshot;
    const { id, editedAt } = this.copyOf(tree);
    const memo = { id, editedAt, tags: tree.tags, notes: tree.notes, showScores, wayBack };
    return { hash: hashOf(snapshot), memo };
  }

  /**
   * @param {Entry} entry
   * @param {AbortSignal} signal
   */
  async open({ hash, memo }, signal) {
    const [{ snapshot, damage }] = await Promise.all([loadLink(hash, memo, signal), this.#catchUp()]);
    const tree = await this.#rejoin(snapshot.tree, memo);
    return { snapshot: { ...snapshot, tree }, damage };
  }

  /**
   * A record that has been opened before is the same game, with the review that it had.
   * @param {Tree} tree
   */
  async recognise(tree) {
    await this.#catchUp();
    const content = contentOfTree(tree);
    const link = gameLinkOf(tree);
    const kept = this.shelf.games.find((game) => game.link === link && contentOf(game) === content);
    if (kept) await this.copyOf(tree).resume(kept);
    return tree;
  }

  async #catchUp() {
    await this.#latest?.settled();
    await this.shelf.refresh();
  }

  /**
   * @param {Tree} tree As an entry has it.
   * @param {Memo} memo That entry's.
   * @returns {Promise<Tree>} With the comments that were written last.
   */
  async #rejoin(tree, { id, editedAt = 0, tags }) {
    const copy = this.copyOf(tree);
    const link = gameLinkOf(tree);
    const kept = this.shelf.games.find((game) => (id ? game.id === id : game.link === link));
    const isEntryLatest = !!kept && !!id && editedAt >= kept.editedAt;
    if (kept && (isEntryLatest || kept.link === link)) {
      await copy.resume(kept);
      return isEntryLatest ? tree : { ...tree, tags: { ...tags, ...kept.tags }, notes: kept.notes };
    }
    if (id) await copy.revisit(tree, id, editedAt);
    return tree;
  }
}
