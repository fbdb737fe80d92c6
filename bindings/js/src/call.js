// A call on its way to a worker, and its reply on the way back.

/** @import { Queue } from "./queue.js" */
/** @import { CallOptions } from "./types.js" */
import { Problem } from "./problem.js";

/**
 * @param {Queue} queue
 * @param {string} name That of the route.
 * @param {Record<string, any>} [fields]
 * @param {CallOptions<any>} [options]
 * @returns {Promise<any>}
 */
export async function call(queue, name, fields = {}, { signal, onProgress } = {}) {
  const json = JSON.stringify(fields, (key, value) => (key === "file" ? undefined : spelt(key, value)));
  const order = { name, json, file: asBlob(fields?.file), wantsProgress: Boolean(onProgress) };
  const { mediaType, text } = await queue.run(order, { signal, onProgress: (soFar) => onProgress?.(JSON.parse(soFar)) });
  switch (mediaType) {
    case "application/problem+json":
      throw new Problem(JSON.parse(text));
    case "application/json":
      return JSON.parse(text);
    case "application/x-ndjson":
      return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
    default:
      return text;
  }
}

/**
 * JSON would make null of NaN, and so ask for the default. As a word, it is refused.
 * @param {string} key
 * @param {unknown} value
 */
function spelt(key, value) {
  if (isBytes(value)) throw new TypeError(`${key || "the request"} cannot be bytes; give them as { file: bytes }`);
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

/** @param {unknown} file */
function asBlob(file) {
  if (file === undefined) return undefined;
  if (isBytes(file)) return new Blob([file]);
  throw new TypeError("file: expected a Blob, a File or bytes; give the text of a game as { record: text }");
}

/**
 * @param {unknown} value
 * @returns {value is BlobPart}
 */
const isBytes = (value) => value instanceof Blob || value instanceof ArrayBuffer || ArrayBuffer.isView(value);
