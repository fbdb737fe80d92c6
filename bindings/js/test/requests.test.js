// The package beside the server, on the requests that both packages are held to.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { Engine, Problem } from "othello-service";
import { readSource } from "./source.js";

const flags = ["--listen", "127.0.0.1:0", "--threads", "1", "--hash-mb", "32", "--log-level", "warn"];
const server = spawn(process.env.OTHELLO_BINARY, flags, { stdio: ["ignore", "pipe", "inherit"] });
after(() => server.kill());
const [address] = String(await once(server.stdout, "data")).match(/http\S+/);
const engine = await Engine.load();

const steady = (reply) =>
  JSON.parse(JSON.stringify(reply), (name, part) => (["elapsed_ms", "nodes"].includes(name) ? 0 : part));

async function ask(route, fields, file) {
  const query = new URLSearchParams(file ? fields : {});
  const body = file ?? JSON.stringify(fields);
  const response = await fetch(`${address}/v1/${route}?${query}`, { method: "POST", body });
  const [mediaType, text] = [response.headers.get("content-type"), await response.text()];
  if (mediaType.endsWith("ndjson")) return JSON.parse(`[${text.trim().split("\n")}]`);
  return mediaType.endsWith("json") ? JSON.parse(text) : text;
}

for (const line of readSource("bindings/requests.jsonl").trim().split("\n")) {
  const { route, fields, file, refusal } = JSON.parse(line);
  test(`${route} ${refusal ? "refuses" : "answers"} as the server does`, async () => {
    const bytes = file && Buffer.from(file, "latin1");
    const method = route.replace(/[-.](.)/, (_, letter) => letter.toUpperCase());
    const reply = await engine[method]({ ...fields, file: bytes }).catch((error) => error);
    assert.equal(reply instanceof Problem ? reply.code : undefined, refusal);
    assert.deepEqual(steady(reply.body ?? reply), steady(await ask(route, fields, bytes)));
  });
}
