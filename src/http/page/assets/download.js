// Saves the line on the board as a record, or its position as a picture. The server writes both.

/** @import { Store } from "./store.js" */
import { fetchFile } from "./api.js";
import { byId, element } from "./dom.js";
import { Latest } from "./latest.js";
import { compactSetupOf, squaresOf, wayTo } from "./line.js";
import { withMain } from "./tree.js";

/** Long enough for a browser to ask where to save. */
const KEEP_FILE_MS = 60_000;

/**
 * @param {Store} store
 * @param {string} format
 * @returns {[route: string, body: object]}
 */
function requestFor({ editing, state: { tree, place } }, format) {
  if (format === "png" || format === "svg") {
    return [
      `board.${format}`,
      { ...(editing ? compactSetupOf(editing) : wayTo(place)), size: 1024, marks: "last" },
    ];
  }
  const { main, tags } = place.line === tree.main ? tree : withMain(tree, place.line);
  const game = editing
    ? { ...compactSetupOf(editing), moves: [] }
    : { ...compactSetupOf(main.positions[0]), moves: squaresOf(main.turns), tags };
  return ["replay", { record: JSON.stringify(game), format: "json", output: format }];
}

/** @param {Store} store */
export function mountDownloads(store) {
  const downloading = new Latest();

  /** @param {string} format */
  function download(format) {
    downloading.run(
      (signal) => fetchFile(...requestFor(store, format), signal),
      (file) => {
        const href = URL.createObjectURL(file);
        element("a", { href, download: `othello.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
      },
      (error) => store.report(error, () => download(format)),
    );
  }

  for (const button of byId("downloads").querySelectorAll("button")) {
    button.addEventListener("click", () => download(button.value));
  }
}
