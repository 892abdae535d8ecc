// The puzzle's title and rules, as the player reads them.

import { html } from "../dom.js";

/** @param {Outline} outline @param {Sheet} sheet @returns {Child[]} */
export function story({ title, author, notes }, { rules, code }) {
  return [
    html("h2", {}, title || "Rules"),
    author && html("p", { class: "dim" }, `by ${author}`),
    ...rules.map((words) => html("p", {}, words)),
    code && html("p", {}, html("b", {}, "Solution code: "), code),
    notes && html("p", { class: "dim notes" }, notes),
  ];
}
