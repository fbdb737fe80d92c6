// The parts of openapi.yaml that the page uses, and the page's own shared types. Not served.

export type Player = "black" | "white";

export interface Setup {
  board: string[];
  to_move: Player;
}

export interface State extends Setup {
  status: "playing" | "must_pass" | "game_over";
  winner: Player | "draw" | null;
  discs: Record<Player | "empty", number>;
  legal_moves: { move: string; flips: string[] }[];
}

export interface Turn {
  player: Player;
  move: string;
}

export interface RankedMove {
  move: string;
  score: number;
  exact: boolean;
}

export interface Analysis {
  position: State;
  exact: boolean;
  score: number;
  best_move: string | null;
  line: string[];
  ranking: RankedMove[];
  depth: number;
}

export interface Playout {
  score: number;
  played: Turn[];
}

export interface TurnReview extends Turn {
  score: number;
  best_move: string;
  best_score: number;
  loss: number;
  exact: boolean;
}

export interface Review {
  turns: TurnReview[];
  loss: Record<Player, number>;
}

export interface Problem {
  code: string;
  detail: string;
  pointer?: string;
}

export interface GameRecord {
  start: Setup;
  transcript: string;
  final: State;
  tags: Record<string, string>;
}

export type RecordOrError = GameRecord | { error: Problem };

/** The reply of each route under /v1 that takes JSON. */
export interface Replies {
  "legal-moves": State;
  play: State & { played: Turn[] };
  analyze: Analysis;
  solve: Playout;
  review: Review;
}

/** A request as data, so that it can be sent, compared with another, or written as a curl command. */
export interface Call<Route extends keyof Replies = keyof Replies> {
  route: Route;
  body: object;
}

/** A board in any spelling that the API reads. */
export interface Start {
  board: unknown;
  to_move?: unknown;
}

/** `turns[i]` leads from `positions[i]` to `positions[i + 1]`. Passes are turns. Never changed in place. */
export interface Game {
  positions: State[];
  turns: Turn[];
  tags: Record<string, string>;
}

/** A game, and the index of one of its positions. */
export interface Place {
  game: Game;
  cursor: number;
}

export type LineKind = "best" | "greedy";

/** The two ways to go on from a place. */
export interface Lines {
  from: Place;
  best?: Analysis;
  greedy?: Playout;
}

export type Tab = "analysis" | "review" | "load" | "setup";
