/** @import { Layout } from "./rules.js" */

/**
 * An SVG path, in cells, around the grid and each region. Free cells have no border between them.
 * @param {Layout} layout
 */
export function borderPath({ width, height, regions }) {
  const owners = regions.map((region) => region ?? -1);
  const inner = owners.map((owner, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const left = x && owners[cell - 1] !== owner ? `M${x} ${y}v1` : "";
    const top = y && owners[cell - width] !== owner ? `M${x} ${y}h1` : "";
    return left + top;
  });
  return `M0 0H${width}V${height}H0Z${inner.join("")}`;
}

/**
 * An SVG path, in cells, of the thin lines between all cells.
 * @param {Layout} layout
 */
export function linePath({ width, height }) {
  const run = (length, line) => Array.from({ length }, (_, at) => line(at)).join("");
  return run(width, (x) => `M${x} 0V${height}`) + run(height, (y) => `M0 ${y}H${width}`);
}
