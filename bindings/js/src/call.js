// A call on its way to a worker, and its reply on the way back.

/** @import { Queue } from "./queue.js" */
/** @import { Call, CallOptions, Reply, Row } from "./types.js" */
import { Problem } from "./problem.js";

/**
 * @param {Queue} queue
 * @param {string} name That of the route.
 * @param {Record<string, any>} [fields]
 * @param {CallOptions<any>} [options]
 * @returns {Promise<any>}
 */
export async function call(queue, name, fields = {}, options = {}) {
  const { signal, onProgress } = checked(options);
  const order = { ...orderFor(name, fields), wantsProgress: Boolean(onProgress) };
  return read(await queue.run(order, { signal, onProgress: (soFar) => onProgress?.(JSON.parse(soFar)) }));
}

/**
 * Asks for more only when the last have been taken, so a slow reader holds up the worker and fills no memory.
 * @param {Queue} queue One that nothing else uses.
 * @param {Record<string, any>} [fields]
 * @param {CallOptions} [options]
 * @returns {AsyncGenerator<Row, void, undefined>}
 */
export async function* rowsOf(queue, fields = {}, options = {}) {
  const { signal } = checked(options);
  if (fields?.output === "csv") throw new TypeError("positionRows gives objects; for CSV, use positions");
  let rows = read(await queue.run({ ...orderFor("positions", fields), opensTable: true }, { signal }));
  while (rows.length > 0) {
    yield* rows;
    rows = read(await queue.run({ moreRows: true }, { signal }));
  }
}

/**
 * @param {string} name
 * @param {Record<string, any>} fields
 * @returns {Call}
 */
function orderFor(name, fields) {
  const json = JSON.stringify(fields, function (key, value) {
    return key === "file" ? undefined : spelt(key, this[key], value);
  });
  return { name, json, file: asBlob(fields?.file) };
}

/**
 * @param {Reply} reply
 * @returns {any}
 */
function read({ mediaType, text }) {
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

/** @param {CallOptions<any>} options */
function checked(options) {
  const isPlain = Object.prototype.toString.call(options) === "[object Object]";
  if (isPlain && Object.keys(options).every((name) => name === "signal" || name === "onProgress")) return options;
  throw new TypeError("the second argument is { signal, onProgress }; the request's fields go in the first");
}

/**
 * JSON would quietly drop or change what it cannot hold.
 * @param {string} key
 * @param {unknown} given
 * @param {unknown} value After its `toJSON`, if it has one.
 */
function spelt(key, given, value) {
  const name = key || "the request";
  if (isBytes(given)) throw new TypeError(`${name} cannot be bytes; give them as { file: bytes }`);
  if (given instanceof Promise) throw new TypeError(`${name} is a promise; await it first`);
  if (typeof given === "function" || given instanceof AbortSignal)
    throw new TypeError(`${name} cannot be sent; { signal, onProgress } is the second argument`);
  // As null, NaN would ask for the default. As a word, it is refused.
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
