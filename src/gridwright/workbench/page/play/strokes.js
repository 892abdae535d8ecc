// What a click, a drag or a step of the keys changes in a mode that is drawn. A change to "" rubs a mark out.

import { distance, distanceFrom, inReadingOrder, isPoint, least, successive } from "../geometry.js";

/** @typedef {import("../layout.js").Layout} Layout @typedef {import("./modes.js").Mode} Mode */

/** The places that a stroke comes close to, in order. @param {Point[]} points @param {Layout} layout @param {(point: Point) => string | undefined} nearest */
export function placesPassed(points, layout, nearest) {
  /** @type {string[]} */
  const places = [];
  for (const point of points) {
    const place = nearest(point);
    if (place && place !== places.at(-1) && distance(point, layout.at(place)) < 0.38) places.push(place);
  }
  return places;
}

/** The two cells of each side that a stroke runs along. @param {Point[]} points @param {Layout} layout */
function sidesAlong(points, layout) {
  const corners = placesPassed(points, layout, (point) => layout.nearestCorner(point));
  const shared = successive(corners).map(([a, b]) => layout.around(a).filter((c) => layout.around(b).includes(c)));
  return shared.filter((cells) => cells.length === 2).map((cells) => cells.map((cell) => layout.wrapped(cell)));
}

/** A link may pass over other places, as a bridge does. @param {string[]} places @param {(place: string) => string[]} onward */
function linksAlong(places, onward) {
  /** @type {string[][]} */
  const links = [];
  /** @type {string[]} */
  let behind = [];
  for (const place of places) {
    const from = behind.findLast((earlier) => onward(earlier).includes(place));
    if (from) links.push([from, place]);
    behind = from ? [place] : [...behind, place];
  }
  return links;
}

/** @param {Links} links */
export const isOnPoints = (links) => Object.keys(links).some(isPoint);

/** @param {Mode} mode @param {Gesture} gesture @param {Layout} layout */
function dragged({ id, links }, { line, points, keyboard }, layout) {
  if (id === "border" && !keyboard) return sidesAlong(points, layout);
  if (!links) return successive(line).filter(([a, b]) => layout.neighbours(a).includes(b));
  const nearest = (/** @type {Point} */ point) => {
    const own = layout.pointsOf(layout.cellOf(point)).filter((place) => layout.wrapped(place) in links);
    return least(own, (place) => distance(point, layout.at(place)));
  };
  const places = keyboard || !isOnPoints(links) ? line : placesPassed(points, layout, nearest);
  return linksAlong(
    places.map((place) => layout.wrapped(place)),
    (place) => links[place] ?? [],
  );
}

/** @param {Mode} mode @param {Point} point @param {Layout} layout */
function clicked({ links }, point, layout) {
  if (!links) return [layout.nearestEdge(point)];
  const pairs = Object.entries(links).flatMap(([a, others]) => others.filter((b) => a < b).map((b) => [a, b]));
  const far = (/** @type {string[]} */ pair) => Math.min(...layout.line(pair).map((line) => distanceFrom(point, line)));
  const close = pairs.filter((pair) => far(pair) < 0.45);
  const pair = least(close, (one) => far(one) + 0.2 * Math.min(...layout.middles(one).map((m) => distance(point, m))));
  return pair ? [pair] : [];
}

/** The places between which a key with Shift draws, from the cursor's cell. @param {Mode} mode @param {string} cursor @param {[number, number]} move @param {Layout} layout */
export function keyedLine({ links }, cursor, move, layout) {
  const next = layout.step(cursor, ...move);
  if (links && isOnPoints(links)) return layout.corners(cursor).filter((at) => layout.corners(next).includes(at));
  let to = layout.wrapped(next);
  // A link to a distant cell is found by going on in that direction.
  for (let n = layout.height + layout.width; links && n && !links[cursor]?.includes(to); n--) {
    to = layout.wrapped(layout.step(to, ...move));
  }
  return [cursor, !links || links[cursor]?.includes(to) ? to : layout.wrapped(next)];
}

/** @param {Texts} marks @param {Mode} mode @param {Gesture} gesture @param {Layout} layout */
export function stroked(marks, mode, gesture, layout) {
  const { id, states = [], between } = mode;
  const [start = { x: 0, y: 0 }] = gesture.points;
  let places = between ? dragged(mode, gesture, layout) : gesture.area.map((cell) => [cell]);
  const isDrag = between && places.length > 0;
  const still = gesture.points.every((point) => distance(point, start) < 0.3);
  if (between && !isDrag && still && !gesture.keyboard) places = clicked(mode, start, layout);
  const inside = (/** @type {string} */ place) => isPoint(place) || layout.shows(place);
  const fitting = places.filter((some) => (id === "border" ? some.some(inside) : some.every(inside)));
  const names = fitting.map((some) => `${id}:${inReadingOrder(some).join(" ")}`);
  const now = marks[names[0] ?? ""] ?? "";
  const [main = "", last = ""] = [states[0], states.at(-1)];
  const after = states[states.indexOf(now) + 1] ?? "";
  const alike = names.every((name) => marks[name] === now);
  let next = after;
  if (gesture.erase) next = alike && now === last ? "" : last;
  // A stroke rubs out only where it adds nothing, so one that starts along a neighbour's border still draws.
  else if (isDrag) next = !alike || now === last ? main : after === last ? "" : after;
  return Object.fromEntries(names.map((name) => [name, next]));
}
