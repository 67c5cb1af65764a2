const FORMAT = 1; // the version of the puzzle files that `player.py` writes

/**
 * Whether some parsed JSON is a puzzle's file from `export --as web`.
 * @type {(data: unknown) => data is Puzzle}
 */
export function isExportedPuzzle(data) {
  const { format, key, width, height, regions, solution, steps } = Object(data);
  /** @param {string | unknown[]} list */
  const whole = (list) => list.length === width * height;
  return (
    format === FORMAT &&
    typeof key === "string" &&
    [width, height].every((side) => Number.isInteger(side) && side > 0) &&
    Array.isArray(regions) &&
    whole(regions) &&
    regions.every(Number.isInteger) &&
    typeof solution === "string" &&
    whole(solution) &&
    Array.isArray(steps)
  );
}
