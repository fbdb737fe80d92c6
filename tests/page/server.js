// Starts the program that OTHELLO_BINARY names, on a free port and with a folder of two games.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { FULL_GAME, SHORTEST_GAME } from "./steps.js";

/** Less than the page asks for by default, so every test also shows that it respects the limit. */
const MAX_TIME_MS = 400;

export async function startServer() {
  const binary = process.env.OTHELLO_BINARY;
  assert.ok(binary, "set OTHELLO_BINARY to the path of the othello program");
  const flags = ["--listen", "127.0.0.1:0", "--threads", "1", "--max-time-ms", String(MAX_TIME_MS)];
  const games = mkdtempSync(join(tmpdir(), "othello-"));
  writeFileSync(
    join(games, "club.pgn"),
    `[Black "Ada"]\n[White "Grace"]\n${FULL_GAME}\n\n[Black "Bo"]\n${SHORTEST_GAME}`,
  );
  const child = spawn(binary, [...flags, "--games", games, "--log-level", "warn"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => {
    child.kill();
    rmSync(games, { recursive: true });
  });
  await once(child, "spawn");
  for await (const line of createInterface({ input: child.stdout })) {
    const address = line.match(/^listening on (\S+)/)?.[1];
    if (address) return { child, address: `${address}/` };
  }
  throw new Error("the server ended before it listened");
}
