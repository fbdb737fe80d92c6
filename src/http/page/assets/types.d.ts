// The page's own shared types, and short names for the API's. No browser loads this file.

import type { components } from "./engine/openapi.js";

/** Made from openapi.yaml. */
type Schemas = components["schemas"];

export type About = Schemas["About"];
export type Counts = Schemas["Counts"];
export type Difficulty = Schemas["Difficulty"];
export type Exploration = Schemas["ExplorerReply"];
export type GameList = Schemas["GamesReply"];
export type GameRecord = Schemas["ReplayedGame"];
export type Player = Schemas["Player"];
export type Problem = Schemas["Problem"];
export type Reason = Schemas["Reason"];
export type Review = Schemas["ReviewReply"];
export type Setup = Schemas["Setup"];
export type State = Schemas["State"];
export type Step = Schemas["Step"];
export type TurnReview = Schemas["TurnReview"];

export type RankedMove = Pick<Schemas["RankedMove"], "move" | "score" | "exact">;
export type Tags = GameRecord["tags"];
export type Turn = Pick<Schemas["Turn"], "player" | "move">;

/** An analysis, which a review may have corrected: see scores.js. */
export interface Scores extends Omit<Schemas["AnalyzeReply"], "ranking" | "source"> {
  ranking: RankedMove[];
  source: Schemas["Source"] | "review";
}

/** The reply of each route under /v1 that gives JSON. */
export interface Replies {
  "legal-moves": State;
  play: Schemas["PlayReply"];
  analyze: Schemas["AnalyzeReply"];
  solve: Schemas["SolveReply"];
  review: Review;
  explain: TurnReview;
  move: Schemas["MoveReply"];
  explorer: Exploration;
  opening: Schemas["OpeningReply"];
  puzzle: Schemas["PuzzleReply"];
  replay: Schemas["ReplayReply"];
  games: GameList;
}

/** A request as data, so that it can be sent, compared with another, or written as a curl command. */
export interface Call<Route extends keyof Replies = keyof Replies> {
  route: Route;
  body: Record<string, unknown>;
}

/** What stands behind api.js can do. The page leaves out the controls for the rest. */
export interface Abilities {
  maxTimeMs: number;
  /** Whether the explorer has a collection of games. */
  hasGames: boolean;
  /** Set if other programs can make the same requests. */
  service?: { docsAddress: string; curlOf(call: Call): string };
}

/** A board in any spelling that the API reads. */
export interface Start {
  board: string | string[];
  to_move?: string;
}

export type Suggestion = "best" | "greedy" | "refutation";

/** `turns[i]` leads from `positions[i]` to `positions[i + 1]`. Passes are turns. Never changed in place. */
export interface Line {
  positions: State[];
  turns: Turn[];
  /** Set if the engine offered it, and nobody played it. */
  suggestion?: Suggestion;
}

/** A line, and the index of one of its positions. */
export interface Place {
  line: Line;
  cursor: number;
}

/** What a study says at one place. */
export interface Note {
  comment?: string;
  glyphs?: number[];
  /** Lines of a file that go on from here with an illegal move. They are only kept, to be saved again. */
  unplayable?: Step[][];
  /** What the record said of the game that ended here, before another line took its place. */
  ending?: Pick<Tree, "tags" | "about">;
}

/** By the squares that lead to their place, as in "f5d6". */
export type Notes = Record<string, Note>;

/** A game and its variations. Each is a whole line from the same start. Never changed in place. */
export interface Tree {
  /** The same for all that becomes of one game. */
  identity: object;
  main: Line;
  variations: Line[];
  notes: Notes;
  tags: Tags;
  /** What the API makes of the tags, if there are any. */
  about: About | null;
  /** They never change. Null if the user moves for both sides. */
  players: Players | null;
  /** How many of the first moves were given, and not chosen by the players. They never change either. */
  preset: number;
  /** A puzzle's difficulty, or the date of a daily one. */
  puzzle: string | null;
}

export interface Opponent {
  id: string;
  name: string;
  level?: number;
  /** Its level comes from the user's results. */
  follows?: boolean;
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

/** All that a reload or Back brings back. */
export interface Snapshot {
  tree: Tree;
  place: Place;
  nextPlayers: Players | null;
  tab: Tab;
  filter: Filter;
  showScores: boolean;
  /** The position being set up by hand, once it has been touched. */
  draft: Setup | null;
  /** The variation that is reviewed in place of the game. */
  reviewed: Line | null;
  /** The index of the reviewed turn that is being tried again. */
  retrying: number | null;
  /** The index of the turn whose refutation is on the board. */
  refuting: number | null;
  /** Where the user left the game for the variation on the board. */
  home: number | null;
  /** A move that was taken back has been made again, so the opponent repeats its answer. */
  isRepeating: boolean;
  /** What was on the board before one of the explorer's games. */
  wayBack: Entry | null;
}

/** A snapshot as the browser's history holds it. */
export interface Entry {
  hash: string;
  memo: Memo;
}

/** What a link leaves out. An entry of version 1.2 has only `tags`, and a link that was just opened has nothing. */
export interface Memo {
  /** That of the kept game. */
  id?: string;
  editedAt?: number;
  tags?: Tags;
  notes?: Notes;
  showScores?: boolean;
  wayBack?: Entry | null;
}

/** A game in a few words, for a row of a list. */
export interface Summary {
  title: string;
  event: string | null;
  date: string | null;
  result: string;
  /** What the user has added, as in "2 variations". */
  extras?: string[];
}

/** A game in the browser's storage. */
export interface KeptGame {
  id: string;
  /** In milliseconds. It rises with every change. */
  editedAt: number;
  /** The fields of a link that hold the game. */
  link: string;
  tags: Tags;
  notes: Notes;
  summary: Summary;
}

/** What the engine has said of a game, kept so that it is not asked twice and says the same again. */
export interface Answer<Route extends keyof Replies = keyof Replies> {
  /** The request's body, less its time limit. */
  question: Record<string, unknown>;
  call: Call<Route>;
  result: Replies[Route];
}

export interface Memory {
  recall<Route extends keyof Replies>(route: Route, question: object): Answer<Route> | undefined;
  add(answer: Answer): void;
}
