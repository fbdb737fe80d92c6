// Keeps what is shown in the address bar, and what was shown before in the browser's history.

/** @import { Entry, Memo } from "../types.js" */
import { addressOf } from "./link.js";

/** After many updates in a short time, Safari refuses more and Chrome ignores them. */
const RETRY_MS = 1000;

/** The entry that the page is showing. Each write gives it a new stamp. */
let own = { href: "", stamp: NaN, memo: /** @type {Memo} */ ({}) };
let retry = 0;
let needsEntry = false;

/**
 * Takes over the entry that the browser is at.
 * @returns {Entry}
 */
export function enter() {
  clearTimeout(retry);
  needsEntry = false;
  const { stamp, ...memo } = history.state ?? {};
  own = { href: location.href, stamp, memo };
  return { hash: location.hash, memo };
}

/** @type {(one: Record<string, any>, other: Record<string, any>) => boolean} */
const haveSameParts = (one, other) => Object.keys(one).every((name) => one[name] === other[name]);

/**
 * @param {Entry} entry
 * @param {boolean} [leavesWork] Whether Back should lead to what was there before.
 */
export function remember(entry, leavesWork) {
  clearTimeout(retry);
  // The browser goes to another entry before it tells the page, and that one must not be written over.
  if (location.href !== own.href || history.state?.stamp !== own.stamp) return;
  const { memo } = entry;
  const href = addressOf(entry.hash);
  needsEntry ||= !!leavesWork && (href !== own.href || memo.id !== own.memo.id);
  if (href === own.href && haveSameParts(memo, own.memo) && !needsEntry) return;

  const stamp = Math.random();
  try {
    history[needsEntry ? "pushState" : "replaceState"]({ ...memo, stamp }, "", href);
  } catch {
    // The stamp shows whether it worked.
  }
  if (history.state?.stamp !== stamp) return void (retry = setTimeout(remember, RETRY_MS, entry));
  own = { href: location.href, stamp, memo };
  needsEntry = false;
}
