// Starts a rule of the setter's own from a working sample, and lists the words that it can be written in.

import { ask, Latest, wordsOf } from "../ask.js";
import { CodeArea } from "../code/area.js";
import { button, dialog, html, refill, segments } from "../dom.js";
import { catalogue } from "./catalogue.js";
import { Samples } from "./samples.js";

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

const PAUSE_MS = 400; // in the typing, before the rule is tried

/** @param {string} kind @param {string} name */
function sampleOf(kind, name) {
  const [, parameters, text, body] = SAMPLES[kind] ?? [];
  return `def ${name}(${parameters}):\n    "${text}"\n    ${body}\n`;
}

/** The rule that a source defines is its last definition. @param {string} source */
const nameIn = (source) => [...source.matchAll(/^def (\w+)/gm)].at(-1)?.[1];

/** What was typed under each tab. It outlasts the dialog, until its rule is added. @type {Texts} */
const typed = {};
let kind = "Line";

/** @param {import("../set/setter.js").Setter} setter @param {MarkGroup} [group] the marks that want a rule */
export async function showInvent(setter, group) {
  const source = new CodeArea("Definition", setter.work.text);
  const problem = html("p", { class: "problem", role: "alert" });
  const trials = new Latest();
  const samples = new Samples();
  const taken = setter.work.outline?.tools.filter(({ name }) => name.startsWith("my-rule")).length;
  const tab = () => group?.sample ?? kind;
  let pause = 0;

  /** @param {Remark | null} mistake */
  const showMistake = (mistake) => {
    const line = mistake?.line;
    source.remark(mistake);
    refill(problem, !!line && button(`Line ${line}`, () => source.goTo(line), { class: "link" }), mistake?.message);
  };
  /** Try the rule on the puzzle, so that a mistake can be mended here. @param {(name: string) => unknown} [sound] */
  const tryIt = (sound) => {
    clearTimeout(pause);
    trials.run(
      async (signal) => {
        const name = nameIn(source.value)?.replaceAll("_", "-");
        if (!name) return showMistake({ message: "A rule starts with “def” and its name.", line: null });
        const { mistake } = await ask("try-rule", { ...setter.work.subject, source: source.value, name }, signal);
        // A mistake that the puzzle has anyway is not this rule's.
        const own = mistake?.line || !setter.findings.mistake ? mistake : null;
        showMistake(own);
        if (mistake || sound) samples.clear();
        else samples.show({ ...setter.work.subject, source: source.value, name });
        if (!own) await sound?.(name);
      },
      ({ message }) => showMistake({ message, line: null }),
    );
  };
  /** @param {string} chosen */
  const choose = (chosen) => {
    const name = nameIn(source.value) ?? `my_rule${taken ? `_${taken + 1}` : ""}`;
    if (!group) kind = chosen;
    source.value = typed[tab()] ?? group?.sample ?? sampleOf(kind, name);
    const start = source.value.search(/^def /m) + "def ".length;
    source.field.setSelectionRange(start, start + (nameIn(source.value)?.length ?? 0));
    tryIt();
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    tryIt(async (name) => {
      box.close();
      const before = setter.work.text;
      await setter.useRule(name, [{ do: "define", source: source.value }], group);
      if (setter.work.text !== before) delete typed[tab()];
      setter.board.element.focus({ preventScroll: true });
    });
  };
  source.field.autofocus = true;
  source.field.addEventListener("input", () => {
    typed[tab()] = source.value;
    trials.cancel();
    clearTimeout(pause);
    pause = setTimeout(tryIt, PAUSE_MS);
  });
  const kinds = segments(
    "Where its clue stands",
    Object.entries(SAMPLES).map(([id, [words = ""]]) => [id, words]),
    kind,
    choose,
  );
  const words = html("dl", { class: "words", tabindex: 0, "aria-label": "Words of the language" });
  const advice =
    "The parameters give the rule its tool, and the quoted sentence is its rule text. You can go on changing it in the file.";
  const form = html(
    "form",
    { onsubmit },
    !group && kinds,
    source.element,
    problem,
    samples.element,
    html("p", { class: "dim" }, advice),
    html("footer", {}, html("button", { class: "primary" }, "Add my rule")),
  );
  const box = dialog(
    group ? `Invent a rule for the ${group.look}` : "Invent a rule",
    "wide invent",
    html("div", { class: "pair" }, form, words),
  );
  choose(kind);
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
