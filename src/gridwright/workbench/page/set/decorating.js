// The tool for free marks, which carry no logic: text, lines, shapes and colour.

import { field, html, titled, toast } from "../dom.js";
import { area, ring, stroke } from "../figures.js";
import { distanceFrom, isPoint, least } from "../geometry.js";
import { placesPassed } from "../play/strokes.js";

/** @typedef {import("../layout.js").Layout} Layout */

const STROKES = ["line", "arrow", "polygon"];
const AREAS = ["fill", "cage", "outline"];
const SHAPES = ["circle", "square", "diamond", "triangle", "star", "cross"];
const COLOURS = ["black", "white", "grey", "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown"];

/** A stroke that starts at a corner goes from corner to corner. @param {string} kind @param {Gesture} gesture @param {Layout} layout */
function placesOf(kind, { area: cells, line, points }, layout) {
  const [point = { x: 0, y: 0 }] = points;
  const start = layout.nearestPoint(point);
  if (AREAS.includes(kind)) return cells.filter((cell) => layout.shows(cell));
  if (!STROKES.includes(kind)) return cells.length > 1 ? cells : [start];
  return start === layout.nearestCorner(point) ? placesPassed(points, layout, (at) => layout.nearestCorner(at)) : line;
}

/** @param {Decoration} decoration @param {Layout} layout @param {string} look */
export function decorationFigure({ kind, places }, layout, look) {
  if (AREAS.includes(kind)) return [area(layout, places, look)];
  if (STROKES.includes(kind)) return [stroke(layout.line(places), `${look} thick`)];
  return places.map((place) => ring(layout.at(place), isPoint(place) ? 0.22 : 0.4, `${look} spot`));
}

/** The number of the decoration at a point: the nearest, and then the newest. @param {Outline} outline @param {Layout} layout @param {Point} point */
export function decorationAt({ decorations }, layout, point) {
  const hits = decorations.map(({ kind, places }, number) => {
    const lines = STROKES.includes(kind) ? layout.line(places) : places.map((place) => [layout.at(place)]);
    const far = Math.min(...lines.map((line) => distanceFrom(point, line)));
    return { number, far: AREAS.includes(kind) ? (places.includes(layout.cellUnder(point)) ? 0.39 : 1) : far };
  });
  return least(hits.filter(({ far }) => far < 0.4).reverse(), ({ far }) => far)?.number;
}

/** @param {import("./setter.js").Setter} setter @returns {Tool} */
export function decorationsTool(setter) {
  const { work, board } = setter;
  const options = (/** @type {string[]} */ names) => names.map((name) => html("option", { value: name }, titled(name)));
  const kind = html(
    "select",
    { onchange: () => setter.showTool() },
    ...options(["text", ...STROKES, ...AREAS, ...SHAPES]),
  );
  const colour = html("select", {}, html("option", { value: "" }, "Usual"), ...options(COLOURS));
  const text = html("input", { class: "short" });
  const textField = field("Text", text);
  /** @param {Point} point */
  const remove = (point) =>
    work.inTurn(() => {
      const number = work.outline ? decorationAt(work.outline, board.layout, point) : undefined;
      return number !== undefined && work.apply([{ do: "undecorate", number }]);
    });
  return {
    id: "decorations",
    title: "Decorations",
    selects: false,
    reachesOutside: true,
    controls: html("div", { class: "controls" }, field("Kind", kind), field("Colour", colour), textField),
    advice() {
      if (STROKES.includes(kind.value)) return "Drag from cell to cell, or from corner to corner. No rule reads it.";
      return `${AREAS.includes(kind.value) ? "Drag over cells" : "Click a cell, a side or a corner"}. No rule reads it.`;
    },
    marks: () => [],
    update() {
      textField.hidden = STROKES.includes(kind.value);
    },
    preview(gesture, held) {
      const places = gesture.erase ? [] : placesOf(kind.value, gesture, board.layout);
      return decorationFigure({ kind: kind.value, places }, board.layout, held ? "held" : "hover");
    },
    gesture(gesture) {
      const [point] = gesture.points;
      if (gesture.erase && point) return remove(point);
      const places = placesOf(kind.value, gesture, board.layout);
      if (places.length < (STROKES.includes(kind.value) ? 2 : 1)) return;
      if (kind.value === "text" && !text.value) return toast("Type the text first.");
      const words = textField.hidden ? {} : { text: text.value };
      const where = { [kind.value === "text" ? "at" : kind.value]: places.join(" ") };
      return work.change({ do: "decorate", mark: { ...where, ...words, colour: colour.value } });
    },
    key(event) {
      const rubsOut = event.key === "Delete" || event.key === "Backspace";
      if (rubsOut) remove(board.layout.at(board.cursor));
      return rubsOut;
    },
  };
}
