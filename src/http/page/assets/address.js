// Keeps the snapshot in the address bar, and earlier games in the browser's history.

/** @import { Snapshot, Tags } from "./types.js" */
import { linkTo } from "./link.js";

/** After many updates in a short time, Safari refuses more and Chrome ignores them. */
const RETRY_MS = 1000;

let retry = 0;
let needsEntry = false;

/**
 * @param {Snapshot} snapshot
 * @param {boolean} [leavesWork] Whether Back should lead to what was there before.
 */
export function remember(snapshot, leavesWork) {
  clearTimeout(retry);
  needsEntry ||= !!leavesWork;
  const link = linkTo(snapshot);
  try {
    if (link !== location.href)
      history[needsEntry ? "pushState" : "replaceState"]({ tags: snapshot.tree.tags }, "", link);
  } catch {
    // The address shows whether it worked.
  }
  if (link === location.href) needsEntry = false;
  else retry = setTimeout(remember, RETRY_MS, snapshot);
}

/** For when the browser has gone to another entry, which a late update must not overwrite. */
export function dropLateUpdate() {
  clearTimeout(retry);
  needsEntry = false;
}

/** @returns {Tags | undefined} */
export const rememberedTags = () => history.state?.tags;
