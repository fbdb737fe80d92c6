// The banner that says a request failed.

import { byId, setText } from "../dom.js";
import { capitalise } from "../words.js";

/**
 * @param {Error} error
 * @param {"Try again" | "Dismiss"} label
 * @param {() => void} action
 */
export function showTrouble(error, label, action) {
  byId("trouble").hidden = false;
  setText(byId("trouble-text"), `${capitalise(error.message)}.`);
  setText(byId("trouble-action"), label);
  byId("trouble-action").onclick = action;
}

export function hideTrouble() {
  byId("trouble").hidden = true;
  setText(byId("trouble-text"), "");
}
