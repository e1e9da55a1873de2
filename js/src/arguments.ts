// Checks of what callers pass. WebAssembly would silently turn any value into some number.

export function checkText(value: unknown, what: string): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${what} must be a string, not ${value === null ? "null" : typeof value}`);
}

export function checkInteger(value: unknown, what: string, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && least <= value && value <= most) return value;
  throw new RangeError(`${what} must be a whole number from ${least} to ${most}, not ${String(value)}`);
}

/** Each level of a count holds a list of moves on the stack. */
export function checkDepth(depth: unknown): number {
  return checkInteger(depth, "the depth", 0, 64);
}
