// From the API's tree of a record, whose variations nest, to the page's, whose variations are whole lines.

/** @import { Call, GameRecord, Note, Notes, Place, Replies, Start, Step, Tags, Tree } from "../types.js" */
import { ApiError } from "../api-error.js";
import { forksOf, pathTo } from "./line.js";
import { attemptBranches, loadLine } from "./playing.js";
import { treeOf } from "./tree.js";

/** @typedef {{place: Place, steps: Step[]}} Fork Steps that start at a place. */

/** @param {Step[]} steps */
const movesIn = (steps) => steps.map(({ move }) => move);

/**
 * Two lines may say something at the same place, and so may a pass and the move before it.
 * @param {Notes} notes
 * @param {string} path
 * @param {Note} added
 */
function addNote(notes, path, { comment, glyphs, unplayable }) {
  if (!comment && !glyphs && !unplayable) return;
  const note = (notes[path] ??= {});
  if (comment) note.comment = note.comment ? `${note.comment}\n${comment}` : comment;
  if (glyphs) note.glyphs = [...(note.glyphs ?? []), ...glyphs];
  if (unplayable) note.unplayable = [...(note.unplayable ?? []), ...unplayable];
}

/**
 * Notes what is said of steps that have been played, and gives their variations.
 * @param {Notes} notes
 * @param {Fork} fork Its line has the steps.
 * @returns {Fork[]}
 */
function takeIn(notes, { place, steps }) {
  const { line } = place;
  let { cursor } = place;
  return steps.flatMap((step) => {
    const before = { line, cursor };
    const leavesOutPass = line.turns[cursor].move !== step.move;
    cursor += leavesOutPass ? 2 : 1;
    addNote(notes, pathTo({ line, cursor }), step);
    return (step.variations ?? []).map((variation) => ({ place: before, steps: variation }));
  });
}

/**
 * @param {GameRecord} record
 * @param {AbortSignal} signal
 * @returns {Promise<Tree>}
 */
export async function loadStudy({ start, line: steps = [], comment, tags, about, preset = 0 }, signal) {
  const main = await loadLine(start, movesIn(steps), signal);
  const lines = [main];
  /** @type {Notes} */
  const notes = {};
  addNote(notes, "", { comment });

  let forks = takeIn(notes, { place: { line: main, cursor: 0 }, steps });
  while (forks.length > 0) {
    const branches = forks.map((fork) => ({ place: fork.place, moves: movesIn(fork.steps) }));
    const attempts = await attemptBranches(branches, signal);
    forks = forks.flatMap((fork, index) => {
      const { line, refused } = attempts[index];
      lines.push(line);
      if (refused !== undefined)
        addNote(notes, pathTo({ line, cursor: line.turns.length }), {
          unplayable: [fork.steps.slice(refused)],
        });
      return takeIn(notes, {
        place: { line, cursor: fork.place.cursor },
        steps: fork.steps.slice(0, refused),
      });
    });
  }

  const partings = forksOf(lines);
  const variations = lines.filter((line, index) => index > 0 && partings[index] < line.turns.length);
  return treeOf(main, { variations, notes, tags, about: about ?? null, preset });
}

/**
 * Asks for one game as a tree.
 * @type {(game: {start?: Start, transcript: string, tags: Tags}) => Call<"replay">}
 */
export const treeCall = ({ start, transcript, tags }) => ({
  route: "replay",
  body: { ...start, moves: transcript, tags, output: "tree" },
});

/** @param {Replies["replay"]} reply */
export function onlyGameIn({ games: [game] }) {
  if ("error" in game) throw new ApiError(game.error);
  return game;
}
