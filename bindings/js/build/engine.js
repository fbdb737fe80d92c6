import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/**
 * `npm pack` prints the name of its file, so all else goes to the error stream.
 * @type {import("node:child_process").ExecSyncOptions}
 */
export const IN_PACKAGE = { cwd: PACKAGE, stdio: ["ignore", 2, 2] };

/**
 * Puts the engine into a folder: its WebAssembly, and the modules around that.
 * @param {string} folder An absolute path.
 */
export function buildEngine(folder) {
  const target = resolve(PACKAGE, process.env.CARGO_TARGET_DIR ?? "target");
  const wasm = join(target, "wasm32-unknown-unknown/release/othello_wasm.wasm");
  execFileSync("cargo", ["build", "--locked", "--release", "--target", "wasm32-unknown-unknown"], IN_PACKAGE);
  execFileSync("cargo", ["run", "--locked", "--package=glue", "--example=glue", wasm, folder], IN_PACKAGE);
  cpSync(join(PACKAGE, "src"), folder, { recursive: true });
  cpSync(join(PACKAGE, "../../LICENSE"), join(folder, "LICENSE"));
}
