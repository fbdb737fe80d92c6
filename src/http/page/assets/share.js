// Copies what is shown, as a link or as the request behind it.

/** @import { Call } from "./types.js" */
/** @import { Store } from "./store.js" */
/** @import { Searches } from "./searches.js" */
import { addressOf } from "./api.js";
import { byId, setText } from "./dom.js";
import { compactSetupOf, positionAt } from "./game.js";
import { linkTo } from "./link.js";

/**
 * @param {Store} store
 * @param {Searches} searches
 * @returns {Call}
 */
function shownCall({ draft, tab, followed, place: { game, cursor } }, { analysis, review }) {
  if (draft) return { route: "legal-moves", body: compactSetupOf(draft) };
  if (tab === "review" && review.call) return review.call;
  if (followed?.kind === "greedy") {
    return { route: "solve", body: { ...compactSetupOf(positionAt(followed.lines.from)), policy: "greedy" } };
  }
  const moves = game.turns.slice(0, cursor).map(({ move }) => move);
  return analysis.call ?? { route: "play", body: { ...compactSetupOf(game.positions[0]), moves } };
}

/** @param {string} text */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {Call} call */
const curlOf = ({ route, body }) =>
  `curl ${shellQuoted(addressOf(route))} -d ${shellQuoted(JSON.stringify(body))}`;

/**
 * The text is always shown too, because a page served over plain HTTP gets no clipboard.
 * @param {string} what
 * @param {string} text
 */
async function copy(what, text) {
  let title = `The ${what} is on your clipboard`;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    title = `Copy this ${what}`;
  }
  const field = byId("copy-text", HTMLTextAreaElement);
  setText(byId("copy-title"), title);
  field.value = text;
  byId("copy-dialog", HTMLDialogElement).showModal();
  field.select();
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountShare(store, searches) {
  byId("copy-link").addEventListener("click", () => copy("link", linkTo(store)));
  byId("copy-curl").addEventListener("click", () => copy("command", curlOf(shownCall(store, searches))));
}
