// Takes a board or game records: typed, pasted, chosen or dropped.

/** @import { Reading } from "./reader.js" */
/** @import { Store } from "./store.js" */
/** @import { RecordOrError } from "./types.js" */
/** @import { NameLists } from "./wthor-names.js" */
import { byId, isField, setText } from "./dom.js";
import { mountGameChooser } from "./game-chooser.js";
import { Latest } from "./latest.js";
import { read, readBoard } from "./reader.js";
import { isNameList, readNameLists, withNames } from "./wthor-names.js";

/** @param {Store} store */
export function mountLoadPanel(store) {
  const pasted = byId("pasted", HTMLTextAreaElement);
  const filePicker = byId("file", HTMLInputElement);
  const question = byId("side-question");
  const sideButtons = [...question.querySelectorAll("button")];
  const offerGames = mountGameChooser((game) => store.openRecord(game));
  const reading = new Latest();
  let boardWithoutSide = "";
  /** @type {RecordOrError[]} They stay until another file's take their place. */
  let listed = [];
  /** @type {NameLists} Kept for the next year's file. */
  let names = {};

  /** @param {RecordOrError} game */
  const named = (game) => ("error" in game ? game : withNames(game, names));

  /** @param {string} detail */
  function showError(detail) {
    setText(byId("load-error"), detail);
    pasted.setAttribute("aria-invalid", String(detail !== ""));
  }

  /** @param {Reading} found */
  function use(found) {
    showError("");
    question.hidden = true;
    if ("snapshot" in found) {
      store.restore(found.snapshot, true);
    } else if ("lacksSide" in found) {
      store.setTab("load");
      boardWithoutSide = found.lacksSide;
      question.hidden = false;
      sideButtons[0].focus();
    } else if ("setup" in found) {
      if (/[BW]/.test(found.setup.board.join(""))) store.openRecord({ start: found.setup });
      else showError("this board has no discs");
    } else if (found.games.length === 1 && !("error" in found.games[0])) {
      store.openRecord(withNames(found.games[0], names));
    } else {
      store.setTab("load");
      offerGames(found.games.map(named), found.games === listed);
      listed = found.games;
    }
  }

  /** @param {(signal: AbortSignal) => Promise<Reading>} work */
  function load(work) {
    // A position that is being set up stays on the board until there is something to replace it.
    if (!store.editing) store.setTab("load");
    showError("");
    reading.run(work, use, (error) => {
      showError(error.message);
      if (store.editing) store.report(error);
      render();
    });
    render();
  }

  /** @param {string} text */
  function openText(text) {
    pasted.value = text;
    question.hidden = true;
    load((signal) => read(text, signal));
  }

  /** @param {File[]} files One with games, the lists of its names, or both. */
  function openFiles(files) {
    pasted.value = "";
    question.hidden = true;
    load(async (signal) => {
      const [file, another] = files.filter((each) => !isNameList(each));
      if (another)
        throw new Error(`open one file of games at a time, not both ${file.name} and ${another.name}`);
      names = { ...names, ...(await readNameLists(files)) };
      if (file) return read(file, signal);
      if (listed.length === 0)
        throw new Error("these are WTHOR's names; now choose a .wtb file for the games");
      return { games: listed };
    });
  }

  /** @param {DataTransfer | null} transfer */
  function openTransfer(transfer) {
    const text = transfer?.getData("text/plain");
    if (transfer?.files.length) openFiles([...transfer.files]);
    else if (text) openText(text);
  }

  byId("load-form").addEventListener("submit", (event) => {
    event.preventDefault();
    openText(pasted.value);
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
    if (filePicker.files?.length) openFiles([...filePicker.files]);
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
    if (store.state.tab !== tab || (store.state.place !== place && !store.state.tree.players))
      reading.cancel();
    ({ place, tab } = store.state);
    byId("open").classList.toggle("busy", reading.isRunning);
  }
  return render;
}
