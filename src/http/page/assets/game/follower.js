// The opponent that follows the user: its level rises with a win, and falls with a loss.

/** @import { Players, Tree } from "../types.js" */
/** @import { Shelf } from "../keeping/shelf.js" */
import { FOLLOWER, FOLLOWERS } from "./opponents.js";

const FIRST_LEVEL = 2;
/** A result moves the level by one tenth, and by one more for every so many discs of its margin. */
const DISCS_PER_TENTH = 10;
const MOST_TENTHS = 5;

export class Follower {
  #index = FOLLOWERS.findIndex(({ level }) => level === FIRST_LEVEL);
  #shelf;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  get level() {
    return FOLLOWERS[this.#index].level;
  }

  async recall() {
    const kept = await this.#shelf.setting("level");
    const index = FOLLOWERS.findIndex(({ level }) => level === kept);
    if (index >= 0) this.#index = index;
  }

  /**
   * Gives the follower, if that was chosen, the level that it keeps for one game.
   * @param {Players | null} players
   */
  seated(players) {
    return players?.opponent === FOLLOWER ? { ...players, opponent: FOLLOWERS[this.#index] } : players;
  }

  /** @param {Tree} tree A game in which a move has just been made. */
  async follow({ main, players }) {
    const { winner, discs } = main.positions[main.turns.length];
    if (!players?.opponent.follows || !winner || winner === "draw") return;
    // Another tab may have moved it.
    await this.recall();
    const margin = Math.abs(discs.black - discs.white);
    const tenths = Math.min(MOST_TENTHS, 1 + Math.floor(margin / DISCS_PER_TENTH));
    const index = this.#index + (winner === players.ownSide ? tenths : -tenths);
    this.#index = Math.max(0, Math.min(FOLLOWERS.length - 1, index));
    await this.#shelf.keepSetting("level", this.level);
    this.#shelf.onChange();
  }
}
