// What the user is looking at, and everything that can change it.

/** @import { Abilities, Filter, Line, Mover, Players, Setup, Snapshot, Suggestion, Tab, Tree } from "./types.js" */
/** @import { Follower } from "./game/follower.js" */
import { isTemporary } from "./api-error.js";
import { commented } from "./game/edits.js";
import { endOf, placeIn, positionAt, setupOf } from "./game/line.js";
import { isBarePosition, isUntouched, moverAt } from "./game/match.js";
import { arrived, isGuessing, stepTarget, toCursor } from "./game/navigation.js";
import { chooseMove } from "./game/opponents.js";
import { branch } from "./game/playing.js";
import { lineGoingOn, restarted, withMain, withPlayed, withSuggested } from "./game/tree.js";
import { Latest, pause } from "./latest.js";
import { whyNot } from "./words.js";

/** Long enough to see one move's discs turn before the next one's do. */
const REPLY_PAUSE_MS = 550;
const REFUTATION_PAUSE_MS = 800;

export class Store {
  /** @type {string[]} The squares that were clicked and are not on the board yet. */
  queued = [];
  /** Why the last click played nothing. */
  hint = "";
  /** @type {{error: Error, retry?: () => void} | null} */
  trouble = null;

  /** The request that will replace the position. Going elsewhere cancels it. */
  #change = new Latest();
  #onChange;

  /**
   * @param {Snapshot} snapshot
   * @param {Abilities} abilities
   * @param {Follower} follower
   * @param {(leavesWork?: boolean) => void} onChange Told when what was there should be kept for Back.
   */
  constructor(snapshot, abilities, follower, onChange) {
    this.state = snapshot;
    this.abilities = abilities;
    this.follower = follower;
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

  get isGuessing() {
    return isGuessing(this.state) && !this.editing;
  }

  /** @returns {Mover} */
  get mover() {
    return this.editing ? "anyone" : moverAt(this.state);
  }

  /** @param {-1 | 1} direction */
  stepTarget(direction) {
    return this.editing ? null : stepTarget(this.state, direction);
  }

  /**
   * Goes to a place other than by a move. That ends a second try or a refutation, unless the changes keep it.
   * @param {Partial<Snapshot>} changes
   * @param {boolean} [leavesWork]
   */
  jump(changes, leavesWork) {
    this.queued = [];
    const tab = this.editing ? "analysis" : this.state.tab;
    this.#show({ retrying: null, refuting: null, isRepeating: false, tab, ...changes }, leavesWork);
  }

  /** @param {number} cursor In the line on the board. */
  goTo(cursor) {
    this.jump(toCursor(this.state, cursor));
  }

  /** @param {string} square While an answer is awaited, it takes its turn. */
  play(square) {
    this.hint = "";
    const takesItsTurn = this.isWaiting && this.state.refuting === null;
    this.queued = takesItsTurn ? [...new Set([...this.queued, square])] : [square];
    if (takesItsTurn) this.#onChange();
    else this.#show({});
  }

  /** A move that is still on its way is the last one, and so is all that goes. */
  undo() {
    const target = this.stepTarget(-1);
    if (this.queued.length === 0) return void (target === null || this.goTo(target));
    this.queued.pop();
    if (this.queued.length > 0 || this.mover === "opponent") this.#onChange();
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
        this.jump({ tree, place: placeIn(line, place.cursor + index + 1) });
      },
    );
  }

  /**
   * Plays a bad move and its refutation, a turn at a time.
   * @param {number} index Where the move is made, in the line on the board.
   * @param {string[]} moves
   * @param {number} turns After how many to stop.
   */
  refute(index, moves, turns) {
    const { place, retrying } = this.state;
    this.#request(
      (signal) => branch({ line: place.line, cursor: index }, moves, signal),
      (loaded) => {
        const [tree, line] = withSuggested(this.state.tree, { ...loaded, suggestion: "refutation" });
        this.jump({ tree, place: placeIn(line, index + 1), retrying, refuting: index });
        this.#stepOnTo(Math.min(index + turns, line.turns.length));
      },
    );
  }

  /**
   * @param {string} path
   * @param {string} comment
   */
  setComment(path, comment) {
    this.#set(commented(this.state, path, comment));
  }

  /**
   * Shows another game, at its end unless the settings have a place.
   * @param {Tree} opened
   * @param {Partial<Snapshot>} [settings]
   */
  open(opened, settings) {
    const tree = { ...opened, players: this.follower.seated(opened.players) };
    const { to_move } = tree.main.positions[0];
    const chosen = this.state.nextPlayers;
    // Whoever sets up a position means to play its move.
    const nextPlayers = chosen && isBarePosition(tree) ? { ...chosen, ownSide: to_move } : chosen;
    this.jump(
      { place: endOf(tree.main), nextPlayers, reviewed: null, wayBack: null, ...settings, tree },
      true,
    );
  }

  /** @param {(signal: AbortSignal) => Promise<Partial<Snapshot> & {tree: Tree}>} load */
  load(load) {
    this.#request(load, (loaded) => this.open(loaded.tree, loaded));
  }

  /**
   * @param {Snapshot} snapshot
   * @param {boolean} [leavesWork]
   */
  restore(snapshot, leavesWork) {
    const lacksTab = snapshot.tab === "explorer" && !this.abilities.hasGames;
    const tree = { ...snapshot.tree, players: this.follower.seated(snapshot.tree.players) };
    this.jump({ ...snapshot, tree, tab: lacksTab ? "analysis" : snapshot.tab }, leavesWork);
  }

  /** Drops what is under way, for when the browser has gone to another entry of its history. */
  suspend() {
    this.#change.cancel();
  }

  /** @param {Players | null} nextPlayers They begin at once, unless that would change a game of the user's. */
  setNextPlayers(nextPlayers) {
    if (!isUntouched(this.state.tree)) return this.#set({ nextPlayers });
    const tree = restarted(this.state.tree, this.follower.seated(nextPlayers));
    this.jump({ nextPlayers, tree, place: endOf(tree.main), tab: this.state.tab });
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
    this.state = arrived(this.state, { ...this.state, ...changes });
    this.hint = "";
    this.#onChange(leavesWork);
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
      if (isInGame) return this.#goOnWith(line);
      const grown = withPlayed(this.state.tree, line, place.cursor);
      const refuting = line === place.line ? this.state.refuting : null;
      this.#show({ tree: grown, place: placeIn(line, place.cursor + 1), refuting });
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
      if (!move) throw new Error("the opponent gave no move");
      return branch(place, [move], signal);
    };
    this.#request(
      (signal) => Promise.all([reply(signal), pause(REPLY_PAUSE_MS)]),
      ([line]) => this.#goOnWith(line),
    );
  }

  /** @param {Line} line Becomes the game. It has the next move of the user or the opponent. */
  #goOnWith(line) {
    const before = this.state.tree;
    const tree = line === before.main ? before : withMain(before, line);
    const place = placeIn(tree.main, this.state.place.cursor + 1);
    const next = tree.main.turns[place.cursor];
    this.follower.follow(tree);
    this.#show({ tree, place, isRepeating: !!next && next.player !== tree.players?.ownSide });
  }

  /** @param {number} last */
  #stepOnTo(last) {
    const { cursor } = this.state.place;
    if (cursor >= last) return;
    this.#request(
      () => pause(REFUTATION_PAUSE_MS),
      () => {
        this.goTo(cursor + 1);
        this.#stepOnTo(last);
      },
    );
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
