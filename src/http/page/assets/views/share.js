// Copies what is shown, as a link or as the request behind it.

/** @import { Call } from "../types.js" */
/** @import { Store } from "../store.js" */
/** @import { Searches } from "../thinking/searches.js" */
import { byId, setText } from "../dom.js";
import { compactSetupOf, wayTo } from "../game/line.js";
import { addressOf, hashOf, positionLinkOf } from "../keeping/link.js";

/**
 * @param {Store} store
 * @param {Searches} searches
 * @returns {Call}
 */
function shownCall({ editing, state: { tab, place } }, { analysis, review, explorer }) {
  if (editing) return { route: "legal-moves", body: compactSetupOf(editing) };
  const ofTab = tab === "review" ? review.call : tab === "explorer" ? explorer.call : undefined;
  return ofTab ?? analysis.call ?? { route: "play", body: wayTo(place) };
}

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
  byId("copy-position").hidden = what !== "link";
  const dialog = byId("copy-dialog", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
  field.select();
}

/**
 * @param {Store} store
 * @param {Searches} searches
 */
export function mountShare(store, searches) {
  byId("copy-link").addEventListener("click", () => copy("link", addressOf(hashOf(store.state))));
  byId("copy-position").addEventListener("click", () =>
    copy("puzzle", addressOf(positionLinkOf(store.editing ?? store.position))),
  );
  const { service } = store.abilities;
  if (!service) return;
  const [curl, docs] = [byId("copy-curl"), byId("docs", HTMLAnchorElement)];
  curl.addEventListener("click", () => copy("command", service.curlOf(shownCall(store, searches))));
  docs.href = service.docsAddress;
  curl.hidden = docs.hidden = false;
}
