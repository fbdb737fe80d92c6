// The comment on the last move, to read and to write.

/** @import { Place } from "../types.js" */
/** @import { Store } from "../store.js" */
import { byId, setText, setValue } from "../dom.js";
import { moveNumber, pathTo } from "../game/line.js";
import { isWorthKeeping } from "../game/match.js";
import { lastPlacement } from "../words.js";

/** @param {Place} place */
function titleOf(place) {
  const last = lastPlacement(place);
  const number = moveNumber(place.line.turns, place.cursor - 1);
  return last ? `Comment on ${number}. ${last.move}` : "Comment before the first move";
}

/** @param {Store} store */
export function mountComment(store) {
  const field = byId("comment", HTMLTextAreaElement);
  /** Where the comment in the field belongs. It stays there while the user writes, even if the opponent moves. */
  let { place, tree } = store.state;

  field.addEventListener("input", () => store.setComment(pathTo(place), field.value));
  // The field catches up once it is left. Drawing at `blur`, in the middle of a click, would move the button away.
  const catchUp = () => void (pathTo(place) === pathTo(store.state.place) || render());
  addEventListener("click", catchUp);
  addEventListener("keyup", catchUp);
  byId("add-comment").addEventListener("click", () => {
    byId("comment-box").hidden = false;
    field.focus();
    render();
  });

  function render() {
    const isWriting = document.activeElement === field && tree.identity === store.state.tree.identity;
    if (!isWriting) place = store.state.place;
    tree = store.state.tree;
    const { comment = "", unplayable = [] } = tree.notes[pathTo(place)] ?? {};
    // A comment may give the answer away.
    const isShown = isWriting || (comment !== "" && !store.isGuessing);
    setText(byId("comment-title"), titleOf(place));
    if (!isWriting) setValue(field, comment);
    byId("comment-box").hidden = !isShown;
    byId("add-comment").hidden = isShown || store.isGuessing || !isWorthKeeping(tree);

    const lines = unplayable.map((steps) => steps.map(({ move }) => move).join(" "));
    setText(
      byId("unplayable"),
      `The file goes on here with moves that cannot be played: ${lines.join("; ")}.`,
    );
    byId("unplayable").hidden = lines.length === 0;
  }
  return render;
}
