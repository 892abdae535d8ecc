// The controls of a rule's tool: a field for each argument, and what else its parameters call for.

import { button, field, html, refill, segments, tick, titled } from "../dom.js";
import { keypad } from "../keypad.js";

/** @typedef {import("./clue_tool.js").ClueTool} ClueTool */

/** @param {ClueTool} tool @param {Parameter} parameter */
function control(tool, parameter) {
  const { name, type } = parameter;
  if (type === "bool") {
    const made = tick(titled(name), false, (on) => tool.fill(name, String(on)));
    const update = () => {
      made.box.checked = (tool.texts[name] ?? parameter.default) === "true";
    };
    return { element: made, update };
  }
  /** @type {HTMLInputElement} */
  const input = html("input", {
    class: type === "int" || type === "Size" ? "short" : "",
    placeholder: parameter.default || (type !== "int" && parameter.example ? `e.g. ${parameter.example}` : ""),
    spellcheck: "false",
    autocomplete: "off",
    onchange: () => tool.fill(name, input.value),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      tool.setter.board.element.focus({ preventScroll: true });
    },
  });
  const update = () => {
    if (document.activeElement !== input) input.value = tool.texts[name] ?? "";
    input.classList.toggle("wanted", tool.missing === parameter);
  };
  return { element: field(name.length === 1 && type === "int" ? "Number" : titled(name), input), update };
}

/** On a board with several grids, a tick for each that the rule can be kept to. @param {ClueTool} tool */
function gridTicks(tool) {
  const { work } = tool.setter;
  /** @param {string} name @param {boolean} on */
  const keep = (name, on) =>
    work.inTurn(() => {
      const others = tool.ground.grids.filter((other) => other !== name);
      return work.apply([{ do: "in", entry: tool.entry, grids: on ? [...others, name] : others }]);
    });
  const element = html("div", { class: "kept-to", role: "group", "aria-label": "Only in" });
  const update = () => {
    const names = work.outline?.grids.map(({ name }) => name) ?? [];
    const ticks = names.map((name) => tick(titled(name), tool.ground.grids.includes(name), (on) => keep(name, on)));
    element.hidden = !names.length || tool.entry < 0;
    refill(element, html("span", { class: "dim" }, "Only in"), ...ticks);
  };
  return { element, update };
}

/** The element, and a function that brings it up to date. @param {ClueTool} tool */
export function clueFields(tool) {
  const { rule, places, setter } = tool;
  const controls = rule.parameters.filter(({ place }) => !place).map((parameter) => control(tool, parameter));
  const keptTo = gridTicks(tool);
  const slots = segments(
    "Draw",
    places.map(({ name }) => [name, titled(name)]),
    "",
    (name) => tool.aimAt(name),
  );
  /** @type {HTMLInputElement} */
  const label = html("input", { class: "short", oninput: () => tool.setLabel(label.value.trim()) });
  const allGiven = tick("All are given", false, (on) => setter.work.change({ do: "all-given", rule: rule.name, on }));
  allGiven.title = "The rule is false wherever it has no clue";
  const another = button("Start another", () => tool.startAnother(), { icon: "plus" });
  const remove = button("Delete clue", () => tool.removePicked(), { icon: "cross" });
  const slant = tick("Diagonal", rule.slants, (on) => tool.setSlant(on));
  const pad = html("div", { class: "key-holder" });
  let keys = "";
  const element = html(
    "div",
    { class: "controls" },
    places.length > 1 && slots,
    ...controls.map((made) => made.element),
    places.some(({ labelled }) => labelled) && field("Label", label),
    places.some(({ place }) => place === "Outside") && (rule.slants || !rule.family) && slant,
    rule.negatable && allGiven,
    keptTo.element,
    tool.gathers && !rule.whole && another,
    !rule.whole && remove,
    pad,
  );
  const update = () => {
    for (const made of [...controls, keptTo]) made.update();
    places.forEach((place, i) => {
      slots.children[i]?.setAttribute("aria-pressed", String(place === tool.slot));
    });
    if (document.activeElement !== label) label.value = tool.label;
    allGiven.box.checked = Boolean(tool.rule.allGiven);
    if (keys !== tool.keys.join()) refill(pad, tool.keys.length > 0 && keypad(tool.keys, (key) => tool.press(key)));
    keys = tool.keys.join();
    remove.hidden = another.hidden = !tool.picked;
  };
  return { element, update };
}
