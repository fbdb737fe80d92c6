// Starts the page: opens what the address holds, and redraws every view when anything changes.

/** @import { Abilities, Snapshot } from "./types.js" */
import { dropLateUpdate, remember, rememberedTags } from "./address.js";
import { mountAnalysisPanel } from "./analysis-panel.js";
import { isTemporary } from "./api-error.js";
import { findAbilities } from "./api.js";
import { mountBoard } from "./board-view.js";
import { mountCoach } from "./coach.js";
import { mountScoresSwitch, mountSteps, mountTabs } from "./controls.js";
import { byId, keepingFocus } from "./dom.js";
import { mountDownloads } from "./download.js";
import { mountExplorerPanel } from "./explorer-panel.js";
import { Latest } from "./latest.js";
import { loadLink } from "./link.js";
import { mountLoadPanel } from "./load-panel.js";
import { mountPlayersCard } from "./players-card.js";
import { mountPracticePanel } from "./practice-panel.js";
import { mountRecordPanel } from "./record-panel.js";
import { mountReviewPanel } from "./review-panel.js";
import { mountScoreboard } from "./scoreboard.js";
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
 * @param {Abilities} abilities
 */
function mount(snapshot, abilities) {
  const store = new Store(snapshot, abilities, onStoreChange);
  const searches = new Searches(abilities.maxTimeMs, render);
  const views = [
    mountTabs(store),
    mountBoard(store, searches, (row, column) => paintSquare(store, row, column)),
    mountScoreboard(store),
    mountSteps(store),
    mountScoresSwitch(store),
    mountPlayersCard(store),
    mountCoach(store, searches),
    mountAnalysisPanel(store, searches),
    mountReviewPanel(store, searches),
    mountExplorerPanel(store, searches),
    mountPracticePanel(store),
    mountLoadPanel(store),
    mountSetupPanel(store),
    mountRecordPanel(store, searches),
    mountDownloads(store, searches),
    renderTrouble,
  ];
  mountShare(store, searches);

  /** @param {boolean} [leavesWork] */
  function onStoreChange(leavesWork) {
    if (isOpen && store.state !== standIn) remember(store.state, leavesWork);
    searches.keepUpWith(store);
    render();
  }

  function render() {
    if (isOpen) keepingFocus(() => views.forEach((view) => view()));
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
        mounted?.abilities ?? findAbilities(signal),
      ]),
    ([{ snapshot, damage = earlierError }, abilities]) => {
      mounted ??= mount(snapshot, abilities);
      mounted.restore(snapshot);
      standIn = damage && mounted.state;
      setOpen(true);
      if (damage) mounted.report(damage);
      else mounted.clearTrouble();
    },
    (error) => {
      byId("status").classList.toggle("busy", opening.isRunning);
      const isBadLink = hash !== "" && !isTemporary(error);
      if (isBadLink) open("", new Error(`this link cannot be opened: ${error.message}`));
      else showTrouble(error, "Try again", () => open(hash, earlierError));
    },
  );
}

addEventListener("hashchange", () => open(location.hash));
open(location.hash);
