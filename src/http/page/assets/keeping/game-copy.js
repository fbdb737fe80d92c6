// One game's copy on the shelf, and what the engine has said of that game.

/** @import { Answer, KeptGame, Memory, Replies, Tree } from "../types.js" */
/** @import { Shelf } from "./shelf.js" */
import { transcriptOf } from "../game/line.js";
import { isWorthKeeping } from "../game/match.js";
import { summaryOfTree } from "../game/summary.js";
import { isSame } from "../same.js";
import { gameLinkOf } from "./link.js";

/** Beside the review of the game itself, so many of the latest answers are kept. Reviews are the large ones. */
const MOST_REVIEWS = 3;
const MOST_OTHERS = 60;

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @typedef {Pick<KeptGame, "link" | "tags" | "notes">} Content */

/** @type {(game: KeptGame) => Content} */
const contentOfKept = ({ link, tags, notes }) => ({ link, tags, notes });

/** @type {(tree: Tree) => Content} */
const contentOfTree = (tree) => ({ link: gameLinkOf(tree), tags: tree.tags, notes: tree.notes });

/** @implements {Memory} */
export class GameCopy {
  /** @type {string | undefined} Set once the game is worth keeping. */
  id;
  /** @type {number | undefined} */
  editedAt;

  /** @type {number | undefined} The `editedAt` of the only copy that may be written over. */
  #replaces;
  /** @type {Content | undefined} What needs no writing. */
  #content;
  /** @type {Tree | undefined} */
  #tree;
  /** @type {Answer[]} The latest first. */
  #answers = [];
  /** @type {Promise<unknown>} */
  #writing = Promise.resolve();
  #shelf;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /**
   * Goes on from a game that is on the shelf.
   * @param {KeptGame} game
   */
  async resume(game) {
    this.id = game.id;
    this.editedAt = game.editedAt;
    this.#replaces = game.editedAt;
    this.#content = contentOfKept(game);
    this.#answers = await this.#shelf.answersOf(game.id);
  }

  /**
   * Shows a game that has since been deleted, or has gone on elsewhere. If it is changed, it is kept as another.
   * @param {string} id
   * @param {number} editedAt
   * @param {Tree} [unchanged] What needs no keeping.
   */
  async revisit(id, editedAt, unchanged) {
    this.id = id;
    this.editedAt = editedAt;
    this.#content = unchanged && contentOfTree(unchanged);
    this.#answers = await this.#shelf.answersOf(id);
  }

  /** @param {Tree} tree */
  update(tree) {
    if (tree === this.#tree) return;
    this.#tree = tree;
    const content = contentOfTree(tree);
    if (isSame(content, this.#content) || !(this.id || isWorthKeeping(tree))) return;
    this.#content = content;
    this.id ??= newId();
    const editedAt = Math.max(Date.now(), (this.editedAt ?? 0) + 1);
    this.editedAt = editedAt;
    this.#inTurn(() => this.#write(tree, editedAt));
  }

  /** For when there may be room again. */
  retry() {
    const tree = this.#tree;
    const { editedAt } = this;
    if (tree && editedAt && this.#shelf.trouble) this.#inTurn(() => this.#write(tree, editedAt));
  }

  /**
   * @template {keyof Replies} Route
   * @param {Route} route
   * @param {object} question
   */
  recall(route, question) {
    const found = this.#answers.find((answer) => isAnswerTo(answer, route, question));
    return /** @type {Answer<Route> | undefined} */ (found);
  }

  /** @param {Answer} answer */
  add(answer) {
    const earlier = this.#answers.filter((other) => !isAnswerTo(other, answer.call.route, answer.question));
    const all = [answer, ...earlier];
    const game = this.#tree && transcriptOf(this.#tree.main);
    const reviews = all.filter(({ call }) => call.route === "review");
    const others = all.filter(({ call }) => call.route !== "review");
    this.#answers = [
      ...reviews.filter(({ question }, index) => index < MOST_REVIEWS || question.moves === game),
      ...others.slice(0, MOST_OTHERS),
    ];
    this.#inTurn(() => this.#writeAnswers());
  }

  /** Waits until all that has changed is on the shelf. */
  settled() {
    return this.#writing;
  }

  /** @param {() => Promise<unknown>} write */
  #inTurn(write) {
    this.#writing = this.#writing.then(write);
  }

  /**
   * @param {Tree} tree
   * @param {number} editedAt
   * @returns {Promise<void>}
   */
  async #write(tree, editedAt) {
    if (!this.id || !this.#content || editedAt !== this.editedAt) return;
    const summary = summaryOfTree(tree, new Date(editedAt));
    const game = { id: this.id, editedAt, ...this.#content, summary };
    const outcome = await this.#shelf.keep(game, this.#replaces);
    if (outcome === "taken") {
      // The game has gone on in another tab, or at a later entry of the history. Both ways are kept.
      this.id = newId();
      this.#replaces = undefined;
      return this.#write(tree, editedAt);
    }
    if (!outcome) return;
    this.#replaces = editedAt;
    if (outcome === "added") await this.#writeAnswers();
  }

  async #writeAnswers() {
    if (this.id && this.#answers.length > 0) await this.#shelf.keepAnswers(this.id, this.#answers);
  }
}

/** @type {(answer: Answer, route: string, question: object) => boolean} */
const isAnswerTo = (answer, route, question) =>
  answer.call.route === route && isSame(answer.question, question);
