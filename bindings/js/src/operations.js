/** @import { ByOutput, CallOptions, LoadOptions, Schemas, Spawn, WithFile } from "./types.js" */
import { call } from "./call.js";
import { Queue } from "./queue.js";

/** Each method takes the fields of its route and gives its reply, or fails with a `Problem`. */
export class Operations {
  #searches;
  /** These have a worker of their own, so that a board can be played while the engine thinks. */
  #rules;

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
    // Vue puts no proxy around a frozen object, and private fields would not work through one.
    Object.freeze(this);
  }

  /**
   * Waits until it can search.
   * @protected
   */
  async started() {
    await call(this.#searches, "legal-moves", { board: "start" });
    return this;
  }

  /**
   * The state of a position, with its legal moves.
   * @param {Schemas["PositionRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["State"]>}
   */
  legalMoves(fields, options) {
    return call(this.#rules, "legal-moves", fields, options);
  }

  /**
   * The position after some moves.
   * @param {Schemas["PlayRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["PlayReply"]>}
   */
  play(fields, options) {
    return call(this.#rules, "play", fields, options);
  }

  /**
   * The output of a script of commands.
   * @param {Schemas["ScriptRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["ScriptReply"]>}
   */
  script(fields, options) {
    return call(this.#rules, "script", fields, options);
  }

  /**
   * The games of a file or a text, also in another format.
   * @template {WithFile<"ReplayRequest">} Fields
   * @param {Fields} fields
   * @param {CallOptions} [options]
   * @returns {Promise<ByOutput<Fields, Schemas["ReplayReply"]>>}
   */
  replay(fields, options) {
    return call(this.#rules, "replay", fields, options);
  }

  /**
   * A row for each turn of some games, and one for each game that is bad.
   * @template {WithFile<"PositionsRequest">} Fields
   * @param {Fields} fields
   * @param {CallOptions} [options]
   * @returns {Promise<ByOutput<Fields, (Schemas["PositionRow"] | ({game: number} & Schemas["FailedGame"]))[]>>}
   */
  positions(fields, options) {
    return call(this.#rules, "positions", fields, options);
  }

  /**
   * The name of the opening, and the book's scores.
   * @param {Schemas["ExplorerRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["ExplorerReply"]>}
   */
  explorer(fields, options) {
    return call(this.#rules, "explorer", fields, options);
  }

  /**
   * A picture of a position.
   * @param {Schemas["PictureRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<string>}
   */
  boardSvg(fields, options) {
    return call(this.#rules, "board.svg", fields, options);
  }

  /**
   * The engine's move, at a level from 1 to 10.
   * @param {Schemas["MoveRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["MoveReply"]>}
   */
  move(fields, options) {
    return call(this.#searches, "move", fields, options);
  }

  /**
   * Every move's score.
   * @param {Schemas["AnalyzeRequest"]} fields
   * @param {CallOptions<Schemas["AnalyzeReply"]>} [options]
   * @returns {Promise<Schemas["AnalyzeReply"]>}
   */
  analyze(fields, options) {
    return call(this.#searches, "analyze", fields, options);
  }

  /**
   * Who wins with perfect play.
   * @param {Schemas["OutcomeRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["OutcomeReply"]>}
   */
  outcome(fields, options) {
    return call(this.#searches, "outcome", fields, options);
  }

  /**
   * The game played out: greedily, unless `policy` is `perfect`.
   * @param {Schemas["SolveRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["SolveReply"]>}
   */
  solve(fields, options) {
    return call(this.#searches, "solve", fields, options);
  }

  /**
   * What each move of a game lost.
   * @template {WithFile<"ReviewRequest">} Fields
   * @param {Fields} fields
   * @param {CallOptions<Schemas["ReviewReply"]>} [options]
   * @returns {Promise<ByOutput<Fields, Schemas["ReviewReply"]>>}
   */
  review(fields, options) {
    return call(this.#searches, "review", fields, options);
  }

  /**
   * Random moves that leave the game level.
   * @param {Schemas["OpeningRequest"]} [fields]
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["OpeningReply"]>}
   */
  opening(fields, options) {
    return call(this.#searches, "opening", fields, options);
  }

  /** Frees the workers and their memory. Unfinished calls fail. */
  close() {
    this.#searches.close();
    this.#rules.close();
  }
}
