// The only module that talks to the server, or knows that there is one.
// Addresses are relative, so a proxy may add a prefix.

/** @import { Abilities, Call, Replies } from "./types.js" */
import { ApiError, UNREACHABLE } from "./api-error.js";

/** How much longer than expected an answer may take before the user is told. */
export const PATIENCE_MS = 4000;

/** @param {string} path */
const addressOf = (path) => new URL(path, document.baseURI).href;

/**
 * @template Body
 * @param {string} route
 * @param {RequestInit} options
 * @param {(response: Response) => Promise<Body>} read
 */
async function fetchBody(route, options, read) {
  try {
    const response = await fetch(addressOf(`v1/${route}`), options);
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
 * The replies to many small requests, in order. A refusal stands in the place of its reply.
 * @template {keyof Replies} Route
 * @param {Call<Route>[]} calls
 * @param {AbortSignal} signal
 * @returns {Promise<(Replies[Route] | ApiError)[]>}
 */
export async function sendAll(calls, signal) {
  if (calls.length === 0) return [];
  const lines = calls.map(({ route, body }) => JSON.stringify({ op: route, ...body }));
  const options = { method: "POST", body: lines.join("\n"), signal };
  const text = await fetchBody("batch", options, (response) => response.text());
  return text
    .trim()
    .split("\n")
    .map((line) => {
      const { result, error } = JSON.parse(line);
      return error ? new ApiError(error) : result;
    });
}

/**
 * For a request whose reply is a record or a picture.
 * @param {{route: string, body: object}} call
 * @param {AbortSignal} signal
 */
export const sendForFile = ({ route, body }, signal) =>
  fetchBody(route, { method: "POST", body: JSON.stringify(body), signal }, (response) => response.blob());

/**
 * @template {keyof Replies} Route
 * @param {Call<Route>} call Its body holds the options.
 * @param {Blob} file Sent as it is, since some formats are binary.
 * @param {AbortSignal} signal
 * @returns {Promise<Replies[Route]>}
 */
export function sendWithFile({ route, body }, file, signal) {
  // With a format, even one JSON object is a file and not a request.
  const query = new URLSearchParams({ format: "auto", ...body });
  return fetchBody(`${route}?${query}`, { method: "POST", body: file, signal }, asJson);
}

/** @param {string} text */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {Call} call */
const curlOf = ({ route, body }) =>
  `curl ${shellQuoted(addressOf(`v1/${route}`))} -d ${shellQuoted(JSON.stringify(body))}`;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Abilities>}
 */
export async function findAbilities(signal) {
  const { limits, archive } = await fetchBody("info", { signal }, asJson);
  return {
    maxTimeMs: limits.max_time_ms,
    hasGames: archive.games > 0,
    service: { docsAddress: addressOf("docs"), curlOf },
  };
}
