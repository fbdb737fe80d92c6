// What a user's compiler should accept, and what it should refuse.

import { Engine, Problem, type Schemas } from "othello-service";

const engine = await Engine.load({ hashMb: 8 });
const state: Schemas["State"] = await engine.legalMoves({ moves: ["f5", { row: 6, col: 4 }] });
const { score } = await engine.analyze({ ...state, top: 1 }, { onProgress: ({ depth }) => depth.toFixed() });
const pgn: string = await engine.replay({ file: new Blob([]), output: "pgn" });
const { games } = await engine.replay({ record: pgn });
await engine.play({ ...(await engine.play({ moves: "f5", states: true })), move: "d6" });
export const total: number = (await engine.games({ record: pgn, player: "ann" })).total;
export const used = [score.toFixed(), games.length, (error: Problem) => error.code === "illegal_move"];

// @ts-expect-error No such field.
await engine.move({ moves: "f5", levle: 3 });
// @ts-expect-error The same, where the reply's type depends on the fields.
await engine.replay({ record: pgn, ouput: "pgn" });
// @ts-expect-error The same.
await engine.positions({ record: pgn, ouput: "csv" });
// @ts-expect-error The same.
await engine.review({ record: pgn, ouput: "pgn" });
for await (const row of engine.positionRows({ record: pgn })) row.game.toFixed();
// @ts-expect-error No such policy.
await engine.solve({ ...state, policy: "best" });
// @ts-expect-error No such code.
export const never = (error: Problem) => error.code === "bad_move";
