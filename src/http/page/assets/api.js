// The only module that talks to the server. Addresses are relative, so a proxy may add a prefix.

/** @import { Call, Problem, RecordOrError, Replies, Start, State } from "./types.js" */

const UNREACHABLE = "unreachable";

export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor({ code, detail, pointer }) {
    super(detail);
    this.code = code;
    this.pointer = pointer;
  }

  /** Whether the same request might succeed later. */
  get isTemporary() {
    return [UNREACHABLE, "overloaded", "request_timeout", "internal"].includes(this.code);
  }
}

/** @param {string} route */
export const addressOf = (route) => new URL(`v1/${route}`, document.baseURI).href;

/**
 * @param {string} route
 * @param {RequestInit} options
 */
async function fetchText(route, options) {
  let response, text;
  try {
    response = await fetch(addressOf(route), options);
    text = await response.text();
  } catch {
    options.signal?.throwIfAborted();
    throw new ApiError({ code: UNREACHABLE, detail: "the server cannot be reached" });
  }
  if (response.ok) return text;
  if (response.headers.get("content-type")?.includes("problem+json")) throw new ApiError(JSON.parse(text));
  // A proxy answered in the server's place.
  throw new ApiError({ code: UNREACHABLE, detail: `the server cannot be reached (HTTP ${response.status})` });
}

/**
 * @template {keyof Replies} Route
 * @param {Call<Route>} call
 * @param {AbortSignal} signal
 * @returns {Promise<Replies[Route]>}
 */
export async function send({ route, body }, signal) {
  return JSON.parse(await fetchText(route, { method: "POST", body: JSON.stringify(body), signal }));
}

/**
 * The position before each of the moves, in one request.
 * @param {Start} start
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<State[]>}
 */
export async function positionsBefore(start, moves, signal) {
  if (moves.length === 0) return [];
  const lines = moves.map((_, count) =>
    JSON.stringify({ op: "play", ...start, moves: moves.slice(0, count) }),
  );
  const text = await fetchText("batch", { method: "POST", body: lines.join("\n"), signal });
  return text
    .trim()
    .split("\n")
    .map((line) => {
      const { result, error } = JSON.parse(line);
      if (error) throw new ApiError(error);
      return result;
    });
}

/**
 * @param {Blob | string} records Sent as they are, since some formats are binary.
 * @param {AbortSignal} signal
 * @returns {Promise<RecordOrError[]>}
 */
export async function replay(records, signal) {
  return JSON.parse(await fetchText("replay", { method: "POST", body: records, signal })).games;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<number>}
 */
export async function maxTimeMs(signal) {
  return JSON.parse(await fetchText("info", { signal })).limits.max_time_ms;
}
