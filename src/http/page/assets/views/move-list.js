// A run of moves as buttons. It is one tab stop, since the arrow keys step through it.

/** @import { Note, Turn } from "../types.js" */
import { element, onSingleClick, setText } from "../dom.js";
import { PASS, moveNumber } from "../game/line.js";

/** @typedef {Turn & {judgement?: string, note?: Note}} ListedTurn */

/** By PGN's numbers. Files keep the others. */
const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @param {ListedTurn} turn */
const textOf = ({ move, note }) => move + (GLYPHS[note?.glyphs?.[0] ?? 0] ?? "");

export class MoveList {
  #container;
  #onPick;
  #shown = "";

  /**
   * @param {HTMLElement} container
   * @param {(index: number) => void} onPick
   */
  constructor(container, onPick) {
    this.#container = container;
    this.#onPick = onPick;
  }

  /**
   * The buttons are reused, so that a click is not lost when a line changes under it.
   * @param {ListedTurn[]} turns
   * @param {number} current The index of the turn to highlight, if there is such a turn.
   * @param {number} [fork] The index of the first turn that leaves the main line.
   */
  show(turns, current = -1, fork = Infinity) {
    const container = this.#container;
    const shown = [
      current,
      fork,
      ...turns.map((turn) => [turn.player, textOf(turn), turn.judgement, !turn.note?.comment]),
    ].join();
    if (shown === this.#shown) return;
    this.#shown = shown;
    const hadFocus = container.contains(document.activeElement);
    const focused = [...container.children].findIndex((button) => button === document.activeElement);
    while (container.children.length > turns.length) container.lastElementChild?.remove();
    for (let index = container.children.length; index < turns.length; index++) {
      container.append(element("button", { onclick: onSingleClick(() => this.#onPick(index)) }));
    }

    const buttons = [...container.querySelectorAll("button")];
    const stop = buttons[current] ?? buttons[focused] ?? buttons[0];
    buttons.forEach((button, index) => {
      const { player, move, judgement, note } = turns[index];
      const remark = note?.comment && "commented";
      const name = move === PASS ? `${player} pass` : `${moveNumber(turns, index)}. ${player} ${move}`;
      button.title = [name, judgement, remark].filter(Boolean).join(", ");
      button.setAttribute("aria-label", button.title);
      button.className = [player, judgement, remark, move === PASS && "pass", index >= fork && "aside"]
        .filter(Boolean)
        .join(" ");
      button.tabIndex = button === stop ? 0 : -1;
      button.setAttribute("aria-current", String(index === current));
      setText(button, textOf(turns[index]));
    });
    if (hadFocus) stop?.focus({ preventScroll: true });
  }
}
