// The tools that every puzzle has: givens, regions, holes, fog, named marks and the eraser.

import { gestureAt } from "../board.js";
import { button, html, refill, segments, titled } from "../dom.js";
import { area, wash } from "../figures.js";
import { allCells, cellOf, centre, within } from "../geometry.js";
import { digitOf, keypad, keysFor, Numeral } from "../keypad.js";
import { erasure, hitsAt } from "./erasing.js";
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
const cellsOf = ({ board }, gesture) => gesture.area.filter((cell) => within(cell, board.size));

/** @param {Setter} setter @returns {Tool} */
export function givensTool(setter) {
  const { work, board } = setter;
  const numeral = new Numeral();
  const controls = html("div", { class: "controls" });
  const digits = () => (setter.findings.picture?.digits ?? []).map(String);
  /** @param {string} key */
  const type = (key) => {
    const cells = [...board.selection];
    const known = digits();
    const { text } = numeral.add(key, cells.join(), (longer) => key !== "" && known.includes(longer));
    if (!cells.length || (text && known.length && !known.some((digit) => digit.startsWith(text)))) return;
    work.inTurn(() => {
      const again = cells.every((cell) => work.outline?.givens[cell] === text);
      return work.apply([{ do: "givens", cells: cells.join(" "), digit: again ? "" : text }]);
    });
  };
  return {
    id: "givens",
    title: "Givens",
    selects: true,
    controls,
    advice: () => "Select cells, then type a digit.",
    marks: () => [],
    update: () => refill(controls, keypad(keysFor(digits()), type)),
    alike: (cell) => allCells(board.size).filter((other) => work.outline?.givens[other] === work.outline?.givens[cell]),
    key(event) {
      const key = rubsOut(event) ? "" : digitOf(event);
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
      button("Clear all", () => give(allCells(board.size), "none")),
    ),
    advice: () => REGION_ADVICE[to] ?? "",
    // Where colours are part of the puzzle, a tint would pass for one or change it.
    marks: () =>
      (setter.findings.picture?.coloured ? [] : outlines()).map((cells, n) =>
        wash(cells, "tint", `hsl(${(n * 137.5 + 210) % 360} 80% 89%)`),
      ),
    preview: (gesture, held) => [area(cellsOf(setter, gesture), held ? "held" : "hover")],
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
    preview: (gesture, held) => [area(cellsOf(setter, gesture), held ? "held" : "hover")],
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
    advice: () => "Click or drag to cut cells out of the grid, or put them back.",
  };
  return cellSetTool(setter, own, { do: "holes" }, () => setter.work.outline?.holes ?? []);
}

/** @param {Setter} setter */
export function fogTool(setter) {
  const { work, board } = setter;
  const lift = button("No fog", () => work.change({ do: "fog" }));
  const own = {
    id: "fog",
    title: "Fog",
    controls: html("div", { class: "controls" }, lift),
    advice: () => "Click or drag the cells that are lit at the start. A player finds all others in fog.",
    update: () => lift.toggleAttribute("disabled", !work.outline?.fog),
    marks() {
      const lit = work.outline?.fog;
      return [
        lit &&
          wash(
            allCells(board.size).filter((cell) => !lit.includes(cell)),
            "tint",
            "#c3c7cd",
          ),
      ];
    },
  };
  return cellSetTool(setter, own, { do: "fog" }, () => work.outline?.fog ?? []);
}

/** @param {Setter} setter @param {string} name */
export function markTool(setter, name) {
  const members = () => setter.work.outline?.marks.find((mark) => mark.name === name)?.cells ?? [];
  const advice = () => "Click to add or remove a mark. Every rule that names these marks follows.";
  const own = { id: `mark:${name}`, title: titled(name), advice, marks: () => [area(members(), "picked")] };
  return cellSetTool(setter, own, { do: "mark", name }, members);
}

/** @param {Setter} setter @returns {Tool} */
export function eraserTool(setter) {
  const { work, board } = setter;
  /** @param {Gesture} gesture */
  const targets = (gesture) => (gesture.area.length > 1 ? gesture.area.map(centre) : gesture.points.slice(0, 1));
  /** A given is on top of everything but a small mark. @param {Point} point */
  const top = (point) => {
    const hit = work.outline && hitsAt(work.outline, point)[0];
    return work.outline?.givens[cellOf(point)] && !(hit && hit.far < 1) ? cellOf(point) : hit;
  };
  /** @param {Gesture} gesture */
  const erase = (gesture) => {
    for (const point of targets(gesture)) {
      work.inTurn(() => {
        const hit = top(point);
        const change = typeof hit === "string" ? { do: "givens", cells: hit, digit: "" } : hit && erasure(hit, point);
        return change && work.apply([change], gesture.area.join());
      });
    }
  };
  return {
    id: "eraser",
    title: "Eraser",
    selects: false,
    controls: html("div", { class: "controls" }),
    advice: () => "Click any clue or given to remove it. With a rule’s own tool, a right-click does the same.",
    marks: () => [],
    gesture: erase,
    preview: (gesture) =>
      targets(gesture).flatMap((point) => {
        const hit = top(point);
        if (typeof hit === "string") return [area([hit], "doomed")];
        return hit?.parameter.place && work.outline
          ? figureOf(hit.parameter.place, hit.member, work.outline, "doomed")
          : [];
      }),
    key(event) {
      if (rubsOut(event)) erase(gestureAt(centre(board.cursor)));
      return rubsOut(event);
    },
  };
}
