// From a gesture to the text of a place, and back to a figure on the grid, for each type of parameter.

import { area, ring, stroke } from "../figures.js";
import { between, cellAt, cellsIn, distance, inReadingOrder, least, rowAndColumn, successive } from "../geometry.js";

/** @typedef {NonNullable<Parameter["place"]>} Kind */
/** A board, and the `grids` that a clue is kept to. @typedef {{layout: import("../layout.js").Layout, grids: string[]}} Ground */

const SINGLES = ["Cell", "Vertex", "Point"];
const NOT_THERE = Number.POSITIVE_INFINITY;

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

/** The cell outside the grid in which such a clue stands, and the first that it sees. @param {string} place @param {Ground} ground */
function outsideCells(place, { layout, grids }) {
  const [name = "", where = ""] = place.split(" ");
  const [down, right] = LOOKS[name] ?? [0, 0];
  const number = Number(where.slice(1));
  const line = Array.from({ length: down ? layout.height : layout.width }, (_, n) =>
    down ? cellAt(n + 1, number) : cellAt(number, n + 1),
  ).filter((cell) => layout.inGrids(cell, grids));
  const first = down && right ? where : line.at(down + right > 0 ? 0 : -1);
  return first ? [layout.step(first, -down, -right), first] : [];
}

/** The way that is dragged, or else the nearest that leads into the grid. @param {Gesture} gesture @param {Ground} ground @param {boolean} slants */
function outside({ line: [from = "", to], points }, ground, slants) {
  const { layout, grids } = ground;
  if (layout.inGrids(from, grids)) return [];
  const ways = Object.entries(LOOKS)
    .map(([name, [down, right]]) => {
      const [first, slant] = [layout.step(from, down, right), Boolean(down && right)];
      const { row, col } = rowAndColumn(first);
      return { first, slant, place: `${name} ${slant ? first : down ? `c${col}` : `r${row}`}` };
    })
    .filter(({ first, place }) => layout.inGrids(first, grids) && outsideCells(place, ground)[0] === from)
    .filter(({ place }) => layout.isSquare || !/^(top|bottom)/.test(place));
  const usual = ways.filter(({ slant }) => slant === slants);
  const far = (/** @type {{first: string}} */ { first }) => distance(points[0] ?? layout.at(from), layout.at(first));
  const way = ways.find(({ first }) => first === to) ?? least(usual.length || layout.isSquare ? usual : ways, far);
  return way ? [way.place] : [];
}

/** The places that a gesture points at. @param {Kind} kind @param {Gesture} gesture @param {Ground} ground @returns {string[]} */
export function placesOf(kind, gesture, ground, slants = false) {
  const { layout } = ground;
  const has = (/** @type {string} */ place) => layout.has(place);
  const whole = (/** @type {string[][]} */ places) =>
    places.filter((p) => p.length && p.every(has)).map((p) => p.join(" "));
  const [point = { x: 0, y: 0 }] = gesture.points;
  const amid = gesture.area.length > 1 ? layout.middle(gesture.area) : point;
  const edges = successive(gesture.line).filter(([a, b]) => layout.neighbours(a).includes(b));
  if (kind === "Cell") return gesture.area.filter(has);
  if (kind === "Cells") return whole([inReadingOrder(gesture.area.filter(has))]);
  if (kind === "Line") return whole([gesture.line.filter(has)]);
  if (kind === "Edge") return whole(edges.length ? edges : [layout.nearestEdge(point)]);
  if (kind === "Corner") return whole([layout.around(layout.nearestCorner(amid)).map((cell) => layout.wrapped(cell))]);
  if (kind === "Vertex") return whole([[layout.wrapped(layout.nearestCorner(point))]]);
  if (kind === "Point") return whole([[layout.wrapped(layout.nearestPoint(gesture.keyboard ? amid : point))]]);
  return outside(gesture, ground, slants);
}

/** An argument's places, each with its label if it has one. @param {Parameter} parameter @param {string | undefined} text */
export function membersOf({ many, place, labelled }, text = "") {
  if (many && SINGLES.includes(place ?? "") && !labelled) return cellsIn(text);
  return (many ? text.split(",") : [text]).map((member) => member.trim()).filter(Boolean);
}

/** @param {Parameter} parameter @param {string[]} members */
export function joined({ place, labelled }, members) {
  return members.join(SINGLES.includes(place ?? "") && !labelled ? " " : ", ");
}

/** @param {Kind} kind @param {string} one @param {string} other */
export function samePlace(kind, one, other) {
  const key = (/** @type {string} */ text) => (kind === "Outside" ? text : inReadingOrder(cellsIn(text)).join());
  return key(one) === key(other);
}

/** How far a point is from a place, or Infinity if it is not on it. Small marks come before large ones. @param {Kind} kind @param {string} place @param {Point} point @param {Ground} ground */
export function nearness(kind, place, point, ground) {
  const { layout } = ground;
  if (kind === "Outside") return outsideCells(place, ground)[0] === layout.cellOf(point) ? 1 : NOT_THERE;
  const [places, under] = [cellsIn(place), layout.cellUnder(point)];
  if (kind === "Cell" || kind === "Line" || kind === "Cells") {
    return places.includes(under) ? { Cell: 1, Line: 2, Cells: 3 }[kind] : NOT_THERE;
  }
  const far = distance(layout.middle(places.map((one) => layout.copyNear(one, point))), point);
  const beside = places.some((one) => layout.around(one).some((cell) => layout.wrapped(cell) === under));
  return far < 0.3 ? far : far <= 0.75 && beside ? 5 + far : NOT_THERE;
}

/** @param {Kind} kind @param {string} place @param {Ground} ground @param {string} look @returns {Child[]} */
export function figureOf(kind, place, ground, look) {
  const { layout } = ground;
  const places = kind === "Outside" ? outsideCells(place, ground) : cellsIn(place);
  const [first, second] = places;
  if (!first) return [];
  if (kind === "Line") return [stroke(layout.line(places), `${look} thick`)];
  if (kind === "Edge" || kind === "Corner") {
    return layout.middles(places).map((at) => ring(at, kind === "Edge" ? 0.22 : 0.32, `${look} spot`));
  }
  if (kind !== "Outside" || !second) return [area(layout, places, look)];
  const pointer = [0.5, 0.75].map((share) => between(layout.at(first), layout.at(second), share));
  return [area(layout, [first], look), stroke([pointer], `${look} pointer`)];
}
