// The tools that every puzzle has: givens, regions, holes, named marks and the eraser.

import { button, html, refill, segments, titled } from "../dom.js";
import { area, wash } from "../figures.js";
import { digitOf, keypad, keysFor, Numeral, tokenFor } from "../keypad.js";
import { decorationAt, decorationFigure } from "./decorating.js";
import { erasure, groundOf, hitsAt } from "./erasing.js";
import { figureOf } from "./places.js";

/** @typedef {import("./setter.js").Setter} Setter */

/** @type {Texts} */
const REGION_ADVICE = {
  spread: "Drag out from a region to spread it. Drag with Shift, or from a free cell, for a new one.",
  new: "Drag over cells to make them a region of their own.",
  none: "Drag over cells to leave them in no region.",
};

const rubsOut = (/** @type {KeyboardEvent} */ event) => event.key === "Delete" || event.key === "Backspace";

/** @param {Setter} setter @param {Gesture} gesture */
const cellsOf = ({ board }, gesture) => gesture.area.filter((cell) => board.layout.spans(cell));

/** @param {Setter} setter @returns {Tool} */
export function givensTool(setter) {
  const { work, board } = setter;
  const numeral = new Numeral();
  const controls = html("div", { class: "controls" });
  const digits = () => (setter.findings.picture?.digits ?? []).map(String);
  const layers = () => setter.findings.picture?.layers ?? [];
  let chosen = "";
  /** The layer that keys go to, unless that is the digits. */
  const layer = () => layers().find(({ name }) => name === chosen) ?? (digits().length ? undefined : layers()[0]);
  /** @param {string} cell @param {OwnLayer | undefined} own */
  const givenAt = (cell, own) =>
    own
      ? work.outline?.layerGivens.find((given) => given.layer === own.name && given.cell === cell)?.is
      : work.outline?.givens[cell];
  /** @param {string} key */
  const type = (key) => {
    const [cells, own] = [[...board.selection], layer()];
    const known = own?.tokens ?? digits();
    const { text } = numeral.add(key, cells.join(), (longer) => key !== "" && known.includes(longer));
    if (!cells.length || (text && known.length && !known.some((digit) => digit.startsWith(text)))) return;
    work.inTurn(() => {
      const token = cells.every((cell) => givenAt(cell, own) === text) ? "" : text;
      const change = own ? { do: "layer-givens", layer: own.name, token } : { do: "givens", digit: token };
      return work.apply([{ ...change, cells: cells.join(" ") }]);
    });
  };
  /** @param {string} name */
  const choose = (name) => {
    chosen = name;
    setter.showTool();
  };
  return {
    id: "givens",
    title: "Givens",
    selects: true,
    controls,
    advice: () => `Select cells, then ${layer() ? "press a key below" : "type a digit"}.`,
    marks: () => [],
    update() {
      const own = layer();
      const names = [...(digits().length ? ["digits"] : []), ...layers().map(({ name }) => name)];
      /** @type {[string, string][]} */
      const options = names.map((name) => [name, titled(name)]);
      const switcher = names.length > 1 && segments("Layer", options, own?.name ?? "digits", choose);
      refill(controls, switcher, keypad(own?.tokens ?? keysFor(digits()), type, own?.figures));
    },
    alike: (cell) => board.layout.cells.filter((other) => givenAt(other, layer()) === givenAt(cell, layer())),
    key(event) {
      const token = event.key.length === 1 ? tokenFor(layer()?.tokens ?? [], event.key) : undefined;
      const key = rubsOut(event) ? "" : (token ?? digitOf(event));
      if (key === undefined || event.ctrlKey || event.metaKey || event.altKey) return false;
      type(key);
      return true;
    },
  };
}

/** @param {Setter} setter @returns {Tool} */
export function regionsTool(setter) {
  const { work, board } = setter;
  let to = work.outline?.regions.length === 1 ? "new" : "spread";
  const outlines = () =>
    work.outline?.regions.length ? work.outline.regions : (setter.findings.picture?.outlines ?? []);
  /** @param {string[]} cells @param {string} way */
  const give = (cells, way) =>
    work.inTurn(() => {
      const shown = outlines().map((part) => part.join(" "));
      return cells.length && work.apply([{ do: "region", cells: cells.join(" "), to: way, outlines: shown }]);
    });
  /** @type {[string, string][]} */
  const ways = [
    ["spread", "Spread"],
    ["new", "New region"],
    ["none", "Take out"],
  ];
  const choose = (/** @type {string} */ way) => {
    to = way;
    setter.showTool();
  };
  return {
    id: "regions",
    title: "Regions",
    selects: false,
    controls: html(
      "div",
      { class: "controls" },
      segments("A drag", ways, to, choose),
      button("Clear all", () => give(board.layout.cells, "none")),
    ),
    advice: () => REGION_ADVICE[to] ?? "",
    // Where colours are part of the puzzle, a tint would pass for one or change it.
    marks: () =>
      (setter.findings.picture?.coloured ? [] : outlines()).map((cells, n) =>
        wash(board.layout, cells, "tint", `hsl(${(n * 137.5 + 210) % 360} 80% 89%)`),
      ),
    preview: (gesture, held) => [area(setter.board.layout, cellsOf(setter, gesture), held ? "held" : "hover")],
    gesture: (gesture) => give(cellsOf(setter, gesture), gesture.erase ? "none" : gesture.extend ? "new" : to),
    key: (event) => rubsOut(event) && Boolean(give([board.cursor], "none")),
  };
}

/**
 * A tool that switches cells in and out of a set.
 * @param {Setter} setter @param {Pick<Tool, "id" | "title" | "advice"> & Partial<Tool>} own
 * @param {Change} change @param {() => string[]} members
 * @returns {Tool}
 */
function cellSetTool(setter, own, change, members) {
  const { work } = setter;
  return {
    selects: false,
    controls: html("div", { class: "controls" }),
    marks: () => [],
    preview: (gesture, held) => [area(setter.board.layout, cellsOf(setter, gesture), held ? "held" : "hover")],
    gesture(gesture) {
      const cells = cellsOf(setter, gesture);
      work.inTurn(() => {
        const on = !gesture.erase && !members().includes(cells[0] ?? "");
        return cells.length && work.apply([{ ...change, cells: cells.join(" "), on }]);
      });
    },
    ...own,
  };
}

/** @param {Setter} setter */
export function holesTool(setter) {
  const own = {
    id: "holes",
    title: "Holes",
    advice: () =>
      setter.work.outline?.grids.length
        ? "Click or drag to cut cells out, or put them back. Outside the grids, that adds cells for the solver to fill."
        : "Click or drag to cut cells out of the grid, or put them back.",
  };
  return cellSetTool(setter, own, { do: "holes" }, () => setter.work.outline?.holes ?? []);
}

/** @param {Setter} setter @param {string} name */
export function markTool(setter, name) {
  const members = () => setter.work.outline?.marks.find((mark) => mark.name === name)?.cells ?? [];
  const advice = () => "Click to add or remove a mark. Every rule that names these marks follows.";
  const own = {
    id: `mark:${name}`,
    title: titled(name),
    advice,
    marks: () => [area(setter.board.layout, members(), "picked")],
  };
  return cellSetTool(setter, own, { do: "mark", name }, members);
}

/** @param {Setter} setter @returns {Tool} */
export function eraserTool(setter) {
  const { work, board } = setter;
  /** @param {Gesture} gesture */
  const targets = ({ area: cells, points }) =>
    cells.length > 1 ? cells.map((cell) => board.layout.at(cell)) : points.slice(0, 1);
  /**
   * What would go at a point. A given is on top of everything but a small mark, and decorations lie beneath.
   * @param {Point} point @returns {{change: Change, figure: Child[]} | undefined}
   */
  const top = (point) => {
    const [{ outline }, { layout }] = [work, board];
    if (!outline) return undefined;
    const [[hit], cell] = [hitsAt(outline, point), layout.cellUnder(point)];
    const layer = outline.layerGivens.find((given) => given.cell === cell)?.layer;
    if ((outline.givens[cell] || layer) && !(hit && hit.far < 1)) {
      const change = outline.givens[cell] ? { do: "givens", digit: "" } : { do: "layer-givens", layer, token: "" };
      return { change: { ...change, cells: cell }, figure: [area(layout, [cell], "doomed")] };
    }
    if (hit?.parameter.place) {
      const ground = groundOf(outline, hit.clue.at?.[0]);
      return { change: erasure(hit), figure: figureOf(hit.parameter.place, hit.member, ground, "doomed") };
    }
    const number = decorationAt(outline, layout, point);
    const decoration = outline.decorations[number ?? -1];
    return (
      decoration && { change: { do: "undecorate", number }, figure: decorationFigure(decoration, layout, "doomed") }
    );
  };
  /** @param {Gesture} gesture */
  const erase = (gesture) => {
    for (const point of targets(gesture)) {
      work.inTurn(() => {
        const found = top(point);
        return found && work.apply([found.change], gesture.area.join());
      });
    }
  };
  return {
    id: "eraser",
    title: "Eraser",
    selects: false,
    controls: html("div", { class: "controls" }),
    advice: () =>
      "Click any clue, given or decoration to remove it. With a rule’s own tool, a right-click does the same.",
    marks: () => [],
    gesture: erase,
    preview: (gesture) => targets(gesture).flatMap((point) => top(point)?.figure ?? []),
    key(event) {
      if (rubsOut(event)) erase(board.gestureAt(board.layout.at(board.cursor)));
      return rubsOut(event);
    },
  };
}
