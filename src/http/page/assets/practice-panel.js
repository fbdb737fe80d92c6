// Starts a drill, or a game from a random opening.

/** @import { Line } from "./types.js" */
/** @import { Store } from "./store.js" */
import { send } from "./api.js";
import { byId, setText } from "./dom.js";
import { loadLine, splitTranscript, squaresOf, upTo } from "./line.js";
import { BOOK } from "./opponents.js";
import { treeOf } from "./tree.js";
import { PLAYERS, capitalise } from "./words.js";

/** @type {(transcript: string, signal: AbortSignal) => Promise<Line>} */
const loadOpening = (transcript, signal) => loadLine({ board: "start" }, splitTranscript(transcript), signal);

/** @param {Line} opening */
const presetOf = (opening) => squaresOf(opening.turns).length;

/** @param {Store} store */
export function mountPracticePanel(store) {
  const chosen = byId("drilled", HTMLSelectElement);
  for (const ownSide of PLAYERS) {
    /** @param {AbortSignal} signal */
    const loadDrill = async (signal) => {
      const line = chosen.value ? await loadOpening(chosen.value, signal) : upTo(store.state.place);
      if (line.positions.at(-1)?.status === "game_over")
        throw new Error("this game is over; go back to an earlier move, or choose an opening");
      return treeOf(line, { players: { opponent: BOOK, ownSide }, preset: presetOf(line) });
    };
    byId(`drill-${ownSide}`).addEventListener("click", () => store.load(loadDrill, { showScores: false }));
  }

  byId("random-opening").addEventListener("click", () =>
    store.load(async (signal) => {
      const { transcript } = await send({ route: "opening", body: {} }, signal);
      const line = await loadOpening(transcript, signal);
      return treeOf(line, { players: store.state.nextPlayers, preset: presetOf(line) });
    }),
  );

  return function render() {
    const players = store.state.nextPlayers;
    setText(
      byId("random-players"),
      players
        ? `You play ${capitalise(players.ownSide)} against ${players.opponent.name}.`
        : "You play both sides, unless you choose an opponent.",
    );
  };
}
