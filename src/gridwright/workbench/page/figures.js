// What the page itself draws on the grid, measured in cells. Classes give the colours.

import { parsePicture, svg } from "./dom.js";
import { between, distance, isPoint, moved } from "./geometry.js";

/** @typedef {import("./layout.js").Layout} Layout */

export const CELL = 48; // units of a job's picture
const INSET = 0.05;

/** @param {Point[]} points */
const through = (points) => `M${points.map(({ x, y }) => `${+x.toFixed(3)} ${+y.toFixed(3)}`).join(" ")}`;

/** @param {Point[][]} polygons @param {string} look @param {string} [fill] */
export function patches(polygons, look, fill) {
  return svg("path", { class: look, d: polygons.map((corners) => `${through(corners)}z`).join(""), fill });
}

/** @param {Layout} layout @param {Iterable<string>} cells @param {string} look @param {string} [fill] */
export function wash(layout, cells, look, fill) {
  const polygons = [...cells].map((cell) => layout.polygon(cell));
  return patches(polygons, look, fill);
}

/** The pieces of an area's rim that lie in one of its cells. @param {Layout} layout @param {string} cell @param {Set<string>} inside */
function rimOf(layout, cell, inside) {
  const [sides, middle] = [layout.sides(cell), layout.at(cell)];
  const mitre = INSET * Math.tan(Math.PI / sides.length);
  return sides.flatMap(({ from, to, beyond }, n) => {
    if (inside.has(beyond)) return [];
    // Each end stops short at an outer corner, runs on at an inner one, and else meets the next side.
    const [before = 0, after = 0] = [-1, 1].map((way) => {
      const next = sides.at((n + way) % sides.length)?.beyond ?? "";
      if (!inside.has(next)) return -mitre;
      return !layout.isSquare || inside.has(layout.sides(next)[n]?.beyond ?? "") ? mitre : 0;
    });
    const [half, length] = [between(from, to), distance(from, to)];
    const ends = [between(from, to, -before / length), between(from, to, 1 + after / length)];
    return through(ends.map((end) => moved(end, (middle.x - half.x) * 2 * INSET, (middle.y - half.y) * 2 * INSET)));
  });
}

/** A wash with a rim just inside it. A point on the lines gets a ring. @param {Layout} layout @param {Iterable<string>} places @param {string} look */
export function area(layout, places, look) {
  const all = [...new Set(places)];
  const inside = new Set(all.filter((place) => !isPoint(place)));
  const rim = [...inside].flatMap((cell) => rimOf(layout, cell, inside)).join("");
  const rings = all.filter(isPoint).map((place) => ring(layout.at(place), 0.22, "spot"));
  return svg("g", { class: look }, wash(layout, inside, "wash"), svg("path", { class: "rim", d: rim }), ...rings);
}

/** @param {Point[][]} stretches @param {string} look */
export function stroke(stretches, look) {
  const drawn = stretches.filter((points) => points.length).map((points) => `${through(points)}h0`);
  return svg("path", { class: look, d: drawn.join("") });
}

/** What a job's picture shows, without its name and its white ground. @param {string} source */
export function bare(source) {
  const picture = parsePicture(source);
  picture.querySelector("title")?.remove();
  picture.querySelector("rect")?.remove();
  return picture;
}

/** A job's picture of a symbol, at a point. @param {string} source @param {Point} at @param {string} look */
export function stamp(source, { x, y }, look) {
  return svg("g", { class: look, transform: `translate(${x} ${y}) scale(${1 / CELL})` }, ...bare(source).children);
}

/** @param {Point} at @param {number} radius @param {string} look */
export const ring = ({ x, y }, radius, look) => svg("circle", { class: look, cx: x, cy: y, r: radius });

/** @param {Point} at @param {number} half @param {string} look */
export function cross({ x, y }, half, look) {
  return svg("path", {
    class: look,
    d: `M${x - half} ${y - half}l${2 * half} ${2 * half}m0 ${-2 * half}l${-2 * half} ${2 * half}`,
  });
}

/** @param {string} text @param {Point} at @param {number} size @param {string} look */
export function words(text, { x, y }, size, look) {
  // Browsers set very small fonts badly, so the text is large and scaled down.
  const transform = `translate(${x} ${y + 0.33 * size}) scale(${size / 32})`;
  return svg("text", { class: look, transform, "font-size": 32, "text-anchor": "middle" }, text);
}
