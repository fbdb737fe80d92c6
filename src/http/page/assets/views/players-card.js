// Chooses the players of the next game, and gives a newcomer a first one.

/** @import { Opponent, Players, Snapshot } from "../types.js" */
/** @import { Store } from "../store.js" */
import { byId, element, setText, setValue } from "../dom.js";
import { upTo } from "../game/line.js";
import { isBarePosition, isExercise, rematchOf, samePlayers } from "../game/match.js";
import { FOLLOWER, GREEDY, LEVELS, playersOf } from "../game/opponents.js";
import { loadLine } from "../game/playing.js";
import { treeOf } from "../game/tree.js";

/** @type {Record<string, string>} */
const HINTS = { 1: ": beginner", 10: ": strongest", greedy: ": most flips" };

/**
 * The list offers half steps. A link may choose any tenth.
 * @param {Opponent} opponent
 */
const optionFor = ({ id, name, level = 0 }) =>
  element("option", { value: id, hidden: level % 0.5 !== 0 }, name + (HINTS[id] ?? ""));

/**
 * @param {Store} store
 * @param {Players | null} players
 * @param {Partial<Snapshot>} [settings]
 */
function startGame(store, players, settings) {
  store.load(async (signal) => {
    const tree = treeOf(await loadLine({ board: "start" }, [], signal), { players });
    return { tree, tab: "analysis", nextPlayers: players, ...settings };
  });
}

/** @param {Store} store */
export function mountPlayersCard(store) {
  const opponentList = byId("opponent", HTMLSelectElement);
  const sideList = byId("own-side", HTMLSelectElement);
  const follower = optionFor(FOLLOWER);
  opponentList.append(
    element("option", { value: "" }, "Yourself"),
    follower,
    ...[...LEVELS, GREEDY].map(optionFor),
  );

  /** The game during which the lists were last touched. */
  let chosenIn = {};
  function choose() {
    chosenIn = store.state.tree.identity;
    store.setNextPlayers(playersOf(opponentList.value, sideList.value));
  }
  opponentList.addEventListener("change", choose);
  sideList.addEventListener("change", choose);
  for (const id of ["new-game", "start-next"])
    byId(id).addEventListener("click", () => startGame(store, store.state.nextPlayers));
  byId("start-here").addEventListener("click", () => {
    const { tree, place, nextPlayers, showScores } = store.state;
    store.open(treeOf(upTo(place), { players: nextPlayers }), {
      showScores: showScores && !isBarePosition(tree),
    });
  });
  byId("first-game").addEventListener("click", () =>
    startGame(store, { opponent: LEVELS[0], ownSide: "black" }, { showScores: false }),
  );

  return function render() {
    const { tree, nextPlayers } = store.state;
    const isBare = isBarePosition(tree);
    setText(follower, `${FOLLOWER.name}: level ${store.follower.level}`);
    setValue(opponentList, nextPlayers?.opponent.id ?? "");
    if (nextPlayers) setValue(sideList, nextPlayers.ownSide);
    else if (isBare) setValue(sideList, tree.main.positions[0].to_move);
    sideList.disabled = !nextPlayers;
    // An exercise has players of its own, which is no reason to offer another game.
    const isUnasked = isExercise(tree) && chosenIn !== tree.identity;
    byId("next-game").hidden = isUnasked || samePlayers(nextPlayers, rematchOf(tree.players));
    byId("start-here").hidden = store.position.status === "game_over" || !!store.editing;
    byId("start-here").classList.toggle("primary", isBare);
    byId("start-next").classList.toggle("primary", !isBare);
    // It outlasts a newcomer's first clicks on the board, to which nobody replies.
    byId("first-game").hidden = !!(tree.players ?? nextPlayers) || Object.keys(tree.tags).length > 0;
  };
}
