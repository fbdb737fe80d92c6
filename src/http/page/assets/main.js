// Starts the page: opens what the address holds, and redraws every view when anything changes.

/** @import { Abilities, Entry, Snapshot } from "./types.js" */
import { isTemporary } from "./api-error.js";
import { findAbilities } from "./api.js";
import { byId, keepingFocus } from "./dom.js";
import { Follower } from "./game/follower.js";
import { enter, remember } from "./keeping/address.js";
import { Keeper } from "./keeping/keeper.js";
import { Shelf } from "./keeping/shelf.js";
import { Latest } from "./latest.js";
import { mountLoadPanel } from "./loading/load-panel.js";
import { Store } from "./store.js";
import { adviceOf } from "./thinking/advice.js";
import { Searches } from "./thinking/searches.js";
import { mountAnalysisPanel } from "./views/analysis-panel.js";
import { mountBoard } from "./views/board-view.js";
import { mountCoach } from "./views/coach.js";
import { mountComment } from "./views/comment.js";
import { mountScoresSwitch, mountSteps, mountTabs } from "./views/controls.js";
import { mountDownloads } from "./views/download.js";
import { mountExplorerPanel } from "./views/explorer-panel.js";
import { mountKeptGames } from "./views/kept-games.js";
import { mountPlayersCard } from "./views/players-card.js";
import { mountPracticePanel } from "./views/practice-panel.js";
import { mountPuzzles } from "./views/puzzles.js";
import { mountRecordPanel } from "./views/record-panel.js";
import { mountReviewPanel } from "./views/review-panel.js";
import { mountScoreboard } from "./views/scoreboard.js";
import { mountSetupPanel, paintSquare } from "./views/setup-panel.js";
import { mountShare } from "./views/share.js";
import { hideTrouble, showTrouble } from "./views/trouble.js";

const shelf = new Shelf();
const keeper = new Keeper(shelf);
const follower = new Follower(shelf);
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
  const store = new Store(snapshot, abilities, follower, onChange);
  const searches = new Searches(abilities.maxTimeMs, onChange);
  const views = [
    mountTabs(store),
    mountBoard(store, searches, (row, column) => paintSquare(store, row, column)),
    mountScoreboard(store),
    mountSteps(store),
    mountScoresSwitch(store),
    mountPlayersCard(store),
    mountCoach(store),
    mountAnalysisPanel(store, searches),
    mountReviewPanel(store, searches),
    mountExplorerPanel(store, searches, keeper),
    mountPracticePanel(store),
    mountPuzzles(store),
    mountLoadPanel(store, keeper),
    mountSetupPanel(store),
    mountRecordPanel(store, searches),
    mountComment(store),
    mountDownloads(store, keeper),
    mountKeptGames(store, keeper),
    renderTrouble,
  ];
  mountShare(store, searches);
  shelf.onChange = onChange;
  /** The shelf's trouble is announced once, and then stays with the list of games. */
  let dismissed = "";

  /** @param {boolean} [leavesWork] */
  function onChange(leavesWork) {
    if (!isOpen) return;
    const { state } = store;
    if (state !== standIn) {
      keeper.keep(state.tree);
      remember(keeper.entryOf(state), leavesWork);
    }
    searches.keepUpWith(store, keeper.copyOf(state.tree));
    const advice = adviceOf(store, searches);
    keepingFocus(() => views.forEach((view) => view(advice)));
  }

  function renderTrouble() {
    const { trouble } = store;
    const error = trouble?.error ?? searches.error;
    if (!error) return renderShelfTrouble();
    showTrouble(error, trouble && !trouble.retry ? "Dismiss" : "Try again", () => {
      searches.retry();
      trouble?.retry?.();
      store.clearTrouble();
    });
  }

  function renderShelfTrouble() {
    if (shelf.trouble === "" || shelf.trouble === dismissed) return hideTrouble();
    showTrouble(new Error(shelf.trouble), "Dismiss", () => {
      dismissed = shelf.trouble;
      onChange();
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
 * @param {Entry} entry
 * @param {Error} [earlierError] Why the link that was asked for is not the one being opened.
 */
function open(entry, earlierError) {
  setOpen(false);
  mounted?.suspend();
  hideTrouble();
  opening.run(
    (signal) =>
      Promise.all([
        keeper.open(entry, signal),
        mounted?.abilities ?? findAbilities(signal),
        follower.recall(),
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
      const isBadLink = entry.hash !== "" && !isTemporary(error);
      if (isBadLink) open({ hash: "", memo: {} }, new Error(`this link cannot be opened: ${error.message}`));
      else showTrouble(error, "Try again", () => open(entry, earlierError));
    },
  );
}

addEventListener("popstate", () => open(enter()));
open(enter());
