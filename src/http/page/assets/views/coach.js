// Shows the coach's advice, and what can be done about it.

/** @import { Store } from "../store.js" */
/** @import { Advice } from "../thinking/advice.js" */
import { byId, onSingleClick, setText } from "../dom.js";
import { takenBack } from "../game/edits.js";
import { pathTo } from "../game/line.js";
import { isExercise, isPuzzle } from "../game/match.js";
import { toGame, toReviewed, toSecondTry } from "../game/navigation.js";
import { restarted } from "../game/tree.js";
import { explanationOf } from "../thinking/advice.js";
import { startPuzzle } from "./puzzles.js";

/** @param {Store} store */
export function mountCoach(store) {
  /** @type {Advice | undefined} */
  let advice;
  /** The game and the place whose answer the user has asked for. */
  let revealed = { identity: {}, path: "" };

  function placeOfLesson() {
    const { tree, place } = store.state;
    return {
      identity: tree.identity,
      path: pathTo({ line: place.line, cursor: advice?.lesson?.index ?? 0 }),
    };
  }

  function takeBack() {
    if (!advice?.lesson) return;
    const { kind, index } = advice.lesson;
    if (kind === "retry") store.jump(toSecondTry(store.state, index));
    else store.jump(takenBack(store.state, index));
  }

  function refute() {
    if (!advice?.lesson || !advice.explained) return;
    const moves = [advice.explained.move, ...advice.explained.refutation];
    store.refute(advice.lesson.index, moves, advice.reason?.turns ?? moves.length);
  }

  function reveal() {
    revealed = placeOfLesson();
    render(advice);
  }

  function leave() {
    const { state } = store;
    const index = state.retrying ?? state.refuting ?? 0;
    const staysInReview = state.reviewed || advice?.lesson?.kind === "review";
    store.jump(staysInReview ? toReviewed(state, index) : toGame(state));
  }

  function startAgain() {
    const { tree } = store.state;
    store.open(restarted(tree, tree.players));
  }

  const actions = {
    "take-back": takeBack,
    refute,
    reveal,
    "leave-lesson": leave,
    "start-again": startAgain,
    "another-puzzle": () => startPuzzle(store),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = onSingleClick(action);

  /** @param {boolean} isRevealed */
  function showButtons(isRevealed) {
    const { tree, place, retrying, refuting } = store.state;
    const { lesson, fault, answer, explained } = advice ?? {};
    const isOnBoard = !!lesson && lesson.kind !== "review" && lesson.index < place.cursor;
    const isExercising = !!advice && isExercise(tree) && retrying === null && lesson?.kind !== "review";
    const isBetweenTries = isExercising && !(fault && isOnBoard);
    byId("take-back").hidden = !(isOnBoard && (fault || retrying !== null));
    byId("refute").hidden = !explained?.refutation.length;
    byId("reveal").hidden = !answer || isRevealed;
    byId("leave-lesson").hidden = !advice || (retrying === null && refuting === null);
    byId("start-again").hidden = !isExercising || (isPuzzle(tree) && !(isBetweenTries && place.cursor > 0));
    setText(byId("start-again"), isPuzzle(tree) ? "Start again" : "Drill again");
    byId("another-puzzle").hidden = !isBetweenTries || !isPuzzle(tree);
  }

  /** @param {Advice | undefined} latest */
  function render(latest) {
    advice = latest;
    const { identity, path } = placeOfLesson();
    const isRevealed = identity === revealed.identity && path === revealed.path;
    const kind = advice?.lesson?.kind;
    setText(byId("feedback"), advice?.words ?? "");
    setText(byId("reason"), advice ? explanationOf(advice, isRevealed) : "");
    const { classList } = byId("coach");
    classList.toggle("silent", !advice);
    classList.toggle("below", kind === "review");
    classList.toggle("urgent", kind === "retry" || (!!advice?.fault && kind !== "review"));
    showButtons(isRevealed);
  }
  return render;
}
