// What the user is looking at, and everything that can change it.

/** @import { Info, Line, Opponent, Place, Player, Setup, Snapshot, Start, Suggestion, Tab, Tags } from "./types.js" */
import { ApiError } from "./api.js";
import { Latest } from "./latest.js";
import { branch, loadLine, placeIn, positionAt, setupOf, splitTranscript } from "./line.js";
import { chooseMove } from "./opponents.js";
import { lineGoingOn, sharedTurns, treeOf, withMain, withPlayed, withSuggested, without } from "./tree.js";

/** Long enough to see one's own discs turn before the opponent's do. */
const REPLY_PAUSE_MS = 550;

export class Store {
  /** @type {string[]} The squares that were clicked and are not on the board yet. */
  queued = [];
  /** @type {{error: Error, retry?: () => void} | null} */
  trouble = null;

  /**
   * In the middle of a line the opponent waits, unless it has just been given a move to answer.
   * @type {"as before" | "afresh" | null}
   */
  #reply = null;
  /** The request that will replace the position. Going elsewhere cancels it. */
  #change = new Latest();
  #onChange;

  /**
   * @param {Snapshot} snapshot
   * @param {Info} server
   * @param {(leavesWork?: boolean) => void} onChange Told when what was there should be kept for Back.
   */
  constructor(snapshot, server, onChange) {
    this.state = snapshot;
    this.server = server;
    this.#onChange = onChange;
  }

  get position() {
    return positionAt(this.state.place);
  }

  /** The position that is on the board to be edited. */
  get editing() {
    return this.state.tab === "setup" ? (this.state.draft ?? setupOf(this.position)) : null;
  }

  get isWaiting() {
    return this.#change.isRunning;
  }

  /** Whether the user is looking for a better move, and so must not be shown it. */
  get isGuessing() {
    return this.state.retrying === this.state.place.cursor && !this.editing;
  }

  get isOpponentsTurn() {
    const { line, cursor } = this.state.place;
    const isDue = cursor === line.turns.length || this.#reply !== null;
    return isDue && !this.editing && !this.#isUsersPosition(cursor);
  }

  /** The last position of the main line on the way to the one that is shown. */
  get mainCursor() {
    const { tree, place } = this.state;
    return Math.min(place.cursor, sharedTurns(place.line, tree.main));
  }

  /**
   * Where undo (-1) or redo (1) leads: the nearest position in which the user has a choice.
   * @param {-1 | 1} direction
   */
  stepTarget(direction) {
    const { line, cursor } = this.state.place;
    if (this.editing) return null;
    for (let target = cursor + direction; line.positions[target]; target += direction) {
      if (this.#isUsersPosition(target) || target === line.turns.length) return target;
    }
    return null;
  }

  /** @param {number} cursor */
  goTo(cursor, line = this.state.place.line) {
    const { retrying, place } = this.state;
    // Taking a second try back is asking for a third.
    if (cursor === retrying && cursor < place.cursor) this.tryAgain(cursor);
    else this.#jump({ place: placeIn(line, cursor) });
  }

  goToMainLine(cursor = this.mainCursor) {
    this.goTo(cursor, this.state.tree.main);
  }

  /** @param {number} index Of a turn of the main line. */
  tryAgain(index) {
    this.#jump({ place: placeIn(this.state.tree.main, index), retrying: index });
  }

  /** @param {string} square While an answer is awaited, it takes its turn. */
  play(square) {
    if (this.isWaiting) {
      this.queued = [...new Set([...this.queued, square])];
      this.#onChange();
    } else {
      this.queued = [square];
      this.#show({});
    }
  }

  /**
   * @param {Suggestion} suggestion
   * @param {string[]} moves From the position that is shown.
   * @param {number} index The last of them to show as played.
   */
  follow(suggestion, moves, index) {
    const { place } = this.state;
    this.#request(
      (signal) => branch(place, moves, signal),
      (loaded) => {
        const [tree, line] = withSuggested(this.state.tree, { ...loaded, suggestion });
        this.#jump({ tree, place: placeIn(line, place.cursor + index + 1) });
      },
    );
  }

  makeVariationMain() {
    const tree = withMain(this.state.tree, this.state.place.line);
    this.#jump({ tree, place: { ...this.state.place, line: tree.main } }, true);
  }

  removeVariation() {
    const { tree, place } = this.state;
    this.#jump({ tree: without(tree, place.line), place: placeIn(tree.main, this.mainCursor) }, true);
  }

  /**
   * @param {Start} start
   * @param {Partial<Snapshot>} [settings]
   */
  begin(start, settings) {
    this.#load(start, "", {}, { tab: "analysis", ...settings });
  }

  /** @param {{start?: Start, transcript: string, tags: Tags}} record */
  openRecord({ start = { board: "start" }, transcript, tags }) {
    this.#load(start, transcript, tags, { tab: transcript ? "review" : "analysis", opponent: null });
  }

  /**
   * @param {Snapshot} snapshot
   * @param {boolean} [leavesWork]
   */
  restore(snapshot, leavesWork) {
    this.#jump(
      {
        ...snapshot,
        tab: snapshot.tab === "explorer" && !this.server.archive.games ? "analysis" : snapshot.tab,
      },
      leavesWork,
    );
  }

  /**
   * An opponent plays on from the position on the board.
   * @param {Opponent | null} opponent
   * @param {Player} ownSide
   */
  setOpponent(opponent, ownSide) {
    this.queued = [];
    this.#reply = "afresh";
    this.#show({ opponent, ownSide, retrying: null });
  }

  /** @param {Tab} tab */
  setTab(tab) {
    if (tab !== "setup" && !this.editing) return this.#set({ tab });
    this.queued = [];
    this.#show({ tab });
  }

  /**
   * @param {Partial<Setup> | null} edit Null discards the draft.
   * @param {boolean} [leavesWork]
   */
  editDraft(edit, leavesWork) {
    const { editing } = this;
    if (editing) this.#set({ draft: edit && { ...editing, ...edit } }, leavesWork);
  }

  /** @param {boolean} showScores */
  setShowScores(showScores) {
    this.#set({ showScores });
  }

  /**
   * @param {Error} error
   * @param {() => void} [retry] Offered only if it could help.
   */
  report(error, retry) {
    this.trouble = { error, retry: error instanceof ApiError && error.isTemporary ? retry : undefined };
    this.#onChange();
  }

  /** The opponent's turn may have failed too, before the trouble that is shown. */
  clearTrouble() {
    this.trouble = null;
    if (this.isOpponentsTurn && !this.isWaiting) this.#letOpponentMove();
    this.#onChange();
  }

  /** @param {number} cursor */
  #isUsersPosition(cursor) {
    const { place, opponent, ownSide, retrying } = this.state;
    const { status, to_move } = place.line.positions[cursor];
    if (status !== "playing") return status === "game_over";
    return !opponent || to_move === ownSide || place.line.suggestion !== undefined || cursor === retrying;
  }

  /**
   * @param {Start} start
   * @param {string} transcript
   * @param {Tags} tags
   * @param {Partial<Snapshot>} settings
   */
  #load(start, transcript, tags, settings) {
    this.#request(
      (signal) => loadLine(start, splitTranscript(transcript), signal),
      (line) =>
        this.#jump(
          { ...settings, tree: treeOf(line, tags), place: { line, cursor: line.turns.length } },
          true,
        ),
    );
  }

  /**
   * @param {Partial<Snapshot>} changes
   * @param {boolean} [leavesWork]
   */
  #set(changes, leavesWork) {
    this.state = { ...this.state, ...changes };
    this.#onChange(leavesWork);
  }

  /**
   * Goes to a place other than by a move.
   * @param {Partial<Snapshot>} changes
   * @param {boolean} [leavesWork]
   */
  #jump(changes, leavesWork) {
    this.queued = [];
    this.#reply = null;
    this.#show({ retrying: null, tab: this.editing ? "analysis" : this.state.tab, ...changes }, leavesWork);
  }

  /**
   * Drops whatever was under way, and lets the opponent or the next click go on from here.
   * @param {Partial<Snapshot>} changes
   * @param {boolean} [leavesWork]
   */
  #show(changes, leavesWork) {
    this.#change.cancel();
    this.trouble = null;
    this.#set(changes, leavesWork);
    if (this.isOpponentsTurn) this.#letOpponentMove();
    else if (this.queued.length > 0) this.#playQueued();
  }

  #playQueued() {
    const { tree, place } = this.state;
    const [square] = this.queued;
    if (!this.position.legal_moves.some(({ move }) => move === square)) {
      const dropped = this.queued.splice(0).join(", ");
      return this.report(new Error(`not played: ${dropped}, since ${square} is not a legal move here`));
    }
    /** @param {Line} line */
    const arrive = (line) => {
      this.queued.shift();
      this.#reply = "as before";
      this.#stepAlong(line, place);
    };
    const known = lineGoingOn(tree, place, square);
    if (known) arrive(known);
    else this.#request((signal) => branch(place, [square], signal), arrive);
  }

  #letOpponentMove() {
    const { tree, place, opponent } = this.state;
    const recorded = this.#reply === "as before" ? place.line.turns[place.cursor]?.move : undefined;
    if (!opponent) return;
    this.#request(
      async (signal) => {
        const choice =
          recorded ?? chooseMove(opponent, positionAt(place), this.server.limits.max_time_ms, signal);
        const [move] = await Promise.all([
          choice,
          new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS)),
        ]);
        return lineGoingOn(tree, place, move) ?? branch(place, [move], signal);
      },
      (line) => this.#stepAlong(line, place),
    );
  }

  /**
   * @param {Line} line
   * @param {Place} from
   */
  #stepAlong(line, { cursor }) {
    this.#show({ tree: withPlayed(this.state.tree, line, cursor), place: placeIn(line, cursor + 1) });
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Line>} load
   * @param {(line: Line) => void} onLoaded
   */
  #request(load, onLoaded) {
    this.#change.run(load, onLoaded, (error) => this.report(error, () => this.#request(load, onLoaded)));
    this.#onChange();
  }
}
