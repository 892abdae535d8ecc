// Cells and points. A point is measured in cells from the grid's top-left corner; row and column 0 lie outside it.

/** @typedef {{height: number, width: number}} Size */

/** @param {number} row @param {number} col */
export const cellAt = (row, col) => `r${row}c${col}`;

/** @param {string} cell */
export function rowAndColumn(cell) {
  const [row = 0, col = 0] = cell.slice(1).split("c").map(Number);
  return { row, col };
}

/** Every cell that a text names. @param {string | undefined} text @returns {string[]} */
export const cellsIn = (text) => text?.match(/\br\d+c\d+\b/g) ?? [];

/** @param {Point} point */
export const cellOf = ({ x, y }) => cellAt(Math.floor(y) + 1, Math.floor(x) + 1);

/** @param {string} cell @returns {Point} */
export function centre(cell) {
  const { row, col } = rowAndColumn(cell);
  return { x: col - 0.5, y: row - 0.5 };
}

/** @param {string[]} cells @returns {Point} */
export function middle(cells) {
  const points = cells.map(centre);
  const mean = (/** @type {"x" | "y"} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** @param {string} cell @param {number} down @param {number} right */
export function step(cell, down, right) {
  const { row, col } = rowAndColumn(cell);
  return cellAt(row + down, col + right);
}

/** @param {string} cell @param {Size} size @param {number} [margin] */
export function within(cell, { height, width }, margin = 0) {
  const { row, col } = rowAndColumn(cell);
  return row > -margin && col > -margin && row <= height + margin && col <= width + margin;
}

/** @param {Size} size */
export function allCells({ height, width }) {
  return Array.from({ length: height * width }, (_, i) => cellAt(Math.floor(i / width) + 1, (i % width) + 1));
}

/** @param {string[]} cells */
export function inReadingOrder(cells) {
  return [...new Set(cells)].sort((a, b) => centre(a).y - centre(b).y || centre(a).x - centre(b).x);
}

/** The point's cell, and the neighbour across its nearest side. @param {Point} point @returns {[string, string]} */
export function nearestEdge(point) {
  const cell = cellOf(point);
  const [dx, dy] = [point.x - centre(cell).x, point.y - centre(cell).y];
  return [cell, Math.abs(dx) >= Math.abs(dy) ? step(cell, 0, dx < 0 ? -1 : 1) : step(cell, dy < 0 ? -1 : 1, 0)];
}

/** The four cells round the nearest corner. @param {Point} point */
export function nearestCorner({ x, y }) {
  const first = cellAt(Math.round(y), Math.round(x));
  return [first, step(first, 0, 1), step(first, 1, 0), step(first, 1, 1)];
}

/** @template T @param {T[]} items @returns {[T, T][]} */
export function successive(items) {
  return items.slice(1).map((item, i) => [/** @type {T} */ (items[i]), item]);
}

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
