// The ways to write on the grid, and what a key or a stroke changes in each. A change to "" rubs a mark out.

import { titled } from "../dom.js";
import { cellAt, cellsIn, centre, distance, inReadingOrder, nearestEdge, successive, within } from "../geometry.js";
import { keysFor } from "../keypad.js";

/**
 * A mode with `keys` writes in the selected cells. One with `states` is drawn, and steps through them.
 * @typedef {{id: string, words: string, icon: string, letter?: string, keys?: string[], states?: string[]}} Mode
 */

const PALETTE = Object.entries({
  grey: "#d3d6db",
  green: "#b9e3a8",
  pink: "#f9c6e6",
  orange: "#fbd09a",
  red: "#f6aaa4",
  yellow: "#f7eb94",
  blue: "#a9d2f7",
  purple: "#d3bdf2",
  teal: "#9fe3dc",
}).map(([name, colour]) => ({ name, colour }));

/** The colour of each key. A puzzle's own colours come first. @param {Sheet} sheet */
export function paletteOf({ colours }) {
  const others = PALETTE.filter(({ name }) => !colours.some((own) => own.name === name));
  return [...colours, ...others].slice(0, Math.max(PALETTE.length, colours.length));
}

/** @param {Sheet} sheet @returns {Mode[]} */
export function modesOf(sheet) {
  const keys = keysFor(sheet.digits);
  const shade =
    sheet.shading && sheet.shading !== "fill" && sheet.shading !== "outline" ? titled(sheet.shading) : "Shade";
  return [
    { id: "digit", words: "Digit", icon: "digit", letter: "z", keys },
    { id: "corner", words: "Corner", icon: "corner", letter: "x", keys },
    { id: "centre", words: "Centre", icon: "centre", letter: "c", keys },
    { id: "colour", words: "Colour", icon: "colour", letter: "v", keys: paletteOf(sheet).map((_, i) => String(i + 1)) },
    { id: "shade", words: shade, icon: "shade", letter: "b", states: ["#", "."] },
    { id: "border", words: "Border", icon: "border", letter: "n", states: ["-", "x"] },
    { id: "line", words: "Line", icon: "line", letter: "m", states: ["-", "x"] },
    { id: "box", words: "In or out", icon: "box", letter: "o", states: ["o", "x"] },
    ...sheet.layers.map(({ name, tokens }) => ({ id: `${name}=`, words: titled(name), icon: "corner", keys: tokens })),
  ];
}

/** The mode in which most of the answer is entered. @param {Sheet} sheet */
export function firstMode({ needed, shading, borders, lines, colours, layers }) {
  if (needed.includes("digits")) return "digit";
  if (lines) return "line";
  if (shading) return shading === "outline" ? "border" : "shade";
  if (colours.length) return "colour";
  return borders ? "border" : `${layers[0]?.name}=`;
}

/** @param {string | undefined} text */
export const listed = (text) => (text ? text.split(" ") : []);

/** A key pressed on some cells: it goes into all of them, or out if they all have it. @param {Texts} marks @param {string} mode @param {string[]} cells @param {string} key @param {string} replaces */
export function keyed(marks, mode, cells, key, replaces = "") {
  const single = mode === "digit" || mode.endsWith("=");
  const names = cells.map((cell) => `${mode}:${cell}`);
  const everywhere = names.every((name) => listed(marks[name]).includes(key));
  const after = (/** @type {string} */ name) => {
    const others = single ? [] : listed(marks[name]).filter((token) => token !== key && token !== replaces);
    return (everywhere ? others : [...others, key]).sort((a, b) => Number(a) - Number(b)).join(" ");
  };
  return Object.fromEntries(names.map((name) => [name, after(name)]));
}

/**
 * Delete takes this mode's marks, or else the topmost kind that the cells have. A line or border goes with either of
 * its two cells.
 * @param {Texts} marks @param {string} mode @param {string[]} cells
 */
export function rubbedOut(marks, mode, cells) {
  const chosen = new Set(cells);
  const here = Object.keys(marks).filter((name) => cellsIn(name).some((cell) => chosen.has(cell)));
  const kinds = [mode, "digit", "centre", "corner", "colour", "box", "shade", "line"];
  const found = kinds.map((kind) => here.filter((name) => name.startsWith(`${kind}:`))).find((names) => names.length);
  return Object.fromEntries(found?.map((name) => [name, ""]) ?? []);
}

/** The sides that a stroke runs along, from corner to corner. @param {Point[]} points */
function sidesAlong(points) {
  /** @type {Point[]} */
  const corners = [];
  for (const point of points) {
    const corner = { x: Math.round(point.x), y: Math.round(point.y) };
    const last = corners.at(-1);
    if (distance(point, corner) < 0.38 && (!last || distance(last, corner))) corners.push(corner);
  }
  return successive(corners)
    .filter(([a, b]) => distance(a, b) === 1)
    .map(([a, b]) => {
      const [row, col] = [Math.max(a.y, b.y), Math.max(a.x, b.x)];
      return [cellAt(row, col), a.x === b.x ? cellAt(row, col + 1) : cellAt(row + 1, col)];
    });
}

/** @param {Texts} marks @param {Mode} mode @param {Gesture} gesture @param {{height: number, width: number}} size */
export function stroked(marks, { id, states = [] }, gesture, size) {
  const [start = { x: 0, y: 0 }] = gesture.points;
  const inside = (/** @type {string} */ cell) => within(cell, size);
  const onEdges = id === "line" || id === "border";
  let places = gesture.area.map((cell) => [cell]);
  let dragged = false;
  if (onEdges) {
    const steps = successive(gesture.line).filter(([a, b]) => distance(centre(a), centre(b)) === 1);
    places = id === "line" || gesture.keyboard ? steps : sidesAlong(gesture.points);
    dragged = places.length > 0;
    const still = gesture.points.every((point) => distance(point, start) < 0.3);
    if (!dragged && still && !gesture.keyboard) places = [nearestEdge(start)];
  }
  const fitting = places.filter((cells) => (id === "border" ? cells.some(inside) : cells.every(inside)));
  const names = fitting.map((cells) => `${id}:${inReadingOrder(cells).join(" ")}`);
  const now = marks[names[0] ?? ""] ?? "";
  const [main = "", other = ""] = states;
  // A stroke rubs out only where it adds nothing, so one that starts along a neighbour's border still draws.
  const switched = (/** @type {string} */ state) => (names.every((name) => marks[name] === state) ? "" : state);
  const next = gesture.erase ? switched(other) : dragged ? switched(main) : (states[states.indexOf(now) + 1] ?? "");
  return Object.fromEntries(names.map((name) => [name, next]));
}
