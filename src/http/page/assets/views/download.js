// Saves the game as a record, or the position on the board as a picture. The API writes both.

/** @import { Review } from "../types.js" */
/** @import { Keeper } from "../keeping/keeper.js" */
/** @import { Store } from "../store.js" */
import { sendForFile } from "../api.js";
import { byId, element, setText } from "../dom.js";
import { compactSetupOf, wayTo } from "../game/line.js";
import { studyOf } from "../game/study-writing.js";
import { commentCount } from "../game/tree.js";
import { Latest } from "../latest.js";
import { reviewQuestionOf } from "../thinking/searches.js";
import { counted } from "../words.js";

/** Long enough for a browser to ask where to save. */
const KEEP_FILE_MS = 60_000;
const PICTURES = ["png", "svg"];

/**
 * @param {Store} store
 * @param {Review | undefined} review
 * @param {string} output
 * @param {AbortSignal} signal
 */
async function fileOf({ editing, state: { tree, place } }, review, output, signal) {
  if (PICTURES.includes(output)) {
    const position = editing ? compactSetupOf(editing) : wayTo(place);
    return sendForFile(
      { route: `board.${output}`, body: { ...position, size: 1024, marks: "last" } },
      signal,
    );
  }
  if (editing)
    return sendForFile({ route: "replay", body: { ...compactSetupOf(editing), moves: [], output } }, signal);
  const record = JSON.stringify({ ...studyOf(tree), review });
  return sendForFile({ route: "replay", body: { record, format: "json", output } }, signal);
}

/**
 * @param {Store} store
 * @param {boolean} isReviewed
 */
function contentsOf({ editing, state: { tree } }, isReviewed) {
  if (editing) return "The position being set up.";
  const { length } = tree.variations;
  const hasComments = commentCount(tree) > 0;
  const study = [hasComments && "its comments", length > 0 && counted(length, "variation")].filter(Boolean);
  const extras = /** @type {string[]} */ (isReviewed ? ["its review", ...study] : study);
  const game =
    extras.length > 0 ? `The game with ${new Intl.ListFormat("en-GB").format(extras)}` : "The game";
  const lack = study.length > 0 ? " GGF has no room for comments or variations." : "";
  return `${game}, or a picture of the board.${lack}`;
}

/**
 * @param {Store} store
 * @param {Keeper} keeper
 */
export function mountDownloads(store, keeper) {
  /** That of the game, even while a variation's is shown. */
  function reviewOfGame() {
    const question = reviewQuestionOf({ ...store.state, reviewed: null });
    return keeper.copyOf(store.state.tree).recall("review", question)?.result;
  }

  const withReview = byId("with-review", HTMLInputElement);
  withReview.addEventListener("change", render);
  const review = () => (withReview.checked ? reviewOfGame() : undefined);

  /** @type {Record<string, Latest>} One for each format, so that a quick file does not cancel a slow one. */
  const downloading = {};

  /** @param {string} format */
  function download(format) {
    (downloading[format] ??= new Latest()).run(
      (signal) => fileOf(store, review(), format, signal),
      (file) => {
        const href = URL.createObjectURL(file);
        element("a", { href, download: `othello.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
        render();
      },
      (error) => store.report(error, () => download(format)),
    );
    render();
  }

  for (const button of byId("downloads").querySelectorAll("button"))
    button.addEventListener("click", () => download(button.value));

  function render() {
    setText(byId("download-contents"), contentsOf(store, !!review()));
    byId("review-choice").hidden = !reviewOfGame() || !!store.editing;
    const isBusy = Object.values(downloading).some(({ isRunning }) => isRunning);
    byId("download-title").classList.toggle("busy", isBusy);
  }
  return render;
}
