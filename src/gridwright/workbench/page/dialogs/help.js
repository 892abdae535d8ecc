// The keys, at a glance.

import { dialog, html } from "../dom.js";

const KEYS = {
  Everywhere: {
    "Ctrl+Z, Ctrl+Y": "Undo, redo",
    "Ctrl+S, Ctrl+O": "Save, start or open a puzzle",
    "Ctrl+V": "Open a copied link",
    Arrows: "Move on the grid",
    "Home, PageUp, End, PageDown": "Move diagonally",
    "Ctrl+A, Esc": "Select all cells, or none",
  },
  Setting: {
    "Ctrl+K": "Add a rule",
    Enter: "Click the cell under the cursor",
    "Shift+Arrows, Enter": "Draw a line, cage or edge, and finish it",
    Space: "Add the cursor’s cell to what is being drawn",
    "0-9, ?": "The picked clue’s number",
    "Delete, Right-click": "Remove a clue",
    "Esc, Tab": "Leave the file’s text",
  },
  Playing: {
    "Z, X, C, V": "Digit, corner, centre, colour",
    "B, N, M, O": "Shade, border, line, in or out",
    Space: "The next mode",
    "Shift+1, Ctrl+1": "A corner mark, a centre mark",
    "Ctrl+Shift+1": "A colour",
    "Double-click": "Select all cells like this one",
    "Shift+Arrows": "Select more, or draw a line or border",
    "Right-click": "Mark as unshaded, empty or no line",
  },
};

/** @param {string} site the address of the site, if the page is part of one */
export function showHelp(site) {
  const sections = Object.entries(KEYS).map(([heading, keys]) => {
    const rows = Object.entries(keys).flatMap(([names, meaning]) => [
      html("dt", {}, ...names.split(", ").map((name) => html("kbd", {}, name))),
      html("dd", {}, meaning),
    ]);
    return html("section", {}, html("h3", {}, heading), html("dl", {}, ...rows));
  });
  const link = (/** @type {string} */ page, /** @type {string} */ words) =>
    html("a", { class: "button", href: `${site}manual/${page}`, target: "_blank" }, words);
  const links = site && html("div", { class: "row" }, link("", "The manual"), link("licences.html", "Licences"));
  dialog("Keys", "wide help", ...sections, links);
}
