// Starts a rule of the setter's own from a working sample, and lists the words that it can be written in.

import { dialog, field, html, refill, segments } from "../dom.js";
import { ask, wordsOf } from "../server.js";
import { catalogue } from "./catalogue.js";

/** For each kind of place: its words, and a definition's parameters, text and body. @type {Record<string, string[]>} */
const SAMPLES = {
  Line: [
    "Line",
    "line: Line",
    "Neighbours on a line sum to at least 6.",
    "for a, b in steps(line):\n        assert value[a] + value[b] >= 6",
  ],
  Cells: ["Cage", "cells: Cells, n: int", "A cage shows its largest digit.", "assert max(value[cells]) == n"],
  Cell: [
    "Cell",
    "c: Cell, n: int",
    "A number is the sum of the digits beside its cell.",
    "assert sum(value[near(c)]) == n",
  ],
  Edge: ["Edge", "edge: Edge", "Digits joined by a dot have an odd sum.", "assert sum(value[edge]) % 2 == 1"],
  Corner: [
    "Corner",
    "corner: Corner, n: int",
    "A number is the sum of the four digits round it.",
    "assert sum(value[corner]) == n",
  ],
  Outside: [
    "Outside",
    "view: Outside, n: int",
    "A number outside is the sum of the first two digits.",
    "assert sum(value[view[:2]]) == n",
  ],
  whole: [
    "Whole grid",
    "",
    "No two digits that share an edge sum to 7.",
    "for a, b in edges:\n        assert value[a] + value[b] != 7",
  ],
};

/** @param {import("../set/setter.js").Setter} setter */
export async function showInvent(setter) {
  const source = html("textarea", {
    class: "code",
    rows: 9,
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
    autofocus: true,
  });
  const problem = html("p", { class: "problem", role: "alert" });
  const taken = setter.work.outline?.tools.filter(({ name }) => name.startsWith("my-rule")).length;
  /** @param {string} kind */
  const sample = (kind) => {
    const [, parameters, text, body] = SAMPLES[kind] ?? [];
    const name = source.value.match(/^def (\w+)/m)?.[1] ?? `my_rule${taken ? `_${taken + 1}` : ""}`;
    source.value = `def ${name}(${parameters}):\n    "${text}"\n    ${body}\n`;
    source.setSelectionRange(4, 4 + name.length);
  };
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const name = [...source.value.matchAll(/^def (\w+)/gm)].at(-1)?.[1]?.replaceAll("_", "-");
    const change = { do: "define", source: source.value };
    try {
      if (!name) return refill(problem, "A rule starts with “def” and its name.");
      // Tried first, so that a mistake can be mended here.
      const { text } = await ask("edit", { ...setter.work.subject, changes: [change, { do: "add-rule", rule: name }] });
      if (!setter.findings.mistake) await ask("picture", { ...setter.work.subject, text });
      box.close();
      await setter.useRule(name, change);
      setter.board.element.focus({ preventScroll: true });
    } catch (error) {
      refill(problem, wordsOf(error));
    }
  };
  const kinds = segments(
    "Where its clue stands",
    Object.entries(SAMPLES).map(([kind, [words = ""]]) => [kind, words]),
    "Line",
    sample,
  );
  const words = html("dl", { class: "words", tabindex: 0, "aria-label": "Words of the language" });
  const advice =
    "The parameters give the rule its tool, and the quoted sentence is its rule text. You can go on changing it in the file.";
  const form = html(
    "form",
    { onsubmit },
    kinds,
    field("Definition", source),
    html("p", { class: "dim" }, advice),
    problem,
    html("footer", {}, html("button", { class: "primary" }, "Add my rule")),
  );
  const box = dialog("Invent a rule", "wide invent", html("div", { class: "pair" }, form, words));
  sample("Line");
  try {
    const entries = (await catalogue()).words.flatMap(({ usage, meaning }) => [
      html("dt", {}, usage),
      html("dd", {}, meaning),
    ]);
    refill(words, ...entries);
  } catch (error) {
    refill(problem, wordsOf(error));
  }
}
