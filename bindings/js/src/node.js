// The package under Node.

/** @import { LoadOptions, Spawn } from "./types.js" */
import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { Operations } from "./operations.js";

export { Problem } from "./problem.js";

export class Engine extends Operations {
  /** @param {LoadOptions} [options] */
  static async load(options) {
    const bytes = await readFile(new URL("./othello_bg.wasm", import.meta.url));
    return new Engine(await WebAssembly.compile(bytes), spawn, options).started();
  }
}

/** @type {Spawn} */
function spawn(listener) {
  // The flags of this process, such as --eval, are not meant for the worker.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", listener);
  worker.on("error", (error) => listener({ failure: String(error) }));
  worker.on("exit", (status) => listener({ failure: `its worker was ended, with status ${status}` }));
  return {
    post: (order) => worker.postMessage(order),
    end: () => worker.terminate(),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
  };
}
