// A run of moves as buttons. It is one tab stop, since the arrow keys step through it.

/** @import { Judgement, Turn } from "./types.js" */
import { element, onSingleClick, setText } from "./dom.js";
import { PASS, moveNumber } from "./line.js";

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
   * @param {(Turn & {judgement?: Judgement})[]} turns
   * @param {number} current The index of the turn to highlight, if there is such a turn.
   * @param {number} [fork] The index of the first turn that leaves the main line.
   */
  show(turns, current = -1, fork = Infinity) {
    const container = this.#container;
    const shown = [
      current,
      fork,
      ...turns.map(({ player, move, judgement }) => player + move + judgement),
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
      const { player, move, judgement } = turns[index];
      const name = move === PASS ? `${player} pass` : `${moveNumber(turns, index)}. ${player} ${move}`;
      button.title = judgement ? `${name}, ${judgement}` : name;
      button.setAttribute("aria-label", button.title);
      button.className = [player, judgement, move === PASS && "pass", index >= fork && "aside"]
        .filter(Boolean)
        .join(" ");
      button.tabIndex = button === stop ? 0 : -1;
      button.setAttribute("aria-current", String(index === current));
      setText(button, move);
    });
    if (hadFocus) stop?.focus({ preventScroll: true });
  }
}
