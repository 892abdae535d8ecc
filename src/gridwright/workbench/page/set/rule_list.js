// The list beside the grid: the tools that every puzzle has, and one for each of its rules.

import { button, html, icon, iconButton, titled } from "../dom.js";
import { cellsIn } from "../geometry.js";
import { membersOf } from "./places.js";

/** @typedef {import("./setter.js").Setter} Setter */

/** The icon of the rule's first place, in the rule's colour. @param {Rule} rule */
export function emblem(rule) {
  const place = rule.parameters.find((parameter) => parameter.place)?.place;
  const made = html("span", { class: "emblem" }, icon(place ?? "whole"));
  if (rule.colour && !/^#(0{6}|f{6})$/.test(rule.colour)) {
    made.classList.add("coloured");
    made.style.setProperty("--own", rule.colour);
  }
  return made;
}

/**
 * A rule's text with the values that all its clues share. Any other is named in capitals, as in a puzzle's rules.
 * @param {Rule} rule @param {Clue[]} clues @param {Texts} worked what the rule's body works out
 */
export function ruleText(rule, clues = [], worked = rule.worked) {
  return rule.text.replace(/\{(\w+)\}/g, (_, name) => {
    const parameter = rule.parameters.find((found) => found.name === name);
    const usual = parameter ? parameter.default : worked[name];
    const values = new Set(clues.length ? clues.map((clue) => clue.arguments[name] ?? usual) : [usual]);
    return (values.size === 1 && [...values][0]) || name.toUpperCase();
  });
}

/** @param {Setter} setter @param {string} id @param {string} title @param {Child} mark @param {string} note @param {Child} [after] */
function row(setter, id, title, mark, note, after) {
  const pressed = setter.tool.id === id;
  const own = { type: "button", class: "quiet grow", "aria-pressed": pressed, "aria-label": title, "data-key": id };
  const words = [html("span", { class: "name" }, title), html("span", { class: "count" }, note)];
  return html(
    "li",
    { class: pressed && "chosen" },
    html("button", { ...own, onclick: () => setter.takeTool(id) }, mark, ...words),
    after,
  );
}

/** How many signs an argument puts on the grid. @param {Rule} rule @param {Parameter} parameter @param {string} [text] */
function signsOf(rule, parameter, text) {
  const members = membersOf(parameter, text);
  if (parameter.place === "Line") return Math.min(members.length, 1); // a line with its branches
  return rule.gathers && parameter.place === "Cells" && !parameter.many ? cellsIn(text).length : members.length;
}

/** @param {Setter} setter @param {Rule} rule @param {Outline} outline */
function ruleRow(setter, rule, outline) {
  const clues = outline.clues.filter((clue) => clue.rule === rule.name);
  const first = rule.parameters.find(({ place }) => place);
  const count = clues.reduce((sum, clue) => sum + (first ? signsOf(rule, first, clue.arguments[first.name]) : 0), 0);
  const note = rule.listed ? String(count || "") : "not used";
  const title = titled(rule.name);
  const after = rule.listed
    ? iconButton("cross", `Remove ${title}`, () => setter.work.change({ do: "remove-rule", rule: rule.name }))
    : iconButton("plus", `Use ${title}`, () => setter.useRule(rule.name));
  return row(setter, `rule:${rule.name}`, title, emblem(rule), note, after);
}

/** @param {Setter} setter @returns {Child[]} */
export function ruleList(setter) {
  const { outline } = setter.work;
  const givens = outline ? Object.keys(outline.givens).length + outline.layerGivens.length : 0;
  const holes = outline ? outline.holes.length - (outline.grids.length ? outline.gaps.length : 0) : 0;
  /** @param {string} id @param {string} title @param {string} name @param {number} [count] */
  const plain = (id, title, name, count) =>
    row(setter, id, title, html("span", { class: "emblem" }, icon(name)), String(count || ""));
  return [
    html("h2", {}, "Rules"),
    html(
      "ul",
      { "aria-label": "Rules" },
      ...(outline?.tools.map((rule) => ruleRow(setter, rule, outline)) ?? []),
      ...(outline?.marks.map(({ name, cells }) => plain(`mark:${name}`, titled(name), "mark", cells.length)) ?? []),
    ),
    html(
      "div",
      { class: "adding" },
      button("Add a rule", () => setter.addRule(), { icon: "plus", title: "Ctrl+K" }),
      button("Invent one", () => setter.inventRule(), { icon: "spark" }),
    ),
    html("h2", {}, "Grid"),
    html(
      "ul",
      { "aria-label": "Grid tools" },
      setter.takesGivens && plain("givens", "Givens", "givens", givens),
      plain("regions", "Regions", "regions", outline?.regions.length),
      plain("holes", "Holes", "holes", holes),
      plain("fog", "Fog", "fog", outline?.fog?.length),
      plain("decorations", "Decorations", "pencil", outline?.decorations.length),
      plain("eraser", "Eraser", "eraser"),
    ),
  ];
}
