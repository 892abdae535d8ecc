// The tool for fog: the cells that are lit at the start, and the triggers that light others.

import { button, html, segments } from "../dom.js";
import { area, wash } from "../figures.js";
import { inReadingOrder } from "../geometry.js";

/** @param {import("./setter.js").Setter} setter @returns {Tool} */
export function fogTool(setter) {
  const { work, board } = setter;
  let setsTriggers = false;
  /** The cells to get right, of the trigger that is being set. @type {string[]} */
  let right = [];
  const triggers = () => work.outline?.triggers ?? [];
  const lights = () => triggers().find(([cells]) => inReadingOrder(cells).join() === right.join())?.[1] ?? [];
  /** @param {string[]} cells */
  const pick = (cells) => {
    right = inReadingOrder(cells);
    setter.showTool();
  };
  /** @param {string[]} cells */
  const light = (cells) => work.apply([{ do: "trigger", cells: right.join(" "), lights: cells.join(" ") }]);
  /** @param {Gesture} gesture */
  const cellsOf = (gesture) => gesture.area.filter((cell) => board.layout.has(cell));
  const ways = segments(
    "A drag sets",
    [
      ["start", "Lit at the start"],
      ["triggers", "Triggers"],
    ],
    "start",
    (way) => {
      setsTriggers = way === "triggers";
      pick([]);
    },
  );
  const another = button("Start another", () => work.inTurn(() => pick([])), { icon: "plus" });
  const remove = button("Delete trigger", () => work.inTurn(() => light([]).then(() => pick([]))), { icon: "cross" });
  const lift = button("No fog", () => work.change({ do: "fog" }));
  return {
    id: "fog",
    title: "Fog",
    selects: false,
    controls: html("div", { class: "controls" }, ways, another, remove, lift),
    advice() {
      if (!setsTriggers) return "Click or drag the cells that are lit at the start. A player finds all others in fog.";
      if (right.length) return "Click or drag the cells that they light.";
      return "Drag over the cells to get right, or click a trigger. With triggers, nothing else lifts the fog.";
    },
    update() {
      lift.disabled = !work.outline?.fog;
      another.hidden = remove.hidden = !right.length;
    },
    marks() {
      const [{ layout }, lit] = [board, work.outline?.fog];
      const dark = lit ? layout.cells.filter((cell) => !lit.includes(cell)) : [];
      const all = right.length ? [] : triggers().map(([cells]) => area(layout, cells, "picked"));
      const own = [area(layout, lights(), "spotlight"), area(layout, right, "held")];
      return [wash(layout, dark, "tint", "#c3c7cd"), ...all, ...own];
    },
    preview: (gesture, held) => [area(board.layout, cellsOf(gesture), held ? "held" : "hover")],
    gesture(gesture) {
      const cells = cellsOf(gesture);
      const [first = ""] = cells;
      work.inTurn(() => {
        if (!first) return;
        const before = setsTriggers ? lights() : (work.outline?.fog ?? []);
        const on = !gesture.erase && !before.includes(first);
        if (!setsTriggers) return work.apply([{ do: "fog", cells: cells.join(" "), on }]);
        if (right.length) return light(on ? [...before, ...cells] : before.filter((cell) => !cells.includes(cell)));
        return pick((cells.length === 1 && triggers().find(([some]) => some.includes(first))?.[0]) || cells);
      });
    },
  };
}
