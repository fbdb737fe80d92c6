// The browser's storage, as promises.

const NAME = "othello";
/**
 * That of all that is stored: `KeptGame`s by id, their `Answer`s by the same id, and settings by name. A change to any
 * of them raises it, and converts what is there in `onupgradeneeded`.
 */
const VERSION = 1;
const STORES = /** @type {const} */ (["games", "answers", "settings"]);

/** @typedef {Record<(typeof STORES)[number], IDBObjectStore>} Stores */

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  database.onclose = () => (opening = undefined);
  // A later version of the page, in another tab, cannot convert what is still open here.
  database.onversionchange = () => {
    database.close();
    opening = undefined;
  };
  return database;
}

/**
 * All of the work is stored, or none. Transactions take place in the order in which they were asked for.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<Result>} work It may wait for nothing but its own requests.
 */
export async function transact(mode, work) {
  const database = await (opening ??= open());
  const transaction = database.transaction(STORES, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [games, answers, settings] = STORES.map((name) => transaction.objectStore(name));
  const [result] = await Promise.all([work({ games, answers, settings }), ended]);
  return result;
}
