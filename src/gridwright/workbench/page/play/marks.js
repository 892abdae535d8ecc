// Draws what a player has written.

import { svg } from "../dom.js";
import { area, cross, ring, side, stroke, wash, words } from "../figures.js";
import { cellsIn, centre, middle, overlap } from "../geometry.js";
import { listed, paletteOf } from "./modes.js";

const CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];
const ORDER = ["colour", "shade", "box", "line", "border"]; // beneath all writing

/** @param {Point} point @param {number} dx @param {number} dy */
const moved = ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy });

/** Several colours in one cell stand side by side. @param {string} cell @param {string[]} keys @param {Sheet} sheet */
function colours(cell, keys, sheet) {
  const { x, y } = moved(centre(cell), -0.5, -0.5);
  const width = 1 / keys.length;
  const stripes = keys.map((key, i) =>
    svg("rect", {
      class: "tint",
      x: x + i * width,
      y,
      width,
      height: 1,
      fill: paletteOf(sheet)[Number(key) - 1]?.colour,
    }),
  );
  // The puzzle's own colours are part of its rules, so they can also be told apart by a letter.
  const initials = keys.map((key) => sheet.colours[Number(key) - 1]?.name[0]?.toUpperCase() ?? "").join("");
  return [...stripes, initials && words(initials, { x: x + 0.82, y: y + 0.84 }, 0.2, "faint")];
}

/** @param {string} cell @param {string} state @param {Sheet} sheet */
function shade(cell, state, sheet) {
  const at = centre(cell);
  if (state !== "#")
    return [wash([cell], "tint unshaded"), !sheet.digits.length && ring(moved(at, -0.36, 0.36), 0.05, "solid")];
  if (sheet.shading === "fill" || sheet.shading === "outline" || !sheet.shading)
    return [wash([cell], `tint shaded${sheet.digits.length ? " pale" : ""}`)];
  if (sheet.shading !== "star") return [ring(at, 0.3, "solid tint")];
  const tips = Array.from({ length: 11 }, (_, i) => {
    const [reach, angle] = [i % 2 ? 0.16 : 0.38, (i * Math.PI) / 5];
    return moved(at, reach * Math.sin(angle), 0.03 - reach * Math.cos(angle));
  });
  return [stroke(tips, "solid tint")];
}

/** Corner marks keep clear of a clue's small print. Those that find no seat go in the middle. @param {string} cell @param {string[]} tokens @param {Box[]} smallPrint */
function cornerMarks(cell, tokens, smallPrint) {
  const seats = CORNERS.map(([dx = 0, dy = 0]) => moved(centre(cell), dx * 0.31, dy * 0.3)).filter((seat) => {
    const room = { ...moved(seat, -0.07, -0.1), width: 0.14, height: 0.2 };
    return !smallPrint.some((box) => overlap(box, room));
  });
  const seated = tokens.slice(0, seats.length).map((token, i) => words(token, seats[i] ?? centre(cell), 0.26, "ink"));
  const rest = tokens.slice(seats.length).join(" ");
  return [...seated, rest && words(rest, centre(cell), Math.min(0.26, 1 / rest.length), "ink")];
}

/** @param {string} name */
const parsed = (name) => ({ kind: name.slice(0, name.lastIndexOf(":")), place: name.slice(name.lastIndexOf(":") + 1) });

/** @param {string} name @param {Texts} marks @param {Sheet} sheet @param {Box[]} smallPrint @returns {Child[]} */
function figures(name, marks, sheet, smallPrint) {
  const { kind, place } = parsed(name);
  const value = marks[name] ?? "";
  const cells = place.split(" ");
  const [cell = "", other = ""] = cells;
  const at = middle(cells);
  const tokens = listed(value);
  if (kind === "colour") return colours(cell, tokens, sheet);
  if (kind === "shade") return shade(cell, value, sheet);
  if (other && value === "x") return [cross(at, 0.07, "pen faint")];
  if (kind === "border") return [side(cell, other, "pen bold")];
  if (kind === "line") return [stroke(cells.map(centre), sheet.digits.length ? "pen pale" : "pen bold")];
  if (kind === "digit" && cell in sheet.givens) return []; // written while fog hid the given
  if (kind === "digit") return [words(value, at, Math.min(0.7, 1.4 / value.length - 0.05), "ink")];
  if (kind.endsWith("=")) return [words(value, moved(at, 0.3, 0.32), Math.min(0.3, 0.8 / value.length), "ink")];
  if (marks[`digit:${cell}`] || sheet.givens[cell]) return [];
  if (kind === "box") return [value === "o" ? ring(at, 0.4, "pen faint") : cross(at, 0.2, "pen faint")];
  if (kind === "centre") {
    const text = tokens.join(tokens.some((token) => token.length > 1) ? " " : "");
    return [words(text, at, Math.min(0.3, 1.75 / text.length), "ink")];
  }
  return cornerMarks(cell, tokens, smallPrint);
}

/** @param {Texts} marks @param {Sheet} sheet @param {Box[]} smallPrint */
export function drawMarks(marks, sheet, smallPrint) {
  const depth = (/** @type {string} */ name) => {
    const { kind } = parsed(name);
    return ORDER.includes(kind) ? ORDER.indexOf(kind) : ORDER.length;
  };
  return Object.keys(marks)
    .filter((name) => marks[name])
    .sort((a, b) => depth(a) - depth(b))
    .flatMap((name) => figures(name, marks, sheet, smallPrint));
}

/** Points out the cells, borders and pieces of line that findings are about. @param {Finding[]} findings @param {string} look */
export function drawFindings(findings, look) {
  const sides = findings
    .flatMap((finding) => finding.sides)
    .map((name) => {
      const [one = "", other = ""] = cellsIn(name);
      const own = `${look} blamed`;
      return parsed(name).kind === "line" ? stroke([centre(one), centre(other)], own) : side(one, other, own);
    });
  const cells = findings.flatMap((finding) => cellsIn(finding.cells));
  return [area(cells, look), ...sides];
}
