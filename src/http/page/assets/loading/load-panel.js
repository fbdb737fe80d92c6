// Takes a link, a board or game records: typed, pasted, chosen or dropped.

/** @import { Snapshot, Tree } from "../types.js" */
/** @import { Keeper } from "../keeping/keeper.js" */
/** @import { Store } from "../store.js" */
/** @import { Choice } from "./game-chooser.js" */
/** @import { GameFile, NameLists } from "./game-file.js" */
/** @import { Listing } from "./listed-file.js" */
import { ApiError } from "../api-error.js";
import { byId, setText } from "../dom.js";
import { hashIn } from "../keeping/link-reading.js";
import { Latest } from "../latest.js";
import { playerNamed } from "../words.js";
import { GameChooser } from "./game-chooser.js";
import { listKindOf, loadGame } from "./game-file.js";
import { ListedFile } from "./listed-file.js";
import { onTransfer } from "./transfer.js";

/** @typedef {{snapshot: Snapshot, damage?: Error} | {tree: Tree} | {lacksSide: GameFile} | Listing} Reading */

/** A larger file is no link, and is not looked at. */
const LARGEST_LINK_BYTES = 65_536;
/** @type {Choice} */
const NO_CHOICE = { player: "", words: "" };

/**
 * A game opens with its review, and a position with its scores.
 * @type {(tree: Tree) => Pick<Snapshot, "tree" | "tab">}
 */
const viewOf = (tree) => ({ tree, tab: tree.main.turns.length > 0 ? "review" : "analysis" });

/**
 * @param {Store} store
 * @param {Keeper} keeper
 */
export function mountLoadPanel(store, keeper) {
  const { shelf } = keeper;
  const pasted = byId("pasted", HTMLTextAreaElement);
  const question = byId("side-question");
  const sideButtons = [...question.querySelectorAll("button")];
  const listed = new ListedFile(shelf);
  const reading = new Latest();
  const chooser = new GameChooser({
    onOpen: (file, game) => store.load(async (signal) => viewOf(await loadTree(file, game, signal))),
    onChoice: (choice) => shelf.keepSetting("choice", choice),
    onError: (error) => showError(error.message),
    onDrawn: () => chooser.markOpen(store.state.tree),
  });
  /** @type {GameFile | undefined} */
  let withoutSide;

  /** @param {string} detail */
  function showError(detail) {
    setText(byId("load-error"), detail);
    pasted.setAttribute("aria-invalid", String(detail !== ""));
  }

  /** @type {(file: GameFile, game: number, signal: AbortSignal) => Promise<Tree>} */
  async function loadTree(file, game, signal) {
    const tree = await loadGame(file, game, signal);
    const { black, white } = tree.main.positions[0].discs;
    if (black + white === 0) throw new Error("this board has no discs");
    return keeper.recognise(tree, signal);
  }

  /**
   * @param {GameFile} given
   * @param {NameLists} lists
   * @param {AbortSignal} signal
   * @returns {Promise<Reading>}
   */
  async function read(given, lists, signal) {
    const hash = given.bytes.size > LARGEST_LINK_BYTES ? null : hashIn(await given.bytes.text());
    if (hash !== null) return keeper.open({ hash, memo: {} }, signal);
    try {
      const listing = await listed.list(given, lists, signal);
      return listing.list.total > 1 ? listing : { tree: await loadTree(listing.file, 1, signal) };
    } catch (error) {
      if (error instanceof ApiError && error.pointer === "/to_move" && !given.side)
        return { lacksSide: given };
      throw error;
    }
  }

  /**
   * @param {File[]} files One with games, the lists of its names, or both.
   * @param {AbortSignal} signal
   */
  async function readFiles(files, signal) {
    const [file, another] = files.filter((each) => !listKindOf(each));
    if (another)
      throw new Error(`open one file of games at a time, not both ${file.name} and ${another.name}`);
    // A copy, since a chosen file can no longer be read once it changes on the disk.
    const copies = await Promise.all(files.map(async (each) => new Blob([await each.arrayBuffer()])));
    const lists = Object.fromEntries(
      files.map((each, index) => [listKindOf(each) ?? "games", copies[index]]),
    );
    const { games, ...names } = lists;
    await listed.recalled;
    const given = games ? { bytes: games, name: file.name } : listed.given;
    if (given) return read(given, names, signal);
    listed.addLists(names);
    throw new Error("these are WTHOR's names; now choose a .wtb file for the games");
  }

  /** @param {Listing} listing */
  function offer({ given, file, list }) {
    const choice = given === listed.given ? chooser.choice : NO_CHOICE;
    store.setTab("load");
    listed.keep(given);
    shelf.keepSetting("choice", choice);
    chooser.offer(file, list, choice);
    byId("game-player").focus();
  }

  /** @param {GameFile} file */
  function askSide(file) {
    store.setTab("load");
    withoutSide = file;
    question.hidden = false;
    sideButtons[0].focus();
  }

  /** @param {Reading} found */
  function use(found) {
    if ("list" in found) return offer(found);
    if ("lacksSide" in found) return askSide(found.lacksSide);
    if ("tree" in found) return store.open(found.tree, viewOf(found.tree));
    store.restore(found.snapshot, true);
    if (found.damage) store.report(found.damage);
  }

  /** @param {(signal: AbortSignal) => Promise<Reading>} work */
  function load(work) {
    // A position that is being set up stays on the board until there is something to replace it.
    if (!store.editing) store.setTab("load");
    showError("");
    question.hidden = true;
    /** @param {Reading} found */
    const onRead = (found) => {
      showError("");
      use(found);
      render();
    };
    reading.run(work, onRead, (error) => {
      showError(error.message);
      if (store.editing) store.report(error);
      render();
    });
    render();
  }

  /** @param {string} text */
  function openText(text) {
    pasted.value = text;
    load((signal) => read({ bytes: new Blob([text]) }, {}, signal));
  }

  /** @param {File[]} files */
  function openFiles(files) {
    pasted.value = "";
    load((signal) => readFiles(files, signal));
  }

  /** Lists the file of an earlier visit. If that fails, the panel is only as it would be without one. */
  function offerKeptFile() {
    /** @param {AbortSignal} signal */
    const listKept = async (signal) => {
      await listed.recalled;
      const choice = (await shelf.setting("choice")) ?? NO_CHOICE;
      return listed.given && { choice, ...(await listed.list(listed.given, {}, signal)) };
    };
    new Latest().run(
      listKept,
      (kept) => kept && byId("chooser").hidden && chooser.offer(kept.file, kept.list, kept.choice),
      () => (hasOfferedKeptFile = false),
    );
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
    button.addEventListener("click", () => {
      const file = withoutSide && { ...withoutSide, side: playerNamed(button.value) ?? undefined };
      if (file) load((signal) => read(file, {}, signal));
    });
  }
  onTransfer(openFiles, openText);

  let hasOfferedKeptFile = false;
  let { place, tab } = store.state;
  function render() {
    const { state } = store;
    // Someone who has moved on no longer wants what was being read.
    if (state.tab !== tab || (state.place !== place && !state.tree.players)) reading.cancel();
    place = state.place;
    tab = state.tab;
    byId("open").classList.toggle("busy", reading.isRunning);
    if (tab !== "load") return;
    if (!hasOfferedKeptFile) offerKeptFile();
    hasOfferedKeptFile = true;
    chooser.markOpen(state.tree);
  }
  return render;
}
