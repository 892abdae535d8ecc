// Places and points. A place is the name of a cell, such as r4c7, or of a point on the grid's lines, such as r4.5c7.
// Row and column 0 lie outside the grid. A point is measured in cells from the picture's origin.

/** @param {number} row @param {number} col */
export const cellAt = (row, col) => `r${row}c${col}`;

/** @param {string} place */
export function rowAndColumn(place) {
  const [row = 0, col = 0] = place.slice(1).split("c").map(Number);
  return { row, col };
}

/** Every place that a text names. @param {string | undefined} text @returns {string[]} */
export const cellsIn = (text) => text?.match(/\br\d+(\.5)?c\d+(\.5)?\b/g) ?? [];

/** Whether a place is on the grid's lines. @param {string} place */
export const isPoint = (place) => place.includes(".");

/** @param {string[]} places */
export function inReadingOrder(places) {
  return [...new Set(places)].sort((a, b) => {
    const [one, other] = [rowAndColumn(a), rowAndColumn(b)];
    return one.row - other.row || one.col - other.col;
  });
}

/** @param {Point} point @param {number} dx @param {number} dy */
export const moved = ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy });

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** That share of the way from one point to another. @param {Point} a @param {Point} b */
export const between = (a, b, share = 0.5) => moved(a, (b.x - a.x) * share, (b.y - a.y) * share);

/** How far a point is from a line through others. @param {Point} point @param {Point[]} line */
export function distanceFrom(point, line) {
  const nearest = successive(line).map(([a, b]) => {
    const share = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / (distance(a, b) ** 2 || 1);
    return between(a, b, Math.min(1, Math.max(0, share)));
  });
  return Math.min(...[...line, ...nearest].map((other) => distance(point, other)));
}

/** @param {Box} a @param {Box} b */
export function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The first of the items that measure least. @template T @param {T[]} items @param {(item: T) => number} measure */
export function least(items, measure) {
  const sizes = items.map(measure);
  const smallest = sizes.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return items[sizes.findIndex((size) => size < smallest + 1e-9)];
}

/** @template T @param {T[]} items @returns {[T, T][]} */
export function successive(items) {
  return items.slice(1).map((item, i) => [/** @type {T} */ (items[i]), item]);
}

/** The keys that move the cursor, down and to the right. The last four slant, as on a number pad. @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [-1, -1],
  PageUp: [-1, 1],
  End: [1, -1],
  PageDown: [1, 1],
};
