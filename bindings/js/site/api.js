// Takes the place of the page's own api.js where there is no server: the engine runs in this browser.

/** @import { Abilities, Call, Replies } from "./types.js" */
import { ApiError, UNREACHABLE } from "./api-error.js";
import { Engine, Problem } from "./engine/index.js";

const MAX_TIME_MS = 60_000;
/** The first answer waits for some megabytes, and no later one can get lost. */
export const PATIENCE_MS = 60_000;

/**
 * An engine's searches wait for each other, so those that can take long have their own, and hold up no move.
 * @type {Record<string, Promise<Engine>>}
 */
const engines = {};

/** @param {{route: string, body: object}} call */
function engineFor({ route, body }) {
  const job = route !== "move" && "time_limit_ms" in body && body.time_limit_ms ? route : "quick";
  return (engines[job] ??= Engine.load().catch((error) => {
    delete engines[job];
    throw new ApiError({ code: UNREACHABLE, detail: `the engine cannot be loaded: ${error.message}` });
  }));
}

/**
 * @param {{route: string, body: object}} call
 * @param {AbortSignal} signal
 * @param {(reply: any) => void} [onProgress]
 */
async function answer({ route, body }, signal, onProgress) {
  /** @type {any} */
  const engine = await engineFor({ route, body });
  const method = route.replace(/[-.](.)/, (_, letter) => letter.toUpperCase());
  try {
    return await engine[method](body, { signal, onProgress });
  } catch (error) {
    throw error instanceof Problem ? new ApiError(error.body) : error;
  }
}

/**
 * @template {keyof Replies} Route
 * @param {Call<Route>} call
 * @param {AbortSignal} signal
 * @param {(reply: Replies[Route]) => void} [onProgress] Only an analysis has any.
 * @returns {Promise<Replies[Route]>}
 */
export const send = (call, signal, onProgress) =>
  answer(call, signal, call.route === "analyze" ? onProgress : undefined);

/**
 * @param {unknown} error
 * @returns {ApiError}
 */
function asRefusal(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/**
 * A refusal stands in the place of its reply.
 * @template {keyof Replies} Route
 * @param {Call<Route>[]} calls
 * @param {AbortSignal} signal
 */
export const sendAll = (calls, signal) => Promise.all(calls.map((call) => send(call, signal).catch(asRefusal)));

/**
 * @param {{route: string, body: object}} call
 * @param {AbortSignal} signal
 * @returns {Promise<Blob>}
 */
export async function sendForFile({ route, body }, signal) {
  if (route === "board.png") return asPng(await sendForFile({ route: "board.svg", body }, signal));
  const type = route === "board.svg" ? "image/svg+xml" : "application/octet-stream";
  return new Blob([await answer({ route, body }, signal)], { type });
}

/** @param {Blob} svg */
async function asPng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/**
 * @template {keyof Replies} Route
 * @param {Call<Route>} call
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns {Promise<Replies[Route]>}
 */
export const sendWithFile = ({ route, body }, file, signal) => answer({ route, body: { ...body, file } }, signal);

/** @type {(signal: AbortSignal) => Promise<Abilities>} */
export const findAbilities = async () => ({ maxTimeMs: MAX_TIME_MS, hasGames: false });
