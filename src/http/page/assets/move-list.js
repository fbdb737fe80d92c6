// A run of moves as buttons. It is one tab stop, since the arrow keys step through it.

/** @import { Turn } from "./types.js" */
import { element } from "./dom.js";
import { PASS, moveNumber } from "./game.js";

export class MoveList {
  #container;
  #onPick;
  #contents = "";
  #current = -1;

  /**
   * @param {HTMLElement} container
   * @param {(index: number) => void} onPick
   */
  constructor(container, onPick) {
    this.#container = container;
    this.#onPick = onPick;
  }

  /**
   * @param {Turn[]} turns
   * @param {number} current The index of the turn to highlight, if there is such a turn.
   */
  show(turns, current) {
    const container = this.#container;
    const contents = turns.map(({ player, move }) => player + move).join();
    if (contents === this.#contents && current === this.#current) return;
    const hadFocus = container.contains(document.activeElement);
    if (contents !== this.#contents)
      container.replaceChildren(...turns.map((_, index) => this.#button(turns, index)));
    this.#contents = contents;
    this.#current = current;

    const buttons = [...container.querySelectorAll("button")];
    const stop = buttons[current] ?? buttons[0];
    buttons.forEach((button, index) => {
      button.tabIndex = button === stop ? 0 : -1;
      button.setAttribute("aria-current", String(index === current));
    });
    if (!stop) return;
    if (hadFocus) stop.focus({ preventScroll: true });
    // scrollIntoView would move the whole page too.
    container.scrollTop = stop.offsetTop - stop.offsetHeight;
  }

  /**
   * @param {Turn[]} turns
   * @param {number} index
   */
  #button(turns, index) {
    const { player, move } = turns[index];
    const label = move === PASS ? `${player} pass` : `${moveNumber(turns, index)}. ${player} ${move}`;
    const button = element(
      "button",
      { className: player, title: label, onclick: () => this.#onPick(index) },
      move,
    );
    button.classList.toggle("pass", move === PASS);
    button.setAttribute("aria-label", label);
    return button;
  }
}
