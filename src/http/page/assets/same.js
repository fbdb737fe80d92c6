/**
 * Whether two plain values are equal. Those that are compared were built alike, so their keys are in one order.
 * @type {(one: unknown, other: unknown) => boolean}
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
