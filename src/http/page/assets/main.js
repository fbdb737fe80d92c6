// Starts the page: opens the game in the address, and redraws every view when anything changes.

/** @import { Place } from "./types.js" */
import { mountAnalysisPanel } from "./analysis-panel.js";
import { ApiError, maxTimeMs } from "./api.js";
import { mountBoard } from "./board-view.js";
import { mountSettings, mountSteps, mountTabs } from "./controls.js";
import { Latest } from "./latest.js";
import { linkTo, loadLink, showInAddressBar } from "./link.js";
import { mountLoadPanel } from "./load-panel.js";
import { mountRecordPanel } from "./record-panel.js";
import { mountReviewPanel } from "./review-panel.js";
import { renderScoreboard } from "./scoreboard.js";
import { Searches } from "./searches.js";
import { mountSetupPanel, paintSquare } from "./setup-panel.js";
import { mountShare } from "./share.js";
import { Store } from "./store.js";
import { hideTrouble, showTrouble } from "./trouble.js";

const opening = new Latest();
/** @type {Store | undefined} */
let mounted;

/**
 * @param {Place} place
 * @param {number} maxMs
 */
function mount(place, maxMs) {
  const store = new Store(place, maxMs, onStoreChange);
  const searches = new Searches(maxMs, render);
  const views = [
    mountTabs(store),
    mountBoard(store, searches, (row, column) => paintSquare(store, row, column)),
    () => renderScoreboard(store),
    mountSteps(store),
    mountSettings(store),
    mountAnalysisPanel(store, searches),
    mountReviewPanel(store, searches),
    mountLoadPanel(store),
    mountSetupPanel(store),
    mountRecordPanel(store),
    renderTrouble,
  ];
  mountShare(store, searches);

  function onStoreChange() {
    // A link that is still being opened is older than this change.
    opening.cancel();
    showInAddressBar(linkTo(store));
    searches.keepUpWith(store);
    render();
  }

  function render() {
    for (const view of views) view();
  }

  function renderTrouble() {
    const { trouble } = store;
    const error = trouble?.error ?? searches.error;
    if (!error) return hideTrouble();
    showTrouble(error, trouble && !trouble.retry ? "Dismiss" : "Try again", () => {
      searches.retry();
      store.clearTrouble();
      trouble?.retry?.();
    });
  }

  return store;
}

/**
 * @param {string} hash
 * @param {Error} [earlierError] Why the link that was asked for is not the one being opened.
 */
function open(hash, earlierError) {
  opening.run(
    (signal) => Promise.all([loadLink(hash, signal), maxTimeMs(signal)]),
    ([{ place, opponent, ownSide }, maxMs]) => {
      mounted ??= mount(place, maxMs);
      mounted.restore(place, opponent, ownSide);
      if (earlierError) mounted.report(earlierError);
    },
    (error) => {
      const isBadLink = hash !== "" && error instanceof ApiError && !error.isTemporary;
      if (isBadLink) open("", new Error(`this link cannot be opened: ${error.message}`));
      else if (mounted) mounted.report(error, () => open(hash));
      else showTrouble(error, "Try again", () => open(hash));
    },
  );
}

addEventListener("hashchange", (event) => open(new URL(event.newURL).hash));
open(location.hash);
