// Made from openapi.yaml by `python bindings/generate`.

/** @import { ByOutput, CallOptions, Only, Row, Schemas, WithFile } from "./types.js" */
import { Workers } from "./workers.js";

/** Each method takes the fields of its route and gives its reply, or fails with a `Problem`. */
export class Operations extends Workers {
  /**
   * List the legal moves.
   * @param {Schemas["PositionRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["State"]>}
   */
  legalMoves(fields, options) {
    return this.ask("legal-moves", fields, options);
  }

  /**
   * Play one move or several.
   * @param {Schemas["PlayRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["PlayReply"]>}
   */
  play(fields, options) {
    return this.ask("play", fields, options);
  }

  /**
   * Run a command script.
   * @param {Schemas["ScriptRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["ScriptReply"]>}
   */
  script(fields, options) {
    return this.ask("script", fields, options);
  }

  /**
   * Play a position to the end.
   * @param {Schemas["SolveRequest"]} fields
   * @param {CallOptions<Schemas["SolveReply"]>} [options]
   * @returns {Promise<Schemas["SolveReply"]>}
   */
  solve(fields, options) {
    return this.search("solve", fields, options);
  }

  /**
   * Score every move.
   * @param {Schemas["AnalyzeRequest"]} fields
   * @param {CallOptions<Schemas["AnalyzeReply"]>} [options]
   * @returns {Promise<Schemas["AnalyzeReply"]>}
   */
  analyze(fields, options) {
    return this.search("analyze", fields, options);
  }

  /**
   * Choose the engine's move.
   * @param {Schemas["MoveRequest"]} fields
   * @param {CallOptions<Schemas["MoveReply"]>} [options]
   * @returns {Promise<Schemas["MoveReply"]>}
   */
  move(fields, options) {
    return this.search("move", fields, options);
  }

  /**
   * Prove who wins.
   * @param {Schemas["OutcomeRequest"]} fields
   * @param {CallOptions<Schemas["OutcomeReply"]>} [options]
   * @returns {Promise<Schemas["OutcomeReply"]>}
   */
  outcome(fields, options) {
    return this.search("outcome", fields, options);
  }

  /**
   * Make a random level opening.
   * @param {Schemas["OpeningRequest"]} [fields]
   * @param {CallOptions<Schemas["OpeningReply"]>} [options]
   * @returns {Promise<Schemas["OpeningReply"]>}
   */
  opening(fields, options) {
    return this.search("opening", fields, options);
  }

  /**
   * Say how good a move is, and why.
   * @param {Schemas["ExplainRequest"]} fields
   * @param {CallOptions<Schemas["TurnReview"]>} [options]
   * @returns {Promise<Schemas["TurnReview"]>}
   */
  explain(fields, options) {
    return this.search("explain", fields, options);
  }

  /**
   * Set an endgame puzzle.
   * @param {Schemas["PuzzleRequest"]} [fields]
   * @param {CallOptions<Schemas["PuzzleReply"]>} [options]
   * @returns {Promise<Schemas["PuzzleReply"]>}
   */
  puzzle(fields, options) {
    return this.search("puzzle", fields, options);
  }

  /**
   * Replay a file of game records.
   * @template {WithFile<"ReplayRequest">} Fields
   * @param {Only<Fields, WithFile<"ReplayRequest">>} fields
   * @param {CallOptions} [options]
   * @returns {Promise<ByOutput<Fields, Schemas["ReplayReply"]>>}
   */
  replay(fields, options) {
    return this.ask("replay", fields, options);
  }

  /**
   * List the games of a file.
   * @template {WithFile<"GamesRequest">} Fields
   * @param {Only<Fields, WithFile<"GamesRequest">>} fields
   * @param {CallOptions} [options]
   * @returns {Promise<ByOutput<Fields, Schemas["GamesReply"]>>}
   */
  games(fields, options) {
    return this.ask("games", fields, options);
  }

  /**
   * Review one game.
   * @template {WithFile<"ReviewRequest">} Fields
   * @param {Only<Fields, WithFile<"ReviewRequest">>} fields
   * @param {CallOptions<Schemas["ReviewReply"]>} [options]
   * @returns {Promise<ByOutput<Fields, Schemas["ReviewReply"]>>}
   */
  review(fields, options) {
    return this.search("review", fields, options);
  }

  /**
   * Make a table of every turn.
   * @template {WithFile<"PositionsRequest">} Fields
   * @param {Only<Fields, WithFile<"PositionsRequest">>} fields
   * @param {CallOptions} [options]
   * @returns {Promise<ByOutput<Fields, Row[]>>}
   */
  positions(fields, options) {
    return this.ask("positions", fields, options);
  }

  /**
   * Name the opening, and count the games.
   * @param {Schemas["ExplorerRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<Schemas["ExplorerReply"]>}
   */
  explorer(fields, options) {
    return this.ask("explorer", fields, options);
  }

  /**
   * Draw a position.
   * @param {Schemas["PictureRequest"]} fields
   * @param {CallOptions} [options]
   * @returns {Promise<string>}
   */
  boardSvg(fields, options) {
    return this.ask("board.svg", fields, options);
  }
}
