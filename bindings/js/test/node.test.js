import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Engine } from "othello-service";
import { examples } from "./source.js";

const ENDLESS = { moves: "f5d6", book: false, time_limit_ms: 86_400_000 };
const SMALL = { moves: "d3c3b3d2e1d6d7e3", depth: 3, time_limit_ms: 86_400_000 };
const engine = await Engine.load();

test("an endless analysis reports progress until it is aborted, and the next call is answered", async () => {
  const [controller, depths] = [new AbortController(), []];
  const onProgress = ({ depth }) => depths.push(depth) === 3 && controller.abort();
  const endless = engine.analyze(ENDLESS, { signal: controller.signal, onProgress });
  const next = engine.analyze(SMALL);
  await assert.rejects(endless, { name: "AbortError" });
  assert.equal((await next).score, 64);
  assert.ok(depths.length === 3 && depths[0] < depths[2], String(depths));
});

test("the rules are answered during a search, and a call that waits can leave the queue", async () => {
  const [first, second] = [new AbortController(), new AbortController()];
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
