// A game as a row of a list.

/** @import { About, Summary, Tree } from "../types.js" */
import { element } from "../dom.js";
import { transcriptOf } from "../game/line.js";
import { PLAYERS } from "../words.js";

/**
 * @param {Summary} summary
 * @param {() => void} onOpen
 */
export function gameButton({ title, event, date, result, extras = [] }, onOpen) {
  const occasion = [event, date && !event?.endsWith(date) && date, ...extras].filter(Boolean).join(", ");
  return element(
    "button",
    { className: "game", onclick: onOpen },
    element("bdi", { className: "name" }, `${title} `),
    element("bdi", { className: "result" }, `${result} `),
    element("bdi", { className: "note name" }, occasion),
  );
}

/**
 * @param {HTMLElement} list
 * @param {{transcript: string, about: About}[]} games One for each of its buttons.
 * @param {Tree} tree
 */
export function markOpenGame(list, games, tree) {
  const moves = transcriptOf(tree.main);
  list.querySelectorAll("button").forEach((button, index) => {
    const { transcript, about } = games[index];
    const isOpen =
      transcript === moves && PLAYERS.every((player) => about[player] === (tree.about?.[player] ?? null));
    button.setAttribute("aria-current", String(isOpen));
  });
}
