/** @import { Schemas } from "./types.js" */

/** A refusal, with the fields that the service would send. */
export class Problem extends Error {
  /** @param {Schemas["Problem"]} fields */
  constructor(fields) {
    super(fields.detail);
    this.name = "Problem";
    /** What went wrong, for programs. */
    this.code = fields.code;
    /** What is wrong, where, and what would be right. */
    this.detail = fields.detail;
    /** All that the service would send, such as `pointer` and `legal_moves` where they apply. */
    this.body = fields;
  }
}
