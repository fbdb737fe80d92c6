import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { Engine } from "othello-service";
import { examples } from "./source.js";

const ENDLESS = { moves: "f5d6", book: false, time_limit_ms: 86_400_000 };
const SMALL = { moves: "d3c3b3d2e1d6d7e3", depth: 3, time_limit_ms: 86_400_000 };
const engine = await Engine.load();

test("an endless analysis reports progress until it is aborted, and the next call is answered", async () => {
  const controller = new AbortController();
  const depths = [];
  const onProgress = ({ depth }) => depths.push(depth) === 3 && controller.abort();
  const endless = engine.analyze(ENDLESS, { signal: controller.signal, onProgress });
  const next = engine.analyze(SMALL);
  await assert.rejects(endless, { name: "AbortError" });
  assert.equal((await next).score, 64);
  assert.ok(depths.length === 3 && depths[0] < depths[2], String(depths));
});

test("the rules are answered during a search, and a call that waits can leave the queue", async () => {
  const first = new AbortController();
  const second = new AbortController();
  const calls = [first, second].map(({ signal }) => engine.analyze(ENDLESS, { signal }));
  assert.equal((await engine.legalMoves({ moves: "f5" })).to_move, "white");
  second.abort(new Error("second"));
  await assert.rejects(calls[1], /second/);
  first.abort(new Error("first"));
  await assert.rejects(calls[0], /first/);
  await assert.rejects(engine.analyze(ENDLESS, { signal: first.signal }), /first/);
  assert.equal((await engine.analyze(SMALL)).score, 64);
});

test("an exception in onProgress fails its call alone", async () => {
  await assert.rejects(engine.analyze(ENDLESS, { onProgress: () => assert.fail("mine") }), /mine/);
  assert.equal((await engine.analyze(SMALL)).score, 64);
});

test("closing fails the unfinished calls and the later ones", async () => {
  const other = await Engine.load({ hashMb: 1 });
  const endless = other.analyze(ENDLESS);
  other.close();
  await assert.rejects(endless, /closed/);
  await assert.rejects(other.play({ moves: "f5" }), /closed/);
});

test("a worker that is ended from outside, as it starts or as it works, fails one call", async () => {
  const made = once(process, "worker");
  const other = await Engine.load({ hashMb: 1 });
  const [working] = await made;
  await assert.rejects(other.analyze(ENDLESS, { onProgress: () => working.terminate() }), /its worker was ended/);

  process.once("worker", (starting) => starting.terminate());
  const calls = [other.analyze(SMALL), other.analyze(SMALL)];
  await assert.rejects(calls[0], /its worker was ended/);
  assert.equal((await calls[1]).score, 64);
});

const GAME = "f5f6e6f4e3d3f3c5c4c3g4d6e7f8f7e2d2h3h5c2d1f1c1g6e8d8g5g8b3f2g3h2e1b1b4a5a4a3c6b6b5a6c7d7b7h6c8a7\n";

test("the rows of a table come as they are read, and are those of positions", async () => {
  const fields = { record: `${GAME.repeat(100)}f5a1\n${GAME}`, canonical: true };
  const rows = [];
  for await (const row of engine.positionRows(fields)) rows.push(row);
  assert.deepEqual(rows, await engine.positions(fields));
  await assert.rejects(engine.positionRows({ record: "f5a1" }).next(), { code: "invalid_game" });
  await assert.rejects(engine.positionRows({ record: "f5", output: "csv" }).next(), /for CSV, use positions/);
});

test("a table that is too large for one reply is refused, and can still be read row by row", async () => {
  const file = new Blob([GAME.repeat(200_000)]);
  await assert.rejects(engine.positions({ file }), { code: "too_large", detail: /256 MiB.*positionRows/ });
  const made = once(process, "worker");
  const rows = engine.positionRows({ file });
  assert.equal((await rows.next()).value.move, "f5");
  const [worker] = await made;
  await Promise.all([once(worker, "exit"), rows.return()]);

  const mebibyte = new Blob([new Uint8Array(1 << 20)]);
  await assert.rejects(engine.replay({ file: new Blob(Array(513).fill(mebibyte)) }), { code: "too_large" });
});

test("a table whose worker is ended fails, and does not pass for whole", async () => {
  const made = once(process, "worker");
  const rows = engine.positionRows({ record: GAME.repeat(100) });
  await rows.next();
  await (await made)[0].terminate();
  await assert.rejects(async () => {
    for await (const row of rows) assert.ok(row.game < 100);
  }, /its worker was ended/);
});

test("each engine has its own dice", async () => {
  const opening = async () => (await (await Engine.load({ hashMb: 1 })).opening({ length: 20 })).transcript;
  assert.notEqual(await opening(), await opening());
});

test("a slip is named", async () => {
  assert.throws(() => new Engine(), /await Engine.load/);
  await assert.rejects(Engine.load({ threads: 2 }), /unknown option threads; expected hashMb/);
  await assert.rejects(Engine.load({ hashMb: 0 }), /hashMb: expected a whole number/);
  await assert.rejects(engine.move({ moves: "f5", level: NaN }), { code: "invalid_request", detail: /level/ });
  await assert.rejects(engine.replay({ file: "games.pgn" }), /file: expected a Blob/);
  await assert.rejects(engine.replay({ record: Buffer.from("f5") }), /give them as \{ file: bytes }/);
  await assert.rejects(engine.legalMoves(engine.play({ moves: "f5" })), /the request is a promise; await it/);
  for (const options of [new AbortController().signal, () => {}, { depth: 2 }])
    await assert.rejects(engine.analyze(SMALL, options), /the second argument is \{ signal, onProgress }/);
  await assert.rejects(engine.analyze({ ...SMALL, onProgress() {} }), /onProgress cannot be sent/);
});

for (const page of ["docs/javascript.md", "bindings/js/README.md"]) {
  test(`the examples of ${page} print what they say, and then the process ends`, () => {
    const program = examples(page, "js").join("");
    const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", program]);
    const expected = [...program.matchAll(/console\.log\(.*\/\/ (.*)/g)].map((match) => match[1]);
    assert.deepEqual(String(printed).trim().split("\n"), expected);
  });
}
