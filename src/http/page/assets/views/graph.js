// Draws the score over a game: up is good for Black.

/** @import { TurnReview } from "../types.js" */

const WIDTH = 420;
const HEIGHT = 160;
const PLOT = { left: 42, right: WIDTH - 12, top: 14, bottom: HEIGHT - 14 };
/** The scale is rounded up to a multiple of this many discs. */
const SCALE_STEP = 8;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/**
 * Black's score in each position: before every turn, and after the last.
 * @param {TurnReview[]} turns
 */
function scoresOf(turns) {
  /** @type {(turn: TurnReview, score: number) => number} */
  const forBlack = ({ player }, score) => (player === "black" ? score : -score);
  const last = turns[turns.length - 1];
  return [...turns.map((turn) => forBlack(turn, turn.best_score)), forBlack(last, last.score)];
}

/**
 * @param {SVGSVGElement} svg
 * @param {TurnReview[]} turns At least one.
 * @param {number[]} costly The indexes of the turns to mark.
 * @param {(cursor: number) => void} onPick
 * @returns {(cursor: number) => void} Moves the line that shows the current position.
 */
export function drawGraph(svg, turns, costly, onPick) {
  const scores = scoresOf(turns);
  const scale = Math.ceil(Math.max(1, ...scores.map(Math.abs)) / SCALE_STEP) * SCALE_STEP;
  const stride = (PLOT.right - PLOT.left) / turns.length;
  const middle = HEIGHT / 2;
  /** @param {number} index */
  const x = (index) => PLOT.left + index * stride;
  /** @param {number} score */
  const y = (score) => middle - (score / scale) * (middle - PLOT.top);
  const points = scores.map((score, index) => `${x(index)},${y(score)}`);
  const area = `${PLOT.left},${middle} ${points.join(" ")} ${PLOT.right},${middle}`;
  const firstProven = turns.findLastIndex(({ exact }) => !exact) + 1;

  /** A nested SVG clips the area to one side of zero. @type {(player: string, top: number) => Element} */
  const lead = (player, top) => {
    const half = shape("svg", {
      y: top,
      width: WIDTH,
      height: middle,
      viewBox: `0 ${top} ${WIDTH} ${middle}`,
    });
    half.append(shape("polygon", { class: `lead ${player}`, points: area }));
    return half;
  };
  const cursorLine = shape("line", { class: "cursor", y1: 0, y2: HEIGHT });
  const marks = costly.map((index) => {
    const { player, move, loss, judgement, exact } = turns[index];
    const mark = shape("circle", {
      class: `costly-mark ${judgement}`,
      cx: x(index),
      cy: y(scores[index]),
      r: 5,
    });
    mark.append(shape("title", {}, `${player} ${move} loses ${exact ? "" : "≈"}${loss}`));
    return mark;
  });

  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  svg.replaceChildren(
    ...[scale, 0, -scale].flatMap((score) => [
      shape("line", { class: "rule", x1: PLOT.left, x2: PLOT.right, y1: y(score), y2: y(score) }),
      shape("text", { x: PLOT.left - 7, y: y(score), class: "tick" }, score === 0 ? "0" : `+${scale}`),
    ]),
    shape("text", { x: PLOT.left + 2, y: PLOT.top + 11 }, "Black ahead"),
    shape("text", { x: PLOT.left + 2, y: PLOT.bottom - 10 }, "White ahead"),
    lead("black", 0),
    lead("white", middle),
    shape("polyline", { class: "curve estimated", points: points.slice(0, firstProven + 1).join(" ") }),
    shape("polyline", { class: "curve", points: points.slice(firstProven).join(" ") }),
    cursorLine,
    ...marks,
  );
  svg.onclick = ({ target, clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    const nearest = Math.round((((clientX - left) / width) * WIDTH - PLOT.left) / stride);
    onPick(
      costly[marks.findIndex((mark) => mark === target)] ?? Math.max(0, Math.min(turns.length, nearest)),
    );
  };

  return (cursor) => cursorLine.setAttribute("transform", `translate(${x(Math.min(cursor, turns.length))})`);
}
