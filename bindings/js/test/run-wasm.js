// Cargo's runner for tests in WebAssembly. A failure traps, and so throws here.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const wasm = process.argv[2];
const folder = join(dirname(wasm), "glued");
execFileSync("cargo", ["run", "--quiet", "--locked", "--package", "glue", "--example", "glue", wasm, folder]);
const { initSync } = await import(`data:text/javascript,${encodeURIComponent(readFileSync(join(folder, "othello.js"), "utf8"))}`);
initSync({ module: readFileSync(join(folder, "othello_bg.wasm")) });
