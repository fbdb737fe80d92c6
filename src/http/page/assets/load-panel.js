// Takes a board or game records: typed, pasted, chosen or dropped.

/** @import { Reading } from "./reader.js" */
/** @import { Store } from "./store.js" */
import { byId, isField, setText } from "./dom.js";
import { mountGameChooser } from "./game-chooser.js";
import { Latest } from "./latest.js";
import { read, readBoard } from "./reader.js";

/** @param {Store} store */
export function mountLoadPanel(store) {
  const pasted = byId("pasted", HTMLTextAreaElement);
  const filePicker = byId("file", HTMLInputElement);
  const question = byId("side-question");
  const sideButtons = [...question.querySelectorAll("button")];
  const offerGames = mountGameChooser((game) => store.openRecord(game));
  const reading = new Latest();
  let boardWithoutSide = "";

  /** @param {string} detail */
  function showError(detail) {
    setText(byId("load-error"), detail);
    pasted.setAttribute("aria-invalid", String(detail !== ""));
  }

  /** @param {Reading} found */
  function use(found) {
    showError("");
    if ("snapshot" in found) {
      store.restore(found.snapshot, true);
    } else if ("lacksSide" in found) {
      store.setTab("load");
      boardWithoutSide = found.lacksSide;
      question.hidden = false;
      sideButtons[0].focus();
    } else if ("setup" in found) {
      store.begin(found.setup, { opponent: null });
    } else if (found.games.length === 1 && !("error" in found.games[0])) {
      store.openRecord(found.games[0]);
    } else {
      store.setTab("load");
      offerGames(found.games);
    }
  }

  /** @param {(signal: AbortSignal) => Promise<Reading>} work */
  function load(work) {
    // A position that is being set up stays on the board until there is something to replace it.
    if (!store.editing) store.setTab("load");
    showError("");
    offerGames([]);
    reading.run(work, use, (error) => {
      showError(error.message);
      if (store.editing) store.report(error);
      render();
    });
    render();
  }

  /** @param {Blob | string} input */
  function open(input) {
    pasted.value = typeof input === "string" ? input : "";
    question.hidden = true;
    load((signal) => read(input, signal));
  }

  /** @param {DataTransfer | null} transfer */
  function openTransfer(transfer) {
    const input = transfer?.files[0] ?? transfer?.getData("text/plain");
    if (input) open(input);
  }

  byId("load-form").addEventListener("submit", (event) => {
    event.preventDefault();
    open(pasted.value);
  });
  pasted.addEventListener("input", () => {
    reading.cancel();
    question.hidden = true;
  });
  for (const button of sideButtons) {
    const side = button.value === "white" ? "white" : "black";
    button.addEventListener("click", () => load((signal) => readBoard(boardWithoutSide, signal, side)));
  }
  byId("choose-file").addEventListener("click", () => filePicker.click());
  filePicker.addEventListener("change", () => {
    if (filePicker.files?.[0]) open(filePicker.files[0]);
    // Otherwise choosing the same file again would do nothing.
    filePicker.value = "";
  });
  document.addEventListener("paste", (event) => {
    if (!isField(event.target)) openTransfer(event.clipboardData);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    openTransfer(event.dataTransfer);
  });

  let { place, tab } = store.state;
  function render() {
    // Someone who has moved on no longer wants what was being read.
    if (store.state.tab !== tab || (store.state.place !== place && !store.state.opponent)) reading.cancel();
    ({ place, tab } = store.state);
    byId("open").classList.toggle("busy", reading.isRunning);
  }
  return render;
}
