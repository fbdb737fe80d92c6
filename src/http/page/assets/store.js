// What the user is looking at, and everything that can change it.

/** @import { Game, GameRecord, LineKind, Lines, Place, Player, Setup, Start, Tab } from "./types.js" */
/** @import { Opponent } from "./opponents.js" */
import { ApiError } from "./api.js";
import { branch, loadGame, positionAt, setupOf, skipPass, splitTranscript, upTo } from "./game.js";
import { Latest } from "./latest.js";
import { chooseMove } from "./opponents.js";

/** Long enough to see one's own discs turn before the opponent's do. */
const REPLY_PAUSE_MS = 550;

export class Store {
  /** @type {Place | null} The game that was left for a variation. */
  home = null;
  /** @type {{kind: LineKind, lines: Lines} | null} Set while the variation is a suggested line. */
  followed = null;
  /** @type {Opponent | null} */
  opponent = null;
  /** @type {Player} */
  ownSide = "black";
  /** @type {Tab} */
  tab = "analysis";
  /** @type {Setup | null} The position being set up by hand. */
  draft = null;
  /** @type {{error: Error, retry?: () => void} | null} */
  trouble = null;
  showScores = true;

  /** The request that will replace the position. Any other change of position cancels it. */
  #change = new Latest();
  #onChange;

  /**
   * @param {Place} place
   * @param {number} maxTimeMs
   * @param {() => void} onChange
   */
  constructor(place, maxTimeMs, onChange) {
    this.place = place;
    this.maxTimeMs = maxTimeMs;
    this.#onChange = onChange;
  }

  get position() {
    return positionAt(this.place);
  }

  get mainGame() {
    return (this.home ?? this.place).game;
  }

  /** The opponent stays out of variations, and out of moves that have been played already. */
  get isOpponentsTurn() {
    const { game, cursor } = this.place;
    return cursor === game.turns.length && !this.draft && !this.#isUsersPosition(cursor);
  }

  /**
   * Where undo (-1) or redo (1) leads: the nearest position in which the user has a choice.
   * @param {-1 | 1} direction
   */
  stepTarget(direction) {
    const { game, cursor } = this.place;
    if (this.draft) return null;
    for (let target = cursor + direction; game.positions[target]; target += direction) {
      if (this.#isUsersPosition(target) || target === game.turns.length) return target;
    }
    return null;
  }

  /** @param {number} cursor */
  goTo(cursor) {
    this.#show(this.place.game, cursor);
  }

  /** @param {number | undefined} cursor */
  goToMainGame(cursor = this.home?.cursor) {
    const game = this.mainGame;
    this.home = this.followed = null;
    this.#show(game, cursor ?? this.place.cursor);
  }

  /** @param {string} move */
  play(move) {
    const from = this.place;
    const next = from.game.turns[from.cursor];
    // Against an opponent an earlier move is a take-back. Otherwise the game is worth keeping.
    const isTakeBack = this.opponent !== null && !this.home;
    if (next?.move === move && !isTakeBack) return this.goTo(from.cursor + 1);
    this.#request(
      (signal) => branch(from, [move], signal),
      (game) => {
        if (next && !isTakeBack) this.home ??= from;
        this.followed = null;
        this.#show(game, from.cursor + 1);
      },
    );
  }

  /**
   * @param {LineKind} kind
   * @param {Lines} lines
   * @param {number} index The last of the line's moves to show as played.
   */
  follow(kind, lines, index) {
    const moves = kind === "best" ? lines.best?.line : lines.greedy?.played.map(({ move }) => move);
    this.#request(
      (signal) => branch(lines.from, moves ?? [], signal),
      (game) => {
        this.home ??= lines.from;
        this.followed = { kind, lines };
        this.#show(game, lines.from.cursor + index + 1);
      },
    );
  }

  /** @param {Start} start */
  begin(start) {
    this.#request(
      (signal) => loadGame(start, [], signal),
      (game) => {
        this.tab = "analysis";
        this.#replaceGame(game, 0);
      },
    );
  }

  /** @param {GameRecord} record */
  openRecord({ start, transcript, tags }) {
    this.#request(
      (signal) => loadGame(start, splitTranscript(transcript), signal),
      (game) => {
        this.opponent = null;
        this.tab = transcript ? "review" : "analysis";
        this.#replaceGame({ ...game, tags }, game.turns.length);
      },
    );
  }

  /**
   * An opponent plays on from the position on the board, even if that is in a variation.
   * @param {Opponent | null} opponent
   * @param {Player} ownSide
   */
  setOpponent(opponent, ownSide) {
    const { game, cursor } = this.place;
    this.restore({ game: opponent ? upTo(this.place) : game, cursor }, opponent, ownSide);
  }

  /**
   * @param {Place} place
   * @param {Opponent | null} opponent
   * @param {Player} ownSide
   */
  restore(place, opponent, ownSide) {
    this.opponent = opponent;
    this.ownSide = ownSide;
    this.#replaceGame(place.game, place.cursor);
  }

  /** @param {Tab} tab */
  setTab(tab) {
    const wasEditing = this.draft !== null;
    this.tab = tab;
    this.draft = tab === "setup" ? (this.draft ?? setupOf(this.position)) : null;
    if (wasEditing || this.draft) this.#restart();
    this.#onChange();
  }

  /** @param {Partial<Setup>} edit */
  editDraft(edit) {
    this.draft &&= { ...this.draft, ...edit };
    this.#onChange();
  }

  /** @param {boolean} showScores */
  setShowScores(showScores) {
    this.showScores = showScores;
    this.#onChange();
  }

  /**
   * @param {Error} error
   * @param {() => void} [retry] Offered only if it could help.
   */
  report(error, retry) {
    this.trouble = { error, retry: error instanceof ApiError && error.isTemporary ? retry : undefined };
    this.#onChange();
  }

  clearTrouble() {
    this.trouble = null;
    this.#onChange();
  }

  /** @param {number} cursor */
  #isUsersPosition(cursor) {
    const { status, to_move } = this.place.game.positions[cursor];
    if (status !== "playing") return status === "game_over";
    return !this.opponent || this.home !== null || to_move === this.ownSide;
  }

  /**
   * @param {Game} game
   * @param {number} cursor
   */
  #replaceGame(game, cursor) {
    this.home = this.followed = null;
    this.#show(game, cursor);
  }

  /**
   * @param {Game} game
   * @param {number} cursor
   */
  #show(game, cursor) {
    this.place = { game, cursor: skipPass(game, cursor) };
    this.draft = null;
    if (this.tab === "setup") this.tab = "analysis";
    this.#restart();
    this.#onChange();
  }

  /** Drops whatever was under way for the old position, and lets the opponent answer the new one. */
  #restart() {
    this.#change.cancel();
    this.trouble = null;
    const { opponent, place } = this;
    if (!opponent || !this.isOpponentsTurn) return;
    this.#request(
      async (signal) => {
        const pause = new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS));
        const [move] = await Promise.all([
          chooseMove(opponent, positionAt(place), this.maxTimeMs, signal),
          pause,
        ]);
        return branch(place, [move], signal);
      },
      (game) => this.#show(game, place.cursor + 1),
    );
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Game>} load
   * @param {(game: Game) => void} onLoaded
   */
  #request(load, onLoaded) {
    this.#change.run(load, onLoaded, (error) => this.report(error, () => this.#request(load, onLoaded)));
  }
}
