// Says whom a typed name has found, and offers the names that it may be the beginning of.

/** @import { Exploration } from "../types.js" */
import { element, replaceRows } from "../dom.js";
import { counted } from "../words.js";

/** A common first name matches hundreds of players. */
const MOST_PLAYERS_NAMED = 8;

/** @param {NonNullable<Exploration["players"]>} players */
function playersNote(players) {
  const named = players
    .slice(0, MOST_PLAYERS_NAMED)
    .flatMap(({ name, games }) => [", ", element("bdi", {}, name), ` (${games})`]);
  const more = players.length - MOST_PLAYERS_NAMED;
  return [`${counted(players.length, "player")}: `, ...named.slice(1), more > 0 ? ` and ${more} more` : ""];
}

/**
 * @param {HTMLElement} place
 * @param {Pick<Exploration, "players" | "suggestions">} found
 * @param {(name: string) => void} onChoose
 */
export function showNames(place, { players, suggestions = [] }, onChoose) {
  if (!players) return place.replaceChildren();
  const offered = suggestions.filter((name) => players.length !== 1 || name !== players[0].name);
  const nobody =
    offered.length > 0 ? "No player has exactly this name. Do you mean:" : "No player has this name.";
  const note = element("p", { className: "note" }, ...(players.length > 0 ? playersNote(players) : [nobody]));
  const buttons = offered.map((name) =>
    element("button", { type: "button", onclick: () => onChoose(name) }, name),
  );
  replaceRows(
    place,
    buttons.length > 0 ? [note, element("div", { className: "actions small" }, ...buttons)] : [note],
  );
}
