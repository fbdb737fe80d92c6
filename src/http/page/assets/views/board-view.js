// The board: a grid of 64 squares for the mouse, the keyboard and screen readers.

/** @import { Scores } from "../types.js" */
/** @import { Store } from "../store.js" */
/** @import { Advice } from "../thinking/advice.js" */
/** @import { Searches } from "../thinking/searches.js" */
import { byId, element } from "../dom.js";
import { outlineOf } from "../thinking/advice.js";
import { shownScores } from "../thinking/scores.js";
import { lastPlacement, signed } from "../words.js";

const COLUMNS = [..."abcdefgh"];
const ROWS = [..."12345678"];
/** @type {Record<string, string>} */
const DISCS = { B: "black", W: "white", "-": "empty" };
/** @type {Record<string, [rows: number, columns: number]>} */
const FOCUS_STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -7],
  End: [0, 7],
};
/** Black's first choice, so that the keyboard begins somewhere useful. */
const FIRST_FOCUS = "d3";

/** @param {number} coordinate */
const clamp = (coordinate) => Math.max(0, Math.min(7, coordinate));

/** @typedef {{score: number, basis: "proven" | "book" | "estimated", isBest: boolean}} Score */

/**
 * @param {Scores | undefined} scores
 * @param {string} square
 * @returns {Score | undefined}
 */
function scoreOf(scores, square) {
  const ranked = scores?.ranking.find(({ move }) => move === square);
  if (!scores || !ranked) return undefined;
  const { score, exact } = ranked;
  const [best] = scores.ranking;
  // An estimate that equals a proven best score is not known to be as good.
  const isBest = score === best.score && exact === best.exact;
  return { score, basis: exact ? "proven" : scores.source === "book" ? "book" : "estimated", isBest };
}

/** @param {Score} score */
const scoreBadge = ({ score, basis, isBest }) =>
  element("span", { className: `score ${basis}${isBest ? " best" : ""}` }, signed(score));

class Square {
  #disc = element("span", { className: "disc" });
  #mark = element("span", { className: "mark" });
  cell = element("div", { className: "square", tabIndex: -1 }, this.#disc, this.#mark);

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    this.cell.setAttribute("role", "gridcell");
    this.cell.dataset.square = name;
  }

  /**
   * @param {object} look
   * @param {string} look.disc
   * @param {boolean} look.isLegal
   * @param {boolean} look.isLast
   * @param {boolean} look.isNext
   * @param {boolean} look.isQueued
   * @param {boolean} look.isOutlined
   * @param {Score} [look.score]
   */
  show({ disc, isLegal, isLast, isNext, isQueued, isOutlined, score }) {
    const { dataset, classList } = this.cell;
    if (dataset.disc !== disc) {
      dataset.motion = !dataset.disc ? "none" : dataset.disc === "empty" ? "drop" : "flip";
      dataset.disc = disc;
    }
    classList.toggle("legal", isLegal);
    classList.toggle("last", isLast);
    classList.toggle("next", isNext);
    classList.toggle("queued", isQueued);
    classList.toggle("outlined", isOutlined);
    this.#mark.replaceChildren(score ? scoreBadge(score) : "");
    const facts = [
      this.name,
      isLegal ? "legal move" : disc,
      score && `${score.basis} ${signed(score.score)}`,
      score?.isBest && "best",
      isLast && "last move",
      isNext && "played next",
      isQueued && "waiting to be played",
      isOutlined && "outlined",
    ];
    this.cell.setAttribute("aria-label", facts.filter(Boolean).join(", "));
  }
}

/**
 * @param {Store} store
 * @param {Searches} searches
 * @param {(row: number, column: number) => void} paint Edits a square of the position being set up.
 */
export function mountBoard(store, searches, paint) {
  const board = byId("board");
  const rows = ROWS.map((row) => COLUMNS.map((column) => new Square(column + row)));

  /** @type {(row: number, column: number, isRepeat?: boolean) => void} */
  function activate(row, column, isRepeat) {
    const { cell, name } = rows[row][column];
    if (store.editing) return paint(row, column);
    if (isRepeat) return;
    // While a move is on its way, nobody knows yet which of the empty squares will be legal after it.
    if (cell.dataset.disc === "empty") store.play(name);
    else store.refuse(name);
  }

  /** @param {string} name */
  function setTabStop(name) {
    for (const square of rows.flat()) square.cell.tabIndex = square.name === name ? 0 : -1;
  }

  /** @type {(event: KeyboardEvent, row: number, column: number) => void} */
  function onKey(event, row, column) {
    if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = FOCUS_STEPS[event.key];
    if (step) rows[clamp(row + step[0])][clamp(column + step[1])].cell.focus();
    else if (event.key === "Enter" || event.key === " ") activate(row, column);
    else return;
    event.preventDefault();
  }

  rows.forEach((squares, row) => {
    const line = board.appendChild(element("div", {}, ...squares.map(({ cell }) => cell)));
    line.setAttribute("role", "row");
    squares.forEach(({ cell, name }, column) => {
      cell.addEventListener("click", (event) => activate(row, column, event.detail > 1));
      cell.addEventListener("keydown", (event) => onKey(event, row, column));
      cell.addEventListener("focus", () => setTabStop(name));
    });
  });
  setTabStop(FIRST_FOCUS);
  // After a click the arrow keys should undo and redo, so a click leaves nothing focused.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  byId("column-labels").append(...COLUMNS.map((label) => element("span", {}, label)));
  byId("row-labels").append(...ROWS.map((label) => element("span", {}, label)));

  let shown = store.position;
  return function render(/** @type {Advice | undefined} */ advice) {
    const {
      editing: draft,
      position,
      state: { place },
    } = store;
    // On a phone, what moves the board is below it.
    if (position !== shown) byId("frame").scrollIntoView({ block: "nearest" });
    shown = position;
    const legal = draft || store.mover === "opponent" ? [] : position.legal_moves;
    const scores = shownScores(store.state, searches);
    const last = draft ? undefined : lastPlacement(place);
    const next = draft || store.isGuessing ? undefined : place.line.turns[place.cursor];
    const outline = outlineOf(store, advice);
    board.classList.toggle("outline-ahead", outline.isAhead);
    board.dataset.turn = draft ? "setup" : position.to_move;
    rows.forEach((squares, row) =>
      squares.forEach((square, column) => {
        square.show({
          disc: DISCS[(draft ?? position).board[row][column]],
          isLegal: legal.some(({ move }) => move === square.name),
          isLast: last?.move === square.name,
          isNext: next?.move === square.name,
          isQueued: store.queued.includes(square.name),
          isOutlined: outline.squares.includes(square.name),
          score: scoreOf(scores, square.name),
        });
      }),
    );
  };
}
