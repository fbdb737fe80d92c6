// Starts the page: opens what the address holds, and redraws every view when anything changes.

/** @import { Info, Snapshot } from "./types.js" */
import { dropLateUpdate, remember, rememberedTags } from "./address.js";
import { mountAnalysisPanel } from "./analysis-panel.js";
import { ApiError, serverInfo } from "./api.js";
import { mountBoard } from "./board-view.js";
import { mountSettings, mountSteps, mountTabs } from "./controls.js";
import { byId } from "./dom.js";
import { mountDownloads } from "./download.js";
import { mountExplorerPanel } from "./explorer-panel.js";
import { Latest } from "./latest.js";
import { loadLink } from "./link.js";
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
/** Until an address has been opened, what is on screen must not be written over it. */
let isOpen = false;
/** @type {Snapshot | undefined} What is shown for a damaged link, which stays in the address to be mended. */
let standIn;

/**
 * @param {Snapshot} snapshot
 * @param {Info} server
 */
function mount(snapshot, server) {
  const store = new Store(snapshot, server, onStoreChange);
  const searches = new Searches(server.limits.max_time_ms, render);
  const views = [
    mountTabs(store),
    mountBoard(store, searches, (row, column) => paintSquare(store, row, column)),
    () => renderScoreboard(store),
    mountSteps(store),
    mountSettings(store),
    mountAnalysisPanel(store, searches),
    mountReviewPanel(store, searches),
    mountExplorerPanel(store, searches),
    mountLoadPanel(store),
    mountSetupPanel(store),
    mountRecordPanel(store, searches),
    renderTrouble,
  ];
  mountShare(store, searches);
  mountDownloads(store);

  /** @param {boolean} [leavesWork] */
  function onStoreChange(leavesWork) {
    if (isOpen && store.state !== standIn) remember(store.state, leavesWork);
    searches.keepUpWith(store);
    render();
  }

  function render() {
    if (isOpen) for (const view of views) view();
  }

  function renderTrouble() {
    const { trouble } = store;
    const error = trouble?.error ?? searches.error;
    if (!error) return hideTrouble();
    showTrouble(error, trouble && !trouble.retry ? "Dismiss" : "Try again", () => {
      searches.retry();
      trouble?.retry?.();
      store.clearTrouble();
    });
  }

  return store;
}

/** @param {boolean} value */
function setOpen(value) {
  isOpen = value;
  byId("desk").inert = !value;
  byId("status").classList.toggle("busy", !value);
}

/**
 * @param {string} hash
 * @param {Error} [earlierError] Why the link that was asked for is not the one being opened.
 */
function open(hash, earlierError) {
  setOpen(false);
  dropLateUpdate();
  hideTrouble();
  opening.run(
    (signal) =>
      Promise.all([
        loadLink(hash, signal, earlierError ? {} : rememberedTags()),
        mounted?.server ?? serverInfo(signal),
      ]),
    ([{ snapshot, damage = earlierError }, server]) => {
      mounted ??= mount(snapshot, server);
      mounted.restore(snapshot);
      standIn = damage && mounted.state;
      setOpen(true);
      if (damage) mounted.report(damage);
      else mounted.clearTrouble();
    },
    (error) => {
      const isBadLink = hash !== "" && !(error instanceof ApiError && error.isTemporary);
      if (isBadLink) open("", new Error(`this link cannot be opened: ${error.message}`));
      else showTrouble(error, "Try again", () => open(hash, earlierError));
    },
  );
}

addEventListener("hashchange", () => open(location.hash));
open(location.hash);
