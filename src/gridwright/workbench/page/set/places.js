// From a gesture to the text of a place, and back to a figure on the grid, for each type of parameter.

import { area, ring, stroke } from "../figures.js";
import {
  cellAt,
  cellOf,
  cellsIn,
  centre,
  distance,
  inReadingOrder,
  middle,
  nearestCorner,
  nearestEdge,
  rowAndColumn,
  step,
  successive,
  within,
} from "../geometry.js";

/** @typedef {NonNullable<Parameter["place"]>} Kind */

/** @type {Record<string, [number, number]>} */
const LOOKS = {
  left: [0, 1],
  right: [0, -1],
  top: [1, 0],
  bottom: [-1, 0],
  "down-right": [1, 1],
  "down-left": [1, -1],
  "up-right": [-1, 1],
  "up-left": [-1, -1],
};

/** The way that is dragged, or else the nearest that leads into the grid. @param {Gesture} gesture @param {Outline} grid @param {boolean} slants */
function outside({ line: [from = "", to], points: [point = centre(from)] }, grid, slants) {
  if (within(from, grid)) return [];
  const ways = Object.entries(LOOKS)
    .map(([name, [down, right]]) => ({ name, slant: Boolean(down && right), first: step(from, down, right) }))
    .filter(({ first }) => within(first, grid))
    .sort((a, b) => distance(point, centre(a.first)) - distance(point, centre(b.first)));
  const way = ways.find(({ first }) => first === to) ?? ways.find(({ slant }) => slant === slants);
  if (!way) return [];
  const { row, col } = rowAndColumn(way.first);
  return [`${way.name} ${way.slant ? way.first : LOOKS[way.name]?.[0] ? `c${col}` : `r${row}`}`];
}

/** The cell outside the grid in which such a clue stands, and the first that it sees. @param {string} place @param {Outline} grid */
function outsideCells(place, grid) {
  const [name = "", where = ""] = place.split(" ");
  const [down, right] = LOOKS[name] ?? [0, 0];
  const n = Number(where.slice(1));
  const straight = down ? cellAt(down > 0 ? 1 : grid.height, n) : cellAt(n, right > 0 ? 1 : grid.width);
  const first = down && right ? where : straight;
  return [step(first, -down, -right), first];
}

/** The places that a gesture points at. @param {Kind} kind @param {Gesture} gesture @param {Outline} grid @returns {string[]} */
export function placesOf(kind, gesture, grid, slants = false) {
  const isCell = (/** @type {string} */ cell) => within(cell, grid) && !grid.holes.includes(cell);
  const whole = (/** @type {string[][]} */ places) =>
    places.filter((p) => p.length && p.every(isCell)).map((p) => p.join(" "));
  const [point = { x: 0, y: 0 }] = gesture.points;
  const edges = successive(gesture.line).filter(([a, b]) => distance(centre(a), centre(b)) === 1);
  if (kind === "Cell") return gesture.area.filter(isCell);
  if (kind === "Cells") return whole([inReadingOrder(gesture.area.filter(isCell))]);
  if (kind === "Line") return whole([gesture.line.filter(isCell)]);
  if (kind === "Edge") return whole(edges.length ? edges : [nearestEdge(point)]);
  if (kind === "Corner") return whole([nearestCorner(gesture.area.length > 1 ? middle(gesture.area) : point)]);
  return outside(gesture, grid, slants);
}

/** An argument's places, each with its label if it has one. @param {Parameter} parameter @param {string | undefined} text */
export function membersOf({ many, place, labelled }, text = "") {
  if (many && place === "Cell" && !labelled) return cellsIn(text);
  return (many ? text.split(",") : [text]).map((member) => member.trim()).filter(Boolean);
}

/** @param {Parameter} parameter @param {string[]} members */
export function joined({ place, labelled }, members) {
  return members.join(place === "Cell" && !labelled ? " " : ", ");
}

/** @param {Kind} kind @param {string} one @param {string} other */
export function samePlace(kind, one, other) {
  const key = (/** @type {string} */ text) => (kind === "Outside" ? text : inReadingOrder(cellsIn(text)).join());
  return key(one) === key(other);
}

/** How far a point is from a place, or Infinity if it is not on it. Small marks come before large ones. @param {Kind} kind @param {string} place @param {Point} point @param {Outline} grid */
export function nearness(kind, place, point, grid) {
  const cells = kind === "Outside" ? outsideCells(place, grid).slice(0, 1) : cellsIn(place);
  if (kind === "Edge" || kind === "Corner") {
    const far = distance(middle(cells), point);
    return far < 0.3 ? far : far <= 0.75 && cells.includes(cellOf(point)) ? 5 + far : Number.POSITIVE_INFINITY;
  }
  return cells.includes(cellOf(point)) ? { Cell: 1, Outside: 1, Line: 2, Cells: 3 }[kind] : Number.POSITIVE_INFINITY;
}

/** @param {Kind} kind @param {string} place @param {Outline} grid @param {string} look */
export function figureOf(kind, place, grid, look) {
  const cells = kind === "Outside" ? outsideCells(place, grid) : cellsIn(place);
  const [first, second] = cells;
  if (!first) return [];
  if (kind === "Line") return [stroke(cells.map(centre), `${look} thick`)];
  if (kind === "Edge" || kind === "Corner") return [ring(middle(cells), kind === "Edge" ? 0.22 : 0.32, `${look} spot`)];
  if (kind !== "Outside" || !second) return [area(cells, look)];
  return [area([first], look), stroke([middle(cells), middle([first, second, second, second])], `${look} pointer`)];
}
