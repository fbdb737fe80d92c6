// The parts of openapi.yaml that the page uses, and the page's own shared types. No browser loads it.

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
  /** The last is the page's own: see scores.js. */
  source: "book" | "search" | "review";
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
  judgement: Judgement;
  line: string[];
}

export type Judgement = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

export interface Review {
  turns: TurnReview[];
  loss: Record<Player, number>;
  accuracy: Record<Player, number>;
  exact: boolean;
}

export type Counts = Record<"games" | "black" | "draws" | "white", number>;

export interface Exploration extends Counts {
  opening: string | null;
  moves: (Counts & { move: string; score: number | null; opening: string | null })[];
  examples: { start?: Setup; transcript: string; tags: Tags }[];
  /** Only if a player was asked for. */
  players?: { name: string; games: number }[];
}

/** What stands behind api.js can do. The page leaves out the controls for the rest. */
export interface Abilities {
  maxTimeMs: number;
  /** Whether the explorer has a collection of games. */
  hasGames: boolean;
  /** Set if other programs can make the same requests. */
  service?: { docsAddress: string; curlOf(call: Call): string };
}

export type Tags = Record<string, string>;

export interface Problem {
  code: string;
  detail: string;
  pointer?: string;
}

export interface GameRecord {
  start: Setup;
  transcript: string;
  final: State;
  tags: Tags;
}

export type RecordOrError = GameRecord | { error: Problem };

/** The reply of each route under /v1 that takes JSON. */
export interface Replies {
  "legal-moves": State;
  play: State & { played: Turn[] };
  analyze: Analysis;
  solve: Playout;
  review: Review;
  move: { move: string };
  explorer: Exploration;
  opening: { transcript: string };
}

/** A request as data, so that it can be sent, compared with another, or written as a curl command. */
export interface Call<Route extends keyof Replies = keyof Replies> {
  route: Route;
  body: Record<string, unknown>;
}

/** A board in any spelling that the API reads. */
export interface Start {
  board: unknown;
  to_move?: unknown;
  moves?: unknown;
}

export type Suggestion = "best" | "greedy";

/** `turns[i]` leads from `positions[i]` to `positions[i + 1]`. Passes are turns. Never changed in place. */
export interface Line {
  positions: State[];
  turns: Turn[];
  /** Set if the engine offered it, and nobody played it. */
  suggestion?: Suggestion;
}

/** A game and its variations. Each is a whole line from the same start. Never changed in place. */
export interface Tree {
  main: Line;
  variations: Line[];
  tags: Tags;
  /** They never change. Null if the user moves for both sides. */
  players: Players | null;
  /** How many of the first moves were given, and not chosen by the players. */
  preset: number;
}

/** A line, and the index of one of its positions. */
export interface Place {
  line: Line;
  cursor: number;
}

export interface Opponent {
  id: string;
  name: string;
  label: string;
  level?: number;
}

export interface Players {
  opponent: Opponent;
  ownSide: Player;
}

/** Who moves in a position. While a game is paused, the user does so for both sides. */
export type Mover = "anyone" | "user" | "opponent" | "paused";

/** Whose games the explorer counts. With no name, everyone's. */
export interface Filter {
  player: string;
  color: Player | null;
}

export type Tab = "analysis" | "review" | "explorer" | "practice" | "load" | "setup";

/** All that the address holds, and so all that a reload or Back brings back. */
export interface Snapshot {
  tree: Tree;
  place: Place;
  nextPlayers: Players | null;
  tab: Tab;
  filter: Filter;
  showScores: boolean;
  /** The position being set up by hand, once it has been touched. */
  draft: Setup | null;
  /** The index of the main line's turn that is being tried again. */
  retrying: number | null;
}
