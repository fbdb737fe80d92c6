// The types that openapi-typescript makes from the spec: compiled by tsc, then used against the server.

import assert from "node:assert/strict";
import { test } from "node:test";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

const baseUrl = process.env.SERVER_URL;
const client = createClient<paths, `application/${string}json`>({ baseUrl });

test("a state can be posted back until the game is over", async () => {
  let { data: state } = await client.GET("/v1/legal-moves", { params: { query: { board: "start" } } });
  while (state && state.status !== "game_over") {
    const [first] = state.legal_moves;
    const move: components["schemas"]["Move"] = first ? { row: first.row, col: first.col } : "pass";
    state = (await client.POST("/v1/play", { body: { ...state, move } })).data;
  }
  assert.ok(state?.winner);
});

test("the engine moves, and says who wins", async () => {
  const { data: reply } = await client.GET("/v1/move", {
    params: { query: { moves: "f5", level: 2, seed: 1 } },
  });
  assert.equal(reply?.after.to_move, "black");
  const { data } = await client.POST("/v1/outcome", { body: { moves: "d3c3b3d2e1d6d7e3f4" } });
  assert.deepEqual([data?.outcome, data?.best_move], ["loss", null]);
});

test("the routes that can also give text are typed as JSON", async () => {
  const { data } = await client.GET("/v1/analyze", { params: { query: { moves: "f5d6", depth: 2 } } });
  const move = data?.best_move;
  assert.equal(move?.length, 2);
  const body = { moves: "d3c3b3d2e1d6d7e3f4" };
  assert.equal((await client.POST("/v1/solve", { body })).data?.winner, "black");
  assert.equal((await client.POST("/v1/review", { body: { ...body, depth: 1 } })).data?.turns.length, 9);
});

test("an error is a typed problem", async () => {
  const { error } = await client.POST("/v1/play", { body: { board: "start", move: "a1" } });
  assert.ok(error?.code === "illegal_move");
  assert.equal(error.legal_moves?.[0].move, "d3");
});

test("a replayed game narrows to a game or an error", async () => {
  const { data } = await client.POST("/v1/replay", { body: { record: "f5d6\nf5f5" } });
  const outcomes = data?.games.map((game) => ("error" in game ? game.error.code : game.transcript));
  assert.deepEqual(outcomes, ["f5d6", "invalid_game"]);
});

test("text goes in and comes out", async () => {
  const { data } = await createClient<paths>({ baseUrl }).POST("/v1/solve", {
    body: `ewbbbbbb\n${"bbbbbbbb\n".repeat(7)}black\n`,
    bodySerializer: (text) => text,
    headers: { "content-type": "text/plain" },
    params: { query: { policy: "perfect" } },
    parseAs: "text",
  });
  assert.equal(data, "Black\n");
});

test("the compiler refuses what the server refuses", async () => {
  const replies = [
    // @ts-expect-error: a level is a number.
    await client.POST("/v1/move", { body: { moves: "f5", level: "easy" } }),
    // @ts-expect-error: there is no such policy.
    await client.POST("/v1/solve", { body: { board: "start", policy: "lucky" } }),
  ];
  for (const { error } of replies) assert.equal(error?.code, "invalid_request");
});
