// Draws what a player has written.

import { svg } from "../dom.js";
import { area, cross, patches, ring, stamp, stroke, wash, words } from "../figures.js";
import { between, cellsIn, distance, isPoint, moved, overlap } from "../geometry.js";
import { LANES, listed, paletteOf } from "./modes.js";

/** @typedef {import("../layout.js").Layout} Layout */
/** What marks are drawn on. @typedef {{sheet: Sheet, layout: Layout, smallPrint: Box[]}} Paper */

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

/** Towards a corner of a cell. A hexagon's are cut off, so its seats lie closer. @param {Layout} layout @param {string} cell @param {number} dx @param {number} dy */
const seat = (layout, cell, dx, dy) => moved(layout.at(cell), dx, dx && !layout.isSquare ? dy * 0.66 : dy);

/** The part of a cell between two upright lines. @param {Point[]} polygon @param {number} left @param {number} right */
function stripe(polygon, left, right) {
  return polygon.flatMap((from, n) => {
    const to = polygon[(n + 1) % polygon.length] ?? from;
    const shares = [left, right].map((x) => (x - from.x) / (to.x - from.x)).filter((share) => share > 0 && share < 1);
    const points = [0, ...shares.sort()].map((share) => between(from, to, share));
    return points.filter(({ x }) => x > left - 1e-6 && x < right + 1e-6);
  });
}

/** Several colours in one cell stand side by side. @param {string} cell @param {string[]} keys @param {Paper} paper */
function colours(cell, keys, { sheet, layout }) {
  const edge = (/** @type {number} */ n) => layout.at(cell).x - 0.5 + n / keys.length;
  const stripes = keys.map((key, n) =>
    patches([stripe(layout.polygon(cell), edge(n), edge(n + 1))], "tint", paletteOf(sheet)[Number(key) - 1]?.colour),
  );
  // The puzzle's own colours are part of its rules, so they can also be told apart by a letter.
  const initials = keys.map((key) => sheet.colours[Number(key) - 1]?.name[0]?.toUpperCase() ?? "").join("");
  return [...stripes, initials && words(initials, seat(layout, cell, 0.32, 0.34), 0.2, "faint")];
}

/** @param {string} cell @param {string} state @param {Paper} paper */
function shade(cell, state, { sheet, layout }) {
  const dot = !sheet.digits.length && ring(seat(layout, cell, -0.36, 0.36), 0.05, "solid");
  if (state !== "#") return [wash(layout, [cell], "tint unshaded"), dot];
  if (sheet.shadeFigure) return [stamp(sheet.shadeFigure, layout.at(cell), sheet.digits.length ? "beneath" : "tint")];
  return [wash(layout, [cell], `tint shaded${sheet.digits.length ? " pale" : ""}`)];
}

/** Corner marks keep clear of a clue's small print. Those that find no seat go in the middle. @param {string} cell @param {string[]} tokens @param {Paper} paper */
function cornerMarks(cell, tokens, { layout, smallPrint }) {
  const seats = CORNERS.map(([dx = 0, dy = 0]) => seat(layout, cell, dx * 0.31, dy * 0.3)).filter((at) => {
    const room = { ...moved(at, -0.07, -0.1), width: 0.14, height: 0.2 };
    return !smallPrint.some((box) => overlap(box, room));
  });
  const middle = layout.at(cell);
  const seated = tokens.slice(0, seats.length).map((token, i) => words(token, seats[i] ?? middle, 0.26, "ink"));
  const rest = tokens.slice(seats.length).join(" ");
  return [...seated, rest && words(rest, middle, Math.min(0.26, 1 / rest.length), "ink")];
}

/** Several links lie side by side, and then stop short of the clues that they end on. @param {string[]} ends @param {number} count @param {LineLayer | undefined} line @param {Paper} paper */
function link(ends, count, line, { sheet, layout }) {
  const [one = "", other = ""] = ends;
  const [from, to] = [layout.at(one), layout.at(layout.copyNear(other, layout.at(one)))];
  const [dx = 0, dy = 0] = [to.x - from.x, to.y - from.y].map((part) => part / distance(from, to));
  const gap = (line?.most ?? 1) > 1 && !isPoint(one) ? 0.4 : 0;
  const lanes = Array.from({ length: count }, (_, lane) => 0.2 * (lane - (count - 1) / 2)).flatMap((aside) => {
    const stretches = layout.line(ends).map((points) => points.map((at) => moved(at, dy * aside, -dx * aside)));
    const points = stretches.flat();
    const along = (/** @type {Point} */ at) => (at === points[0] ? gap : at === points.at(-1) ? -gap : 0);
    return stretches.map((some) => some.map((at) => moved(at, dx * along(at), dy * along(at))));
  });
  return inked(line?.colour, stroke(lanes, sheet.digits.length && !isPoint(one) ? "pen pale" : "pen bold"));
}

/** @param {string} cell @param {string} token @param {OwnLayer} layer @param {Layout} layout */
function ownMark(cell, token, { figures, colour, large, shades }, layout) {
  const figure = Object.hasOwn(figures, token) && figures[token];
  if (figure) return stamp(figure, layout.at(cell), large ? "tint" : "beneath");
  if (shades) return inked(colour, ring(seat(layout, cell, 0.36, 0.36), 0.05, "solid"));
  const size = large ? Math.min(0.7, 1.4 / token.length) : Math.min(0.3, 0.8 / token.length);
  return inked(colour, words(token, large ? layout.at(cell) : seat(layout, cell, 0.3, 0.32), size, "ink"));
}

/** @param {string | undefined} colour @param {SVGElement} figure */
function inked(colour, figure) {
  const group = svg("g", {}, figure);
  if (colour) group.style.setProperty("--ink", colour);
  return group;
}

/** @param {string} name */
const parsed = (name) => ({ kind: name.slice(0, name.lastIndexOf(":")), place: name.slice(name.lastIndexOf(":") + 1) });

/** @param {string} name @param {Texts} marks @param {Paper} paper @returns {Child[]} */
function figures(name, marks, paper) {
  const [{ kind, place }, { sheet, layout }] = [parsed(name), paper];
  const value = marks[name] ?? "";
  const cells = place.split(" ");
  const [cell = "", other = ""] = cells;
  const at = layout.at(cell);
  const own = sheet.layers.find((layer) => `${layer.name}=` === kind);
  const tokens = listed(value);
  if (kind === "colour") return colours(cell, tokens, paper);
  if (kind === "shade") return shade(cell, value, paper);
  if (other && value === "x") return layout.middles(cells).map((middle) => cross(middle, 0.07, "pen faint"));
  if (kind === "border") return [stroke(layout.side(cell, other), "pen bold")];
  const line = sheet.lines.find((layer) => layer.kind === kind);
  if (other) return [link(cells, LANES.indexOf(value) + 1, line, paper)];
  if (kind === "digit" && cell in sheet.givens) return []; // written while fog hid the given
  if (kind === "digit")
    return [words(value, at, Math.min(0.7, 1.4 / (value.length - (tokens.length - 1) * 0.6) - 0.05), "ink")];
  if (own) return [ownMark(cell, value, own, layout)];
  if (marks[`digit:${cell}`] || sheet.givens[cell]) return [];
  if (kind === "box") return [value === "o" ? ring(at, 0.4, "pen faint") : cross(at, 0.2, "pen faint")];
  if (kind === "centre") {
    const text = tokens.join(tokens.some((token) => token.length > 1) ? " " : "");
    return [words(text, at, Math.min(0.3, 1.75 / text.length), "ink")];
  }
  return cornerMarks(cell, tokens, paper);
}

/** @param {Texts} marks @param {Paper} paper */
export function drawMarks(marks, paper) {
  const depth = (/** @type {string} */ name) => {
    const { kind } = parsed(name);
    const usual = kind.endsWith("-") ? "line" : kind.endsWith("=") ? "shade" : kind;
    return ORDER.includes(usual) ? ORDER.indexOf(usual) : ORDER.length;
  };
  return Object.keys(marks)
    .filter((name) => marks[name])
    .sort((a, b) => depth(a) - depth(b))
    .flatMap((name) => figures(name, marks, paper));
}

/** Points out the cells, borders and pieces of line that findings are about. @param {Layout} layout @param {Finding[]} findings @param {string} look */
export function drawFindings(layout, findings, look) {
  const sides = findings
    .flatMap((finding) => finding.sides)
    .map((name) => {
      const [one = "", other = ""] = cellsIn(name);
      return stroke(
        parsed(name).kind === "border" ? layout.side(one, other) : layout.line([one, other]),
        `${look} blamed`,
      );
    });
  const cells = findings.flatMap((finding) => cellsIn(finding.cells));
  return [area(layout, cells, look), ...sides];
}
