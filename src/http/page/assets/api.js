// The only module that talks to the server. Addresses are relative, so a proxy may add a prefix.

/** @import { Call, Info, Problem, RecordOrError, Replies, Start, State } from "./types.js" */

export const UNREACHABLE = "unreachable";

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
 * @template Body
 * @param {string} route
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<Body>} read
 */
async function fetchBody(route, options, read) {
  try {
    const response = await fetch(addressOf(route), options);
    if (response.ok) return await read(response);
    if (response.headers.get("content-type")?.includes("problem+json"))
      throw new ApiError(await response.json());
    // A proxy answered in the server's place.
    throw new ApiError({
      code: UNREACHABLE,
      detail: `the server cannot be reached (HTTP ${response.status})`,
    });
  } catch (error) {
    options.signal?.throwIfAborted();
    throw error instanceof ApiError
      ? error
      : new ApiError({ code: UNREACHABLE, detail: "the server cannot be reached" });
  }
}

/** @param {Response} response */
const asJson = (response) => response.json();

/**
 * Reads server-sent events up to the result. An EventSource would hide the Problem of a refusal.
 * @param {Response} response
 * @param {(reply: any) => void} onProgress
 */
async function followEvents({ body }, onProgress) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const [, name, data] = event.match(/^event: (.*)\ndata: (.*)/) ?? [];
      if (name === "result") return JSON.parse(data);
      if (name === "problem") throw new ApiError(JSON.parse(data));
      if (name === "progress") onProgress(JSON.parse(data));
    }
  }
  throw new Error("the stream was cut short");
}

/**
 * @template {keyof Replies} Route
 * @param {Call<Route>} call
 * @param {AbortSignal} signal
 * @param {(reply: Replies[Route]) => void} [onProgress] Only an analysis has any.
 * @returns {Promise<Replies[Route]>}
 */
export function send({ route, body }, signal, onProgress) {
  const options = { method: "POST", body: JSON.stringify(body), signal };
  if (!onProgress || route !== "analyze") return fetchBody(route, options, asJson);
  const headers = { accept: "text/event-stream" };
  return fetchBody(route, { ...options, headers }, (response) => followEvents(response, onProgress));
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
export const fetchFile = (route, body, signal) =>
  fetchBody(route, { method: "POST", body: JSON.stringify(body), signal }, (response) => response.blob());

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
  const text = await fetchBody("batch", { method: "POST", body: lines.join("\n"), signal }, (reply) =>
    reply.text(),
  );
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
  return (await fetchBody("replay", { method: "POST", body: records, signal }, asJson)).games;
}

/** @type {(signal: AbortSignal) => Promise<Info>} */
export const serverInfo = (signal) => fetchBody("info", { signal }, asJson);
