import type { components } from "./openapi.js";

/** Every request and reply, by its name in `openapi.yaml`. */
export type Schemas = components["schemas"];

export interface LoadOptions {
  /** The memory for search tables, in MiB, from 1 to 1024. The default is 32. */
  hashMb?: number;
}

export interface CallOptions<Progress = unknown> {
  /** Stops the work, and rejects the call with its reason. */
  signal?: AbortSignal;
  /** Sees the reply as it stands, whenever that has improved. If it throws, so does the call. */
  onProgress?: (soFar: Progress) => void;
}

/** The fields of a request that reads games, which may also come as the bytes of a `file`. */
export type WithFile<Name extends keyof Schemas> = Schemas[Name] & {
  file?: Blob | ArrayBuffer | ArrayBufferView;
};

/** The `Fields`, unless one of them is not among the `Known`. */
export type Only<Fields, Known> = Fields & Record<Exclude<keyof Fields, keyof Known>, never>;

/** The `Reply`, or a text if the `Fields` ask for another `output`. */
export type ByOutput<Fields, Reply> = Fields extends { output: infer Output }
  ? Output extends "json" | "jsonl" | "tree" | undefined
    ? Reply
    : string
  : Reply;

/** A turn of a game, or why a game has none. */
export type Row = Schemas["PositionRow"] | ({ game: number } & Schemas["FailedGame"]);

/** What a worker is sent: first how to start, then calls. */
export type Order = { module: WebAssembly.Module; hashMb: number } | Call | { moreRows: true };

export interface Call {
  /** That of the route. */
  name: string;
  json: string;
  file?: Blob;
  wantsProgress?: boolean;
  /** Its reply is then the first rows, and each order for more rows gets the next. */
  opensTable?: boolean;
}

/** What it answers: any progress, and then a reply or a failure. */
export type Report = { progress: string } | { reply: Reply } | { failure: string };

export interface Reply {
  mediaType: string;
  text: string;
}

/** A worker, as Node and browsers both have it. */
export interface Thread {
  post(order: Order): void;
  end(): void;
  /** Under Node, only a busy one keeps the process alive. */
  setBusy?(isBusy: boolean): void;
}

export type Spawn = (listener: (report: Report) => void) => Thread;
