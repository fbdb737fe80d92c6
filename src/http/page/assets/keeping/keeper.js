// Ties the games that the page shows to their copies on the shelf, and to the entries of the browser's history.

/** @import { Entry, KeptGame, Memo, Snapshot, Tree } from "../types.js" */
/** @import { Shelf } from "./shelf.js" */
import { isSame } from "../same.js";
import { GameCopy } from "./game-copy.js";
import { loadLink } from "./link-reading.js";
import { gameLinkOf, hasEveryMoveOf, hashOf, withoutVariations } from "./link.js";

/** @type {(game: KeptGame) => Entry} */
export const entryOfKept = ({ id, editedAt, link, tags, notes }) => ({
  hash: link,
  memo: { id, editedAt, tags, notes },
});

/** @type {(game: KeptGame, tree: Tree) => boolean} */
const hasEveryWordOf = (game, { tags, notes }) =>
  isSame(game.tags, tags) && Object.entries(notes).every(([path, note]) => isSame(game.notes[path], note));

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
   * A record that has been opened before is the same game, with its review and whatever the user has added.
   * @param {Tree} tree
   * @param {AbortSignal} signal
   */
  async recognise(tree, signal) {
    await this.#catchUp();
    const link = gameLinkOf(tree);
    const bare = withoutVariations(link);
    const same = this.shelf.games.filter((game) => withoutVariations(game.link) === bare);
    const kept = same.find((game) => hasEveryMoveOf(game.link, link) && hasEveryWordOf(game, tree));
    if (!kept) return tree;
    const { hash, memo } = entryOfKept(kept);
    const { snapshot } = await loadLink(hash, memo, signal);
    return this.#rejoin(snapshot.tree, memo);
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
  async #rejoin(tree, { id, editedAt = 0 }) {
    const copy = this.copyOf(tree);
    const link = gameLinkOf(tree);
    const kept = this.shelf.games.find((game) => (id ? game.id === id : game.link === link));
    if (!kept) {
      if (id) await copy.revisit(id, editedAt, tree);
      return tree;
    }
    const isEntryLatest = !!id && editedAt >= kept.editedAt;
    // As when Back undoes the removal of a variation: nothing is lost by going on from here.
    if (isEntryLatest || hasEveryMoveOf(link, kept.link)) {
      await copy.resume(kept);
      return isEntryLatest ? tree : { ...tree, tags: id ? tree.tags : kept.tags, notes: kept.notes };
    }
    // The game has gone on. If it lacks something of this entry's, that is kept at once, as another game.
    await copy.revisit(kept.id, editedAt, hasEveryMoveOf(kept.link, link) ? tree : undefined);
    return tree;
  }
}
