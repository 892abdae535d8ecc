// What an import left unread: its marks in groups that look alike, each to be given a rule, and its sentences.

import { showCatalogue } from "../dialogs/catalogue.js";
import { showInvent } from "../dialogs/invent.js";
import { button, html, icon } from "../dom.js";
import { pointing } from "./report.js";

/** @typedef {import("./setter.js").Setter} Setter */

/** @param {Setter} setter @param {MarkGroup} group */
function groupRow(setter, group) {
  const { number, look, count, cells, colour, places } = group;
  const emblem = html("span", { class: "emblem" }, icon(places[0] ?? "whole"));
  if (!/^#(0{6}|f{6})$/.test(colour)) {
    emblem.classList.add("coloured");
    emblem.style.setProperty("--own", colour);
  }
  const decorate = () => setter.work.change({ do: "decoration", group: number, look });
  return html(
    "li",
    { "aria-label": look, ...pointing(setter.board, cells) },
    emblem,
    html("span", { class: "grow" }, html("b", {}, look), html("span", { class: "dim" }, ` × ${count}`)),
    button("Pick", () => showCatalogue(setter, group), { title: "Pick a rule from the catalogue" }),
    button("Invent", () => showInvent(setter, group)),
    button("No rule", decorate, { class: "quiet", title: "They are only decoration" }),
  );
}

/** @param {Setter} setter @returns {Child[]} */
export function unreadList(setter) {
  const { groups = [], others = [] } = setter.work.outline?.unread ?? {};
  const rows = others.map(({ number, text, why }) =>
    html(
      "li",
      {},
      html("span", { class: "grow" }, html("b", {}, text), html("span", { class: "dim" }, ` ${why}`)),
      button("Done", () => setter.work.change({ do: "vouch", number, text }), { title: "My rules say this" }),
    ),
  );
  return [
    groups.length > 0 && html("p", {}, "These marks have no rule yet."),
    groups.length > 0 &&
      html("ul", { class: "unread", "aria-label": "Unread marks" }, ...groups.map((group) => groupRow(setter, group))),
    rows.length > 0 && html("p", {}, "These were not read. Press Done for each that your rules now cover."),
    rows.length > 0 && html("ul", { class: "unread", "aria-label": "Unread text" }, ...rows),
  ];
}
