// A request that was refused, or that got no answer.

/** @import { Problem } from "./types.js" */

export const UNREACHABLE = "unreachable";

export class ApiError extends Error {
  /** @param {{code: string} & Pick<Problem, "detail" | "pointer" | "index">} problem */
  constructor({ code, detail, pointer, index }) {
    super(detail);
    this.code = code;
    this.pointer = pointer;
    this.index = index;
  }
}

/**
 * Whether the same request might succeed later.
 * @param {unknown} error
 */
export const isTemporary = (error) =>
  error instanceof ApiError &&
  [UNREACHABLE, "overloaded", "request_timeout", "internal"].includes(error.code);
