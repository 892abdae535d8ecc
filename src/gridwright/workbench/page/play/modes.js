// The ways to write on the grid, and what a key changes in each. A change to "" rubs a mark out.

import { titled } from "../dom.js";
import { cellsIn } from "../geometry.js";
import { keysFor } from "../keypad.js";
import { isOnPoints } from "./strokes.js";

/**
 * A mode with `keys` writes in the selected cells, and a cell `holds` so many of them. One with `states` is drawn, and
 * steps through them. It is drawn in cells or `between` two places, which for a layer's line must be among its `links`.
 * @typedef {{id: string, words: string, icon: string, letter?: string, keys?: string[], holds?: number,
 *   figures?: Texts, states?: string[], between?: boolean, links?: Links}} Mode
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

/** How a link is written, by the number of lines that lie side by side. */
export const LANES = ["-", "=", "≡"];

/** @param {LineLayer} line @returns {Mode} */
function lineMode({ name, kind, links, most }) {
  const [icon, states] = [isOnPoints(links) ? "border" : "line", [...LANES.slice(0, most), "x"]];
  const named = kind === "line" ? { words: "Line", letter: "m" } : { words: titled(name) };
  return { id: kind, ...named, icon, states, between: true, links };
}

/** @param {OwnLayer} layer @returns {Mode} */
function ownMode({ name, tokens, figures, shades }) {
  const own = shades ? { icon: "shade", states: ["#", "."] } : { icon: "mark", keys: tokens, holds: 1, figures };
  return { id: `${name}=`, words: titled(name), ...own };
}

/** @param {Sheet} sheet @returns {Mode[]} */
export function modesOf(sheet) {
  const keys = keysFor(sheet.digits);
  const shade =
    sheet.shading && sheet.shading !== "fill" && sheet.shading !== "outline" ? titled(sheet.shading) : "Shade";
  const states = ["-", "x"];
  const scribble = { id: "line", words: "Line", icon: "line", letter: "m", states, between: true };
  // Beside a line on the grid's lines, a border that meant nothing would be taken for it.
  const bordered = sheet.borders || sheet.shading === "outline" || !sheet.lines.some(({ links }) => isOnPoints(links));
  return [
    { id: "digit", words: "Digit", icon: "digit", letter: "z", keys, holds: sheet.twoDigits ? 2 : 1 },
    { id: "corner", words: "Corner", icon: "corner", letter: "x", keys },
    { id: "centre", words: "Centre", icon: "centre", letter: "c", keys },
    { id: "colour", words: "Colour", icon: "colour", letter: "v", keys: paletteOf(sheet).map((_, i) => String(i + 1)) },
    { id: "shade", words: shade, icon: "shade", letter: "b", states: ["#", "."] },
    ...(bordered ? [{ id: "border", words: "Border", icon: "border", letter: "n", states, between: true }] : []),
    ...(sheet.lines.length ? sheet.lines.map(lineMode) : [scribble]),
    { id: "box", words: "In or out", icon: "box", letter: "o", states: ["o", "x"] },
    ...sheet.layers.map(ownMode),
  ];
}

/** The mode in which most of the answer is entered. @param {Sheet} sheet */
export function firstMode({ needed, shading, borders, lines, colours, layers }) {
  if (needed.includes("digits")) return "digit";
  if (lines.length) return "line";
  if (shading) return shading === "outline" ? "border" : "shade";
  if (colours.length) return "colour";
  return borders ? "border" : `${layers[0]?.name}=`;
}

/** @param {string | undefined} text */
export const listed = (text) => (text ? text.split(" ") : []);

/** A key pressed on some cells: it goes into all of them, or out if they all have it. A full cell starts anew. @param {Texts} marks @param {Mode} mode @param {string[]} cells @param {string} key @param {string} replaces */
export function keyed(marks, { id, holds = Number.POSITIVE_INFINITY }, cells, key, replaces = "") {
  const names = cells.map((cell) => `${id}:${cell}`);
  const everywhere = names.every((name) => listed(marks[name]).includes(key));
  const after = (/** @type {string} */ name) => {
    const others = listed(marks[name]).filter((token) => token !== key && token !== replaces);
    const tokens = everywhere ? others : others.length < holds ? [...others, key] : [key];
    return tokens.sort((a, b) => Number(a) - Number(b)).join(" ");
  };
  return Object.fromEntries(names.map((name) => [name, after(name)]));
}

/**
 * Delete takes this mode's marks, or else the topmost kind that the cells have. A line or border goes with either of
 * its two cells.
 * @param {Texts} marks @param {string} mode @param {string[]} cells @param {import("../layout.js").Layout} layout
 */
export function rubbedOut(marks, mode, cells, layout) {
  const chosen = new Set(cells);
  const points = new Set(cells.flatMap((cell) => layout.pointsOf(cell).map((place) => layout.wrapped(place))));
  const here = Object.keys(marks).filter((name) => {
    const places = cellsIn(name);
    return places.some((cell) => chosen.has(cell)) || places.every((place) => points.has(place));
  });
  const kinds = [mode, "digit", "centre", "corner", "colour", "box", "shade", "line"];
  const found = kinds.map((kind) => here.filter((name) => name.startsWith(`${kind}:`))).find((names) => names.length);
  return Object.fromEntries(found?.map((name) => [name, ""]) ?? []);
}
