/**
 * Returns a value that cannot be missing, where the type checker cannot tell so.
 * @type {<T>(value: T | null | undefined) => T}
 */
export function present(value) {
  if (value === null || value === undefined) throw new TypeError("a value is missing");
  return value;
}
