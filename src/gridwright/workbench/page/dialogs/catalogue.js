// The catalogue of rules, to search and add from.

import { ask, Latest, wordsOf } from "../ask.js";
import { button, dialog, html, parsePicture, refill, titled, toast } from "../dom.js";
import { emblem, ruleText } from "../set/rule_list.js";
import { Samples } from "./samples.js";

/** @type {Answers["catalogue"] | undefined} */
let known;

export async function catalogue() {
  known ??= await ask("catalogue");
  return known;
}

/** The words of a name or a search, without punctuation or a plural's s. @param {string} text */
const stems = (text) =>
  text
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/(?<=\w\w)s\b/g, "")
    .split(/[\s_-]+/);

/** How well a rule fits the search, from 0 for not at all. @param {Rule} rule @param {string} search */
function fit(rule, search) {
  const words = stems(search);
  const wanted = words.join("");
  const names = [rule.name, ...rule.also].map((name) => stems(name).join(""));
  const within = (/** @type {string} */ text) => words.every((word) => text.includes(word));
  const tests = [
    names[0] === wanted,
    names.includes(wanted),
    names[0]?.startsWith(wanted),
    names.some((name) => name.startsWith(wanted)),
    names.some(within),
    within(`${names.join(" ")} ${rule.family} ${rule.text.toLowerCase()}`),
  ];
  return tests.includes(true) ? tests.length - tests.indexOf(true) : 0;
}

/** The definition, without its example and other names. @param {Rule} rule */
const sourceOf = (rule) => rule.source.replace(/^@(example|also)\([\s\S]*?\)\n(?=@|def )/gm, "");

const drawing = new Latest();

/** @param {HTMLElement} frame @param {Rule} rule */
function drawExample(frame, rule) {
  drawing.run(
    async (signal) => refill(frame, parsePicture((await ask("picture", { text: rule.example }, signal)).picture)),
    () => frame.remove(),
  );
}

/** @param {import("../set/setter.js").Setter} setter @param {MarkGroup} [group] the marks that want a rule */
export async function showCatalogue(setter, group) {
  const search = html("input", {
    type: "search",
    autofocus: true,
    "aria-label": "Search the rules",
    placeholder: "Search: thermo, sum, shaded, loop…",
  });
  const list = html("div", { class: "found", role: "listbox", "aria-label": "Rules found", tabindex: -1 });
  const preview = html("div", { class: "preview" });
  const box = dialog(
    group ? `A rule for the ${group.look}` : "Add a rule",
    "wide catalogue",
    search,
    html("div", { class: "pair" }, list, preview),
  );
  /** @type {Rule[]} */
  let shown = [];
  let chosen = 0;
  const samples = new Samples();
  const changer = html("select", { "aria-label": "Change its clues" }, html("option", { value: "" }, "As it is"));

  /** @param {Rule | undefined} rule @param {Change[]} first */
  const add = async (rule, ...first) => {
    if (!rule) return;
    box.close();
    const changed = changer.isConnected && changer.value && !first.length;
    await setter.useRule(changed ? `${changer.value}-${rule.name}` : rule.name, first, group);
    setter.board.element.focus({ preventScroll: true });
  };
  /** @param {Rule} rule */
  const copy = async (rule) => {
    await add(rule, { do: "define", source: sourceOf(rule) });
    const line = setter.work.text
      .split("\n")
      .findIndex((text) => text.includes(`def ${rule.name.replaceAll("-", "_")}(`));
    if (line >= 0) setter.editor.goTo(line + 1);
  };
  /** @param {number} index */
  const choose = (index) => {
    chosen = Math.max(0, Math.min(index, shown.length - 1));
    const rule = shown[chosen];
    list.querySelectorAll("[role=option]").forEach((option, i) => {
      option.setAttribute("aria-selected", String(i === chosen));
    });
    search.setAttribute("aria-activedescendant", `found-${chosen}`);
    changer.value = "";
    if (!rule) return refill(preview, html("p", { class: "dim" }, "No rule fits. You can invent it."));
    const picture = html("div", { class: "example" });
    refill(
      preview,
      html("h3", {}, titled(rule.name)),
      html("p", {}, ruleText(rule)),
      rule.also.length > 0 && html("p", { class: "dim" }, `Also called: ${rule.also.join(", ")}.`),
      rule.example && rule.whole && picture,
      samples.element,
      html("pre", { tabindex: 0 }, sourceOf(rule)),
      html(
        "div",
        { class: "row" },
        button("Add this rule", () => add(rule), { class: "primary" }),
        !rule.whole && changer,
        rule.family && button("Copy it, to change", () => copy(rule)),
      ),
    );
    // Not for each rule that the pointer passes over.
    samples.clear();
    setTimeout(() => {
      if (!box.open || shown[chosen] !== rule) return;
      if (picture.isConnected) drawExample(picture, rule);
      samples.show({ ...(rule.example ? { text: rule.example } : setter.work.subject), name: rule.name });
    }, 120);
  };
  /** @param {Rule[]} rules */
  const filter = (rules) => {
    const words = search.value.trim();
    const byFit = (/** @type {Rule} */ a, /** @type {Rule} */ b) => fit(b, words) - fit(a, words);
    shown = words ? rules.filter((rule) => fit(rule, words)).sort(byFit) : rules;
    const rows = shown.flatMap((rule, i) => [
      !words &&
        rule.family !== shown[i - 1]?.family &&
        html("h4", { role: "presentation" }, titled(rule.family ?? "your own")),
      html(
        "div",
        {
          role: "option",
          id: `found-${i}`,
          "aria-label": titled(rule.name),
          onclick: () => add(rule),
          onpointermove: () => i === chosen || choose(i),
        },
        emblem(rule),
        html("span", {}, html("b", {}, titled(rule.name)), html("small", {}, ruleText(rule))),
      ),
    ]);
    refill(list, ...rows);
    list.scrollTop = 0;
    choose(0);
  };

  const loaded = catalogue().then(
    ({ tools: builtIn, changers }) => {
      changer.append(...changers.map(({ name, text }) => html("option", { value: name, title: text }, titled(name))));
      const own = (setter.work.outline?.tools ?? []).filter((rule) => !rule.family);
      const tools = [...own, ...builtIn.filter((rule) => !own.some(({ name }) => name === rule.name))].filter(
        ({ parameters: [first] }) => !group || group.places.includes(first?.place ?? ""),
      );
      search.addEventListener("input", () => filter(tools));
      filter(tools);
    },
    (error) => toast(wordsOf(error)),
  );
  search.addEventListener("keydown", (event) => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") box.close();
    else if (event.key === "Enter") loaded.then(() => add(shown[chosen]));
    else if (move) {
      choose(chosen + move);
      list.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
    } else return;
    event.preventDefault();
  });
}
