// A game in a few words.

/** @import { About, Summary, Tree } from "../types.js" */
import { PLAYERS, counted, dayOf, nameOf, puzzleName, withDash } from "../words.js";
import { squaresOf } from "./line.js";
import { isDrill, isPuzzle } from "./match.js";
import { commentCount, ownVariations } from "./tree.js";

/** A game with no names is told by so many of its first moves. */
const TELLING_MOVES = 8;

/** @param {string[]} squares */
function titleOfMoves(squares) {
  if (squares.length === 0) return "A position";
  return squares.slice(0, TELLING_MOVES).join(" ") + (squares.length > TELLING_MOVES ? " …" : "");
}

/**
 * @param {About} about
 * @param {string[]} squares
 * @returns {Summary}
 */
export function summaryOfRecord({ black, white, event, date, result }, squares) {
  const title = black || white ? `${black ?? "?"} – ${white ?? "?"}` : titleOfMoves(squares);
  return { title, event, date, result: result ? withDash(result) : counted(squares.length, "move") };
}

/** @param {Tree} tree */
function extrasOf(tree) {
  const counts = { variation: ownVariations(tree).length, comment: commentCount(tree) };
  return Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? [counted(count, noun)] : []));
}

/**
 * @param {Tree} tree
 * @param {Date} edited
 * @returns {Summary}
 */
export function summaryOfTree(tree, edited) {
  const { main, about, players } = tree;
  const squares = squaresOf(main.turns);
  const { status, discs } = main.positions[main.turns.length];
  const onBoard = status === "game_over" ? `${discs.black}–${discs.white}` : counted(squares.length, "move");
  const hasNames = players || about?.black || about?.white;
  const exercise = isPuzzle(tree) ? puzzleName(tree) : isDrill(tree) ? "Drill" : null;
  return {
    title: hasNames ? PLAYERS.map((player) => nameOf(tree, player)).join(" – ") : titleOfMoves(squares),
    event: about?.event ?? exercise,
    date: about?.date ?? dayOf(edited),
    result: about?.result ? withDash(about.result) : onBoard,
    extras: extrasOf(tree),
  };
}
