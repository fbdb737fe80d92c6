// The package in a browser. Vite finds the worker and the WebAssembly by these very spellings.

/** @import { LoadOptions, Spawn } from "./types.js" */
import { Operations } from "./operations.js";

export { Problem } from "./problem.js";
/** @typedef {import("./types.js").Schemas} Schemas */

/** The engine, with a method for each operation of the service. */
export class Engine extends Operations {
  /**
   * Fetches the engine and starts it in a worker.
   * @param {LoadOptions} [options]
   * @returns {Promise<Engine>}
   */
  static async load(options) {
    compiled ??= compile().catch((error) => {
      compiled = undefined;
      throw error;
    });
    return new Engine(await compiled, spawn, options).started();
  }
}

/** Every engine of a page shares it. @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

const ADVICE = "If a bundler left it behind, see Bundlers in the package's README";

async function compile() {
  const response = await fetch(new URL("./othello_bg.wasm", import.meta.url));
  // Many development servers answer any unknown address with the page.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (!response.ok || isPage) {
    const answer = response.ok ? "a web page" : `HTTP ${response.status}`;
    throw new Error(`cannot fetch ${response.url}: the host sent ${answer}. ${ADVICE}`);
  }
  // Compiling from the stream would need the host to name the file's type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {Spawn} */
function spawn(listener) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => listener(data);
  worker.onerror = ({ message }) => listener({ failure: message ?? `its worker.js could not be loaded. ${ADVICE}` });
  return { post: (order) => worker.postMessage(order), end: () => worker.terminate() };
}
