// What the page itself draws on the grid, measured in cells. Classes give the colours.

import { svg } from "./dom.js";
import { centre, middle, step } from "./geometry.js";

/** @param {Iterable<string>} cells @param {string} look @param {string} [fill] */
export function wash(cells, look, fill) {
  const squares = [...cells].map((cell) => `M${centre(cell).x - 0.5} ${centre(cell).y - 0.5}h1v1h-1z`);
  return svg("path", { class: look, d: squares.join(""), fill });
}

/** A wash with a rim just inside it. @param {Iterable<string>} cells @param {string} look */
export function area(cells, look) {
  const inside = new Set(cells);
  let rim = "";
  for (const cell of inside) {
    const { x, y } = centre(cell);
    for (const [dy = 0, dx = 0] of [
      [-1, 0],
      [1, 0],
      [0, -1],
      [0, 1],
    ]) {
      if (inside.has(step(cell, dy, dx))) continue;
      // Each end stops short at an outer corner, runs on at an inner one, and else meets the next side.
      const ends = [-1, 1].map((way) => {
        const [ay, ax] = [way * Math.abs(dx), way * Math.abs(dy)];
        const reach = !inside.has(step(cell, ay, ax)) ? 0.45 : inside.has(step(cell, ay + dy, ax + dx)) ? 0.55 : 0.5;
        return `${x + dx * 0.45 + ax * reach} ${y + dy * 0.45 + ay * reach}`;
      });
      rim += `M${ends.join(" ")}`;
    }
  }
  return svg("g", { class: look }, wash(inside, "wash"), svg("path", { class: "rim", d: rim }));
}

/** @param {Point[]} points @param {string} look */
export function stroke(points, look) {
  return svg("path", { class: look, d: `M${points.map(({ x, y }) => `${x} ${y}`).join(" ")}h0` });
}

/** The side between two neighbours. @param {string} one @param {string} other @param {string} look */
export function side(one, other, look) {
  const { x, y } = middle([one, other]);
  const [dx, dy] = centre(one).y === centre(other).y ? [0, 0.5] : [0.5, 0];
  return stroke(
    [
      { x: x - dx, y: y - dy },
      { x: x + dx, y: y + dy },
    ],
    look,
  );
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
