/** @import { CallOptions, LoadOptions, Row, Spawn, WithFile } from "./types.js" */
import { call, rowsOf } from "./call.js";
import { Queue } from "./queue.js";

/** The workers of an engine. */
export class Workers {
  #searches;
  /** These have a worker of their own, so that a board can be played while the engine thinks. */
  #rules;
  /** One for each table that is being read. @type {Set<Queue>} */
  #tables = new Set();
  #newTable;

  /**
   * Use `Engine.load()`.
   * @param {WebAssembly.Module} module
   * @param {Spawn} spawn
   * @param {LoadOptions} [options]
   */
  constructor(module, spawn, { hashMb = 32, ...unknown } = {}) {
    if (!spawn) throw new TypeError("an engine has to be loaded: await Engine.load()");
    for (const name in unknown) throw new TypeError(`unknown option ${name}; expected hashMb`);
    if (!Number.isInteger(hashMb) || hashMb < 1 || hashMb > 1024)
      throw new RangeError(`hashMb: expected a whole number from 1 to 1024, not ${JSON.stringify(hashMb)}`);
    this.#searches = new Queue(spawn, { module, hashMb });
    this.#rules = new Queue(spawn, { module, hashMb: 1 });
    this.#newTable = () => new Queue(spawn, { module, hashMb: 1 }, { restarts: false });
    // Vue puts no proxy around a frozen object, and private fields would not work through one.
    Object.freeze(this);
  }

  /**
   * Waits until it can search.
   * @protected
   */
  async started() {
    await this.search("legal-moves", { board: "start" });
    return this;
  }

  /**
   * Runs an operation that needs no search.
   * @protected
   * @param {string} name That of its route.
   * @param {Record<string, any>} [fields]
   * @param {CallOptions<any>} [options]
   */
  ask(name, fields, options) {
    return call(this.#rules, name, fields, options);
  }

  /**
   * Runs an operation after the searches before it.
   * @protected
   * @param {string} name That of its route.
   * @param {Record<string, any>} [fields]
   * @param {CallOptions<any>} [options]
   */
  search(name, fields, options) {
    return call(this.#searches, name, fields, options);
  }

  /**
   * The rows of `positions` as they come, for a table of any length.
   * @param {Omit<WithFile<"PositionsRequest">, "output">} fields
   * @param {CallOptions} [options]
   * @returns {AsyncGenerator<Row, void, undefined>}
   */
  async *positionRows(fields, options) {
    this.#rules.throwIfClosed();
    const queue = this.#newTable();
    this.#tables.add(queue);
    try {
      yield* rowsOf(queue, fields, options);
    } finally {
      this.#tables.delete(queue);
      queue.close();
    }
  }

  /** Frees the workers and their memory. Unfinished calls fail. */
  close() {
    for (const queue of [this.#searches, this.#rules, ...this.#tables]) queue.close();
  }
}
