// What the user is looking at, and everything that can change it.

/** @import { Abilities, Filter, Line, Mover, Players, Setup, Snapshot, Start, Suggestion, Tab, Tags, Tree } from "./types.js" */
import { isTemporary } from "./api-error.js";
import { Latest } from "./latest.js";
import { branch, endOf, loadLine, placeIn, positionAt, setupOf, upTo } from "./line.js";
import { isUntouched, moverAt, stepTarget } from "./match.js";
import { chooseMove } from "./opponents.js";
import { loadRecord } from "./record.js";
import {
  lineGoingOn,
  restarted,
  sharedTurns,
  treeOf,
  withMain,
  withPlayed,
  withSuggested,
  without,
} from "./tree.js";
import { whyNot } from "./words.js";

/** Long enough to see one's own discs turn before the opponent's do. */
const REPLY_PAUSE_MS = 550;

export class Store {
  /** @type {string[]} The squares that were clicked and are not on the board yet. */
  queued = [];
  /** Why the last click played nothing. */
  hint = "";
  /** @type {{error: Error, retry?: () => void} | null} */
  trouble = null;

  /** A move that was taken back has been made again, so the opponent repeats its answer. */
  #isRepeating = false;
  /** The request that will replace the position. Going elsewhere cancels it. */
  #change = new Latest();
  #onChange;

  /**
   * @param {Snapshot} snapshot
   * @param {Abilities} abilities
   * @param {(leavesWork?: boolean) => void} onChange Told when what was there should be kept for Back.
   */
  constructor(snapshot, abilities, onChange) {
    this.state = snapshot;
    this.abilities = abilities;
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

  /** @returns {Mover} */
  get mover() {
    if (this.editing) return "anyone";
    const mover = moverAt(this.state);
    return mover === "paused" && this.#isRepeating ? "opponent" : mover;
  }

  /** The last position of the main line on the way to the one that is shown. */
  get mainCursor() {
    const { tree, place } = this.state;
    return Math.min(place.cursor, sharedTurns(place.line, tree.main));
  }

  /** @param {-1 | 1} direction */
  stepTarget(direction) {
    return this.editing ? null : stepTarget(this.state, direction);
  }

  /** @param {number} cursor */
  goTo(cursor, line = this.state.place.line) {
    const { retrying, place } = this.state;
    // Taking a second try back is asking for a third.
    if (cursor === retrying && cursor < place.cursor) this.tryAgain(cursor);
    else this.#jump({ place: placeIn(line, cursor) });
  }

  goToMainLine(cursor = this.state.retrying ?? this.mainCursor) {
    this.#jump({ place: placeIn(this.state.tree.main, cursor) });
  }

  /** @param {number} index Of a turn of the main line. */
  tryAgain(index) {
    this.#jump({ place: placeIn(this.state.tree.main, index), retrying: index });
  }

  /** @param {string} square While an answer is awaited, it takes its turn. */
  play(square) {
    this.hint = "";
    this.queued = this.isWaiting ? [...new Set([...this.queued, square])] : [square];
    if (this.isWaiting) this.#onChange();
    else this.#show({});
  }

  /** @param {string} square One that cannot be played. */
  refuse(square) {
    this.hint = whyNot(square, this.position);
    this.#onChange();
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

  /** Ends a pause: the game is now what led to the position on the board. */
  playOn() {
    this.open(withMain(this.state.tree, upTo(this.state.place)));
  }

  /**
   * Shows a game at its end.
   * @param {Tree} tree
   * @param {Partial<Snapshot>} [settings]
   */
  open(tree, settings) {
    this.#jump({ ...settings, tree, place: endOf(tree.main) }, true);
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Tree>} load
   * @param {Partial<Snapshot>} [settings]
   */
  load(load, settings) {
    this.#request(load, (tree) => this.open(tree, settings));
  }

  /**
   * @param {Players | null} players
   * @param {Partial<Snapshot>} [settings]
   */
  newGame(players = this.state.nextPlayers, settings = {}) {
    this.load(async (signal) => treeOf(await loadLine({ board: "start" }, [], signal), { players }), {
      tab: "analysis",
      nextPlayers: players,
      ...settings,
    });
  }

  /** @param {{start?: Start, transcript?: string, tags?: Tags}} record */
  openRecord(record) {
    this.load((signal) => loadRecord(record, signal), { tab: record.transcript ? "review" : "analysis" });
  }

  /**
   * @param {Snapshot} snapshot
   * @param {boolean} [leavesWork]
   */
  restore(snapshot, leavesWork) {
    const lacksTab = snapshot.tab === "explorer" && !this.abilities.hasGames;
    this.#jump({ ...snapshot, tab: lacksTab ? "analysis" : snapshot.tab }, leavesWork);
  }

  /** @param {Players | null} nextPlayers They begin at once, unless that would change a game of the user's. */
  setNextPlayers(nextPlayers) {
    if (!isUntouched(this.state.tree)) return this.#set({ nextPlayers });
    const tree = restarted(this.state.tree, nextPlayers);
    this.#jump({ nextPlayers, tree, place: endOf(tree.main), tab: this.state.tab });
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

  /** @param {Filter} filter */
  setFilter(filter) {
    this.#set({ filter });
  }

  /**
   * @param {Error} error
   * @param {() => void} [retry] Offered only if it could help.
   */
  report(error, retry) {
    this.trouble = { error, retry: isTemporary(error) ? retry : undefined };
    this.#onChange();
  }

  /** The opponent's turn may have failed too, before the trouble that is shown. */
  clearTrouble() {
    this.trouble = null;
    if (this.mover === "opponent" && !this.isWaiting) this.#letOpponentMove();
    this.#onChange();
  }

  /**
   * @param {Partial<Snapshot>} changes
   * @param {boolean} [leavesWork]
   */
  #set(changes, leavesWork) {
    this.state = { ...this.state, ...changes };
    this.hint = "";
    this.#onChange(leavesWork);
  }

  /**
   * Goes to a place other than by a move.
   * @param {Partial<Snapshot>} changes
   * @param {boolean} [leavesWork]
   */
  #jump(changes, leavesWork) {
    this.queued = [];
    this.#isRepeating = false;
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
    if (this.mover === "opponent") this.#letOpponentMove();
    else if (this.queued.length > 0) this.#playQueued();
  }

  #playQueued() {
    const { tree, place } = this.state;
    const [square] = this.queued;
    if (!this.position.legal_moves.some(({ move }) => move === square)) {
      this.queued = [];
      return this.refuse(square);
    }
    const isInGame = this.mover === "user";
    const recorded = tree.main.turns[place.cursor]?.move === square ? tree.main : undefined;
    const known = isInGame ? recorded : lineGoingOn(tree, place, square);
    /** @param {Line} line */
    const arrive = (line) => {
      this.queued.shift();
      this.#isRepeating = isInGame && line === recorded;
      if (isInGame) this.#goOnWith(line);
      else this.#show({ tree: withPlayed(tree, line, place.cursor), place: placeIn(line, place.cursor + 1) });
    };
    if (known) arrive(known);
    else this.#request((signal) => branch(place, [square], signal), arrive);
  }

  #letOpponentMove() {
    const { tree, place } = this.state;
    const opponent = tree.players?.opponent;
    if (!opponent) return;
    /** @param {AbortSignal} signal */
    const reply = async (signal) => {
      if (place.cursor < tree.main.turns.length) return tree.main;
      const move = await chooseMove(opponent, positionAt(place), this.abilities.maxTimeMs, signal);
      return branch(place, [move], signal);
    };
    const pause = () => new Promise((resolve) => setTimeout(resolve, REPLY_PAUSE_MS));
    this.#request(
      (signal) => Promise.all([reply(signal), pause()]),
      ([line]) => this.#goOnWith(line),
    );
  }

  /** @param {Line} line Becomes the game. It has the next move of the user or the opponent. */
  #goOnWith(line) {
    const { tree: before, place } = this.state;
    const tree = line === before.main ? before : withMain(before, line);
    this.#show({ tree, place: placeIn(tree.main, place.cursor + 1) });
  }

  /**
   * @template Loaded
   * @param {(signal: AbortSignal) => Promise<Loaded>} load
   * @param {(loaded: Loaded) => void} onLoaded
   */
  #request(load, onLoaded) {
    this.#change.run(load, onLoaded, (error) => this.report(error, () => this.#request(load, onLoaded)));
    this.#onChange();
  }
}
