// A request that was refused, or that got no answer.

/** @import { Problem } from "./types.js" */

export const UNREACHABLE = "unreachable";

export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor({ code, detail, pointer }) {
    super(detail);
    this.code = code;
    this.pointer = pointer;
  }
}

/**
 * Whether the same request might succeed later.
 * @param {unknown} error
 */
export const isTemporary = (error) =>
  error instanceof ApiError && [UNREACHABLE, "overloaded", "request_timeout", "internal"].includes(error.code);
