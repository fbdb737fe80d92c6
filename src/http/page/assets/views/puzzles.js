// Starts a puzzle: today's, or a new one of the chosen difficulty.

/** @import { Store } from "../store.js" */
import { send } from "../api.js";
import { byId, setValue } from "../dom.js";
import { setupOf } from "../game/line.js";
import { DEFENDER } from "../game/opponents.js";
import { loadLine } from "../game/playing.js";
import { treeOf } from "../game/tree.js";
import { dayOf } from "../words.js";

const chosenDifficulty = () => byId("difficulty", HTMLSelectElement);

/**
 * @param {Store} store
 * @param {Record<string, unknown>} body
 * @param {string} puzzle What the game is to know it by.
 */
function start(store, body, puzzle) {
  store.load(async (signal) => {
    const { position } = await send({ route: "puzzle", body }, signal);
    const line = await loadLine(setupOf(position), [], signal);
    const players = { opponent: DEFENDER, ownSide: position.to_move };
    return { tree: treeOf(line, { players, puzzle }), showScores: false };
  });
}

/** @param {Store} store */
export function startPuzzle(store) {
  const difficulty = chosenDifficulty().value;
  start(store, { difficulty }, difficulty);
}

/** @param {Store} store */
export function mountPuzzles(store) {
  byId("next-puzzle").addEventListener("click", () => startPuzzle(store));
  byId("daily-puzzle").addEventListener("click", () => {
    const today = dayOf(new Date());
    start(store, { seed: Number(today.replaceAll("-", "")) }, today);
  });

  /** @type {string | null} */
  let shown = null;
  return function render() {
    const { puzzle } = store.state.tree;
    const isDifficulty = [...chosenDifficulty().options].some(({ value }) => value === puzzle);
    if (puzzle && puzzle !== shown && isDifficulty) setValue(chosenDifficulty(), puzzle);
    shown = puzzle;
  };
}
