// The findings in words: the verdict above the grid, and the details beside it.

import { button, html, iconButton, plural, titled } from "../dom.js";
import { cellsIn } from "../geometry.js";

/** @typedef {import("./setter.js").Setter} Setter */

/** The state, its heading, and a few words more. @param {import("./findings.js").Findings} findings @returns {[string, string, string]} */
export function headline({ verdict, mistake, candidates, clash, lacking }) {
  if (mistake) return ["error", mistake.line ? `Mistake on line ${mistake.line}` : "Cannot be solved yet", ""];
  if (!verdict) return ["pending", "Solving…", ""];
  if (verdict.unread) return ["unknown", "Not proved", `${plural(verdict.unread.length, "item")} not read`];
  if (verdict.status === "unique") return ["unique", "Unique solution", verdict.code ? `code ${verdict.code}` : ""];
  if (verdict.status === "unknown") return ["unknown", "Not known", "time ran out"];
  if (lacking.length) return ["lacking", "Needs more clues", lacking.map(({ name }) => titled(name)).join(", ")];
  if (verdict.status === "none") return ["none", "No solution", clash?.clues.length ? "the clash is marked" : ""];
  return ["multiple", "Several solutions", candidates?.open ? `${plural(candidates.open, "cell")} open` : ""];
}

/** The pictures that can be shown now, each with its name and words. @param {import("./findings.js").Findings} findings */
export function viewsOf({ status, verdict, candidates, clash, lacking }) {
  const [first, second] = verdict?.pictures ?? [];
  /** @type {[string, string, string | undefined][]} */
  const views = [["puzzle", "Puzzle", undefined]];
  if (status === "none" && !lacking.length) views.push(["found", "Clash", clash?.picture]);
  else if (status === "multiple") views.push(["found", "Candidates", candidates?.picture]);
  else if (first) views.push(["found", "Solution", first]);
  if (second) views.push(["first", "Solution A", first], ["second", "Solution B", second]);
  return views;
}

/** Attributes that point out cells while an element is under the pointer or has the focus. @param {import("../board.js").Board} board @param {string} cells */
export function pointing(board, cells) {
  const [on, off] = [() => board.spotlight(cellsIn(cells)), () => board.spotlight([])];
  return { onpointerenter: on, onpointerleave: off, onfocusin: on, onfocusout: off };
}

/** @param {string} cells */
function briefly(cells) {
  const names = cellsIn(cells);
  return names.length > 3 ? `${names[0]} … ${names.at(-1)}` : cells;
}

/** Clues, each with a button that removes it. @param {Setter} setter @param {NamedClue[]} clues */
export function clueList({ work, board, editor }, clues) {
  const { text } = work;
  const rows = clues.map(({ name, cells, text: words, line, change, claims = [] }) => {
    const label = `${titled(name)} ${briefly(cells)}`.trim();
    const show = { type: "button", class: "quiet grow", title: words, onclick: () => line && editor.reveal(line) };
    // A second click may come before the list has caught up with the first.
    const remove = () => work.inTurn(() => change && work.text === text && work.apply([change]));
    return html(
      "li",
      pointing(board, cells),
      html(
        "button",
        show,
        html("b", {}, titled(name)),
        html("span", { class: "dim" }, briefly(cells)),
        ...claims.map((claim) => html("small", { class: "claim" }, claim)),
      ),
      change && iconButton("cross", `Remove ${label}`, remove),
    );
  });
  return html("ul", { class: "clues" }, ...rows);
}

/** @param {string} words */
export const waiting = (words) => html("p", { class: "waiting" }, words);

/** @param {Setter} setter @param {Remark} remark @param {string} look */
export function remarkRow({ editor }, { message, line }, look) {
  const link = line !== null && button(`Line ${line}`, () => editor.goTo(line), { class: "link" });
  return html("p", { class: `remark ${look}` }, link, message);
}

/** @param {Setter} setter */
function settlers({ findings, work, board }) {
  const chips = findings.settling.map(({ cell, is: digit }) =>
    html(
      "li",
      pointing(board, cell),
      button(`${cell} = ${digit}`, () => work.change({ do: "givens", cells: cell, digit }), { class: "link" }),
    ),
  );
  return [html("p", {}, "Any one of these givens would leave one solution:"), html("ul", { class: "chips" }, ...chips)];
}

/** What a puzzle must be given before it can have a solution. @param {Setter} setter */
function stillNeeded(setter) {
  const { findings, work } = setter;
  const { tools = [], marks = [] } = work.outline ?? {};
  const rows = findings.lacking.map(({ name, why }) => {
    const isRule = tools.some((tool) => tool.name === name);
    const id = marks.some((mark) => mark.name === name) ? `mark:${name}` : isRule ? `rule:${name}` : name;
    const link = button(titled(name), () => setter.takeTool(id), { class: "link", "aria-label": `Place ${name}` });
    return html(
      "p",
      {},
      link,
      ": ",
      id === "regions" ? "The whole grid is still one region." : why || "Add some more.",
    );
  });
  return [
    html("p", {}, "There is no solution yet. The rules wait for more of these:"),
    ...rows,
    button("Show what fails now", () => findings.refresh(findings.patience, true)),
  ];
}

/** @param {Setter} setter @returns {Child[]} */
export function details(setter) {
  const { findings, board } = setter;
  const { verdict, status, clash, candidates, trouble, mistake } = findings;
  const longer = button("Try for longer", () => findings.refresh(findings.patience * 5, findings.status === "none"));
  if (mistake) return [html("p", {}, mistake.message), "late" in mistake && Boolean(mistake.late) && longer];
  if (!verdict) return [waiting("Looking for solutions")];
  /** @type {Child[]} */
  const parts = [
    verdict.unread && html("p", { class: "dim" }, "Judging only what was read:"),
    trouble && html("p", { class: "remark grave" }, trouble),
  ];
  if (status === "unknown") return [...parts, html("p", {}, "Time ran out before a proof was found."), longer];
  if (findings.lacking.length) return [...parts, ...stillNeeded(setter)];
  if (status === "none") {
    if (!clash) return [...parts, !trouble && waiting("Looking for the clues that clash")];
    const words =
      clash.clues.length > 1 ? "These cannot all hold, and the clash needs each of them." : "This cannot hold.";
    if (!clash.clues.length) return [...parts, html("p", {}, "No smaller clash was found."), longer];
    return [...parts, html("p", {}, clash.undecided ? "These cannot all hold." : words), clueList(setter, clash.clues)];
  }
  if (status === "multiple") {
    const cells = verdict.differing;
    const where = cells.length
      ? `in ${cells.length <= 6 ? cells.join(" ") : plural(cells.length, "cell")}`
      : "off the grid";
    parts.push(html("p", pointing(board, cells.join(" ")), `Solutions A and B differ ${where}.`));
    if (!candidates) return [...parts, !trouble && waiting("Finding the true candidates")];
    if (!candidates.complete)
      return [...parts, html("p", {}, "Time ran out before all candidates were found."), longer];
    const small = findings.picture?.digits.length ? " Each small digit is in at least one." : "";
    if (findings.settling.length) return [...parts, ...settlers(setter)];
    return [...parts, html("p", { class: "dim" }, `What is filled in on the grid holds in every solution.${small}`)];
  }
  const hidden = (verdict.hidden ?? []).map(({ name, value, cells, determined }) => {
    const [open, places] = [determined === false, cells.join(" ")];
    const isPath = cells.length > 1 && value.startsWith(`${cells[0]} `);
    return html(
      "li",
      { ...pointing(board, places), title: open ? "Another value would do too" : places },
      `${titled(name)}${cells[0] ? ` at ${cells[0]}` : ""}: `,
      html("b", {}, (isPath ? `from ${cells[0]}` : value) + (open ? "?" : "")),
    );
  });
  return [
    ...parts,
    html("p", {}, "There is exactly one solution."),
    hidden.length > 0 && html("ul", { class: "chips" }, ...hidden),
  ];
}
