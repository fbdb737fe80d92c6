// Starts a drill, or a game from a random opening.

/** @import { Line, Player, Players, Tree } from "../types.js" */
/** @import { Store } from "../store.js" */
import { send } from "../api.js";
import { byId, setText, setValue } from "../dom.js";
import { splitTranscript, squaresOf, transcriptOf, upTo } from "../game/line.js";
import { isDrill } from "../game/match.js";
import { BOOK } from "../game/opponents.js";
import { loadLine } from "../game/playing.js";
import { openingOf, treeOf } from "../game/tree.js";
import { PLAYERS, capitalise } from "../words.js";

/** @type {(transcript: string, signal: AbortSignal) => Promise<Line>} */
const loadOpening = (transcript, signal) => loadLine({ board: "start" }, splitTranscript(transcript), signal);

/** @type {(opening: Line, players: Players | null) => Tree} */
const gameFrom = (opening, players) => treeOf(opening, { players, preset: squaresOf(opening.turns).length });

/** @param {Store} store */
export function mountPracticePanel(store) {
  const chosen = byId("drilled", HTMLSelectElement);
  const same = byId("same-opening", HTMLOptionElement);

  /** @param {AbortSignal} signal */
  async function loadChosen(signal) {
    if (same.selected) return openingOf(store.state.tree);
    return chosen.value ? loadOpening(chosen.value, signal) : upTo(store.state.place);
  }

  /** @param {Player} ownSide */
  function drill(ownSide) {
    store.load(async (signal) => {
      const opening = await loadChosen(signal);
      if (opening.positions.at(-1)?.status === "game_over")
        throw new Error("this game is over; go back to an earlier move, or choose an opening");
      return { tree: gameFrom(opening, { opponent: BOOK, ownSide }), showScores: false };
    });
  }

  for (const ownSide of PLAYERS) byId(`drill-${ownSide}`).addEventListener("click", () => drill(ownSide));
  byId("random-opening").addEventListener("click", () =>
    store.load(async (signal) => {
      const { transcript } = await send({ route: "opening", body: {} }, signal);
      return { tree: gameFrom(await loadOpening(transcript, signal), store.state.nextPlayers) };
    }),
  );

  /**
   * A drill that comes onto the board, by a reload too, chooses its own opening in the list.
   * @param {Tree} tree
   */
  function chooseOpeningOf(tree) {
    const moves = transcriptOf(openingOf(tree));
    const isNamed = [...chosen.options].some(({ value }) => value !== "" && value === moves);
    same.hidden = !isDrill(tree) || isNamed;
    if (isDrill(tree)) setValue(chosen, isNamed ? moves : same.value);
    else if (same.selected) setValue(chosen, "");
  }

  let shown = {};
  return function render() {
    const { tree, nextPlayers } = store.state;
    if (tree.identity !== shown) chooseOpeningOf(tree);
    shown = tree.identity;
    const players = store.follower.seated(nextPlayers);
    setText(
      byId("random-players"),
      players
        ? `You play ${capitalise(players.ownSide)} against ${players.opponent.name}.`
        : "You play both sides, unless you choose an opponent.",
    );
  };
}
