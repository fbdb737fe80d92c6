// Times the same requests in WebAssembly and in the native program, turn about, on one thread each.
//
//   node bench/speed.js OTHELLO ENDGAMES.obf STARTS.txt [DEPTH]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Engine } from "othello-service";

const [program, endgames, starts, depth = "20"] = process.argv.slice(2);
const [POSITIONS, AT_A_TIME, HASH_MB] = [200, 20, 32];

/** @param {string} path */
const linesOf = (path) => readFileSync(path, "utf8").split("\n").filter((line) => /^[^#%]/.test(line)).slice(0, POSITIONS);

/**
 * @param {"solve" | "analyze"} op
 * @param {object[]} requests
 */
async function compare(op, requests) {
  let [native, wasm] = [0, 0];
  for (let first = 0; first < requests.length; first += AT_A_TIME) {
    const some = requests.slice(first, first + AT_A_TIME);
    const input = some.map((request) => JSON.stringify({ op, ...request })).join("\n");
    const lines = execFileSync(program, ["batch", "--threads", "1", "--hash-mb", String(HASH_MB)], { input, encoding: "utf8" });
    for (const [index, line] of lines.trim().split("\n").entries()) {
      const [expected, reply] = [JSON.parse(line).result, await engine[op](some[index])];
      if (op === "solve") assert.equal(reply.score, expected.score);
      native += expected.elapsed_ms;
      wasm += reply.elapsed_ms ?? NaN;
    }
  }
  const each = (/** @type {number} */ ms) => (ms / requests.length).toFixed(1);
  console.log(`${op}: ${each(native)} ms native, ${each(wasm)} ms in WebAssembly, ${(wasm / native).toFixed(2)} times`);
}

const began = performance.now();
const engine = await Engine.load({ hashMb: HASH_MB });
await engine.move({ moves: "f5d6c3", level: 6 });
console.log(`first move after ${(performance.now() - began).toFixed(0)} ms`);

await compare("solve", linesOf(endgames).map((line) => ({ board: line.split(";")[0], policy: "perfect" })));
await compare("analyze", linesOf(starts).map((moves) => ({ moves, depth: Number(depth), top: 1 })));
