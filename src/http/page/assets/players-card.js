// Chooses the players of the next game, and gives a newcomer a first one.

/** @import { Store } from "./store.js" */
import { byId, element, setValue } from "./dom.js";
import { upTo } from "./line.js";
import { rematchOf, samePlayers } from "./match.js";
import { OPPONENTS, playersOf } from "./opponents.js";
import { treeOf } from "./tree.js";

/** @param {Store} store */
export function mountPlayersCard(store) {
  const opponentList = byId("opponent", HTMLSelectElement);
  const sideList = byId("own-side", HTMLSelectElement);
  opponentList.append(
    element("option", { value: "" }, "Yourself"),
    // The list offers half steps. A link may choose any tenth.
    ...OPPONENTS.map(({ id, label, level = 0 }) =>
      element("option", { value: id, hidden: level % 0.5 !== 0 }, label),
    ),
  );
  const choose = () => store.setNextPlayers(playersOf(opponentList.value, sideList.value));
  opponentList.addEventListener("change", choose);
  sideList.addEventListener("change", choose);
  for (const id of ["new-game", "start-next"]) byId(id).addEventListener("click", () => store.newGame());
  byId("start-here").addEventListener("click", () =>
    store.open(treeOf(upTo(store.state.place), { players: store.state.nextPlayers })),
  );
  byId("first-game").addEventListener("click", () =>
    store.newGame({ opponent: OPPONENTS[0], ownSide: "black" }, { showScores: false }),
  );

  return function render() {
    const { tree, nextPlayers } = store.state;
    setValue(opponentList, nextPlayers?.opponent.id ?? "");
    if (nextPlayers) setValue(sideList, nextPlayers.ownSide);
    sideList.disabled = !nextPlayers;
    byId("next-game").hidden = samePlayers(nextPlayers, rematchOf(tree));
    byId("start-here").hidden = store.position.status === "game_over" || !!store.editing;
    // It outlasts a newcomer's first clicks on the board, to which nobody replies.
    byId("first-game").hidden = !!(tree.players ?? nextPlayers) || Object.keys(tree.tags).length > 0;
  };
}
