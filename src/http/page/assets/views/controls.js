// The buttons and keys that move through the game, and the choice of panel.

/** @import { Tab } from "../types.js" */
/** @import { Store } from "../store.js" */
import { byId, isField, setAvailable } from "../dom.js";

/** @param {Store} store */
export function mountSteps(store) {
  const canUndo = () => store.stepTarget(-1) !== null;
  const canRedo = () => store.stepTarget(1) !== null;
  const steps = [
    { id: "to-start", key: "Home", isAvailable: canUndo, take: () => store.goTo(store.state.retrying ?? 0) },
    {
      id: "undo",
      key: "ArrowLeft",
      isAvailable: () => canUndo() || store.queued.length > 0,
      take: () => store.undo(),
    },
    { id: "redo", key: "ArrowRight", isAvailable: canRedo, take: () => store.goTo(store.stepTarget(1) ?? 0) },
    {
      id: "to-end",
      key: "End",
      isAvailable: canRedo,
      take: () => store.goTo(store.state.place.line.turns.length),
    },
  ];

  for (const { id, isAvailable, take } of steps)
    byId(id).addEventListener("click", () => isAvailable() && take());
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isField(event.target))
      return;
    const step = steps.find(({ key }) => key === event.key);
    if (!step) return;
    event.preventDefault();
    if (step.isAvailable()) step.take();
  });

  return function render() {
    for (const { id, isAvailable } of steps) setAvailable(byId(id), isAvailable());
  };
}

/** @param {Store} store */
export function mountScoresSwitch(store) {
  const showScores = byId("show-scores", HTMLInputElement);
  showScores.addEventListener("change", () => store.setShowScores(showScores.checked));
  return () => void (showScores.checked = store.state.showScores);
}

/**
 * Toggle buttons, not ARIA tabs, which would take the arrow keys away from undo and redo.
 * @param {Store} store
 */
export function mountTabs(store) {
  const buttons = [...byId("tabs").querySelectorAll("button")];
  for (const button of buttons) {
    button.hidden = button.value === "explorer" && !store.abilities.hasGames;
    button.addEventListener("click", () => store.setTab(/** @type {Tab} */ (button.value)));
  }

  return function render() {
    for (const button of buttons) {
      const panel = byId(`${button.value}-panel`);
      const isOpen = button.value === store.state.tab;
      const losesFocus = !isOpen && panel.contains(document.activeElement);
      if (losesFocus) buttons.find(({ value }) => value === store.state.tab)?.focus({ preventScroll: true });
      button.setAttribute("aria-pressed", String(isOpen));
      button.classList.toggle("unfinished", button.value === "setup" && store.state.draft !== null);
      panel.hidden = !isOpen;
    }
  };
}
