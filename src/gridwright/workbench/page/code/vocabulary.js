// What can be typed at a place in a puzzle file or a definition, and what the word there means.

import { ruleText } from "../set/rule_list.js";

/**
 * The text, the caret's offset, and whether the caret is in a definition, under `rules`, or elsewhere. `beside` is
 * other text whose definitions can be used.
 * @typedef {{text: string, caret: number, section: string, beside: string}} Spot
 */

const MOST_OFFERS = 40;
const KEYWORDS = "assert def elif else for global return and not True False".split(" ");
const TYPES = Object.entries({
  Cell: "One cell.",
  Cells: "Some cells, such as a cage.",
  Line: "Cells in order.",
  Edge: "Two cells that share a side.",
  Corner: "The four cells round a corner.",
  Outside: "The cells seen from outside the grid, nearest first.",
  Size: "A height and a width, such as 2x3.",
  Direction: "A direction, such as up or down-left. The rule gets a move.",
  int: "A whole number.",
  str: "A word.",
  bool: "Yes or no.",
  list: "Several of one type, as in list[int].",
}).map(([name, meaning]) => ({ name, usage: name, meaning }));

/** @param {string} name @returns {Word} */
const bare = (name) => ({ name, usage: name, meaning: "" });

/** @param {Rule} rule @returns {Word} */
function asWord(rule) {
  const parameters = rule.parameters.map((p) => `${p.name}: ${p.type}${p.default ? ` = ${p.default}` : ""}`);
  const name = rule.name.replaceAll("-", "_");
  return { name, usage: `${name}(${parameters.join(", ")})`, meaning: ruleText(rule) };
}

/** Read from the text itself, so that they are known while it has a mistake too. @param {string} text @returns {Word[]} */
function definitionsIn(text) {
  return [...text.matchAll(/^ *def (\w+)(\(.*\)):\s*(?:"+([^"]*)")?/gm)].map(([, name = "", parameters, meaning]) => ({
    name,
    usage: name + parameters,
    meaning: meaning?.replace(/\s+/g, " ") ?? "",
  }));
}

/** The parameters and variables of the definition that the caret is in. @param {Spot} spot */
function localsAt({ text, caret }) {
  const body = text.slice(Math.max(0, text.lastIndexOf("def ", caret)), caret);
  const bound = body.matchAll(/^def \w+\((.*)\):|\bfor (.*?) in\b|^ *([\w, ]+)=(?!=)/gm);
  const names = [...bound].flatMap(
    (match) =>
      match
        .slice(1)
        .join("")
        .replace(/[:=][^,]*/g, "")
        .match(/\w+/g) ?? [],
  );
  return names.map(bare);
}

/** The line up to the caret. @param {Spot} spot */
const lineBefore = ({ text, caret }) => text.slice(0, caret).slice(text.slice(0, caret).lastIndexOf("\n") + 1);

/** The word that the caret is in, and where it starts and ends. @param {Spot} spot */
export function wordAt(spot) {
  const [before, after] = spot.section === "define" ? [/\w*$/, /^\w*/] : [/(\w[\w-]*)?$/, /^[\w-]*/];
  const typed = lineBefore(spot).slice(-80).match(before)?.[0] ?? "";
  const rest = spot.text.slice(spot.caret, spot.caret + 80).match(after)?.[0] ?? "";
  return { typed, whole: typed + rest, start: spot.caret - typed.length, end: spot.caret + rest.length };
}

/** Whether the caret is in a comment or between quotes. @param {Spot} spot */
function inProse(spot) {
  const own = spot.text.slice(Math.max(0, spot.text.lastIndexOf("def ", spot.caret)), spot.caret);
  const inDocstring = spot.section === "define" && own.split('"""').length % 2 === 0;
  return inDocstring || /["'#]/.test(lineBefore(spot).replace(/"[^"]*"|'[^']*'/g, ""));
}

export class Vocabulary {
  /** @param {Answers["catalogue"]} catalogue */
  constructor({ words, tools }) {
    this.words = words;
    this.rules = tools.map(asWord);
  }

  /** All that the name at a spot may stand for, the nearest meanings first. @param {Spot} spot @returns {Word[]} */
  #known(spot) {
    const own = [spot.text, spot.beside].flatMap(definitionsIn);
    if (spot.section === "define") return [...localsAt(spot), ...own, ...this.words, ...this.rules];
    if (spot.section !== "rules") return [];
    const hyphened = (/** @type {string} */ text) => text.replace(/^\w+/, (name) => name.replaceAll("_", "-"));
    return [...own, ...this.rules].map((word) => ({ ...word, name: hyphened(word.name), usage: hyphened(word.usage) }));
  }

  /** @param {Spot} spot */
  #fitting(spot) {
    const line = lineBefore(spot);
    if (inProse(spot)) return [];
    if (spot.section !== "define") {
      const startsEntry = /^\s*- \{?[\w-]*$|^rules: *\[([^:]*, *)?[\w-]*$/.test(line);
      return startsEntry ? this.#known(spot) : [];
    }
    if (/^\s*def /.test(line)) return /(: *|\[)\w*$/.test(line) ? TYPES : [];
    return /\bfor [\w, ]*$/.test(line) && !/\bfor .* in /.test(line)
      ? []
      : [...this.#known(spot), ...KEYWORDS.map(bare)];
  }

  /** The words that could finish what is typed: itself, those that start so, then those with such a part. @param {Spot} spot */
  offers(spot) {
    const { typed } = wordAt(spot);
    const fitting = this.#fitting(spot);
    const ranked = [
      ...fitting.filter(({ name }) => name === typed),
      ...fitting.filter(({ name }) => name.toLowerCase().startsWith(typed.toLowerCase())),
      ...fitting.filter(({ name }) => name.includes(`_${typed}`) || name.includes(`-${typed}`)),
    ];
    return ranked.filter((word, i) => ranked.findIndex(({ name }) => name === word.name) === i).slice(0, MOST_OFFERS);
  }

  /** The word at the caret, or else the call or the entry that the caret is inside. @param {Spot} spot */
  meaningAt(spot) {
    if (inProse(spot)) return undefined;
    const known = [...this.#known(spot), ...(spot.section === "define" ? TYPES : [])];
    const line = lineBefore(spot).slice(-500);
    /** @type {string[]} */
    const open = [];
    for (const [, name = "", bracket] of line.matchAll(/(\w*)([([])|[)\]]/g)) {
      if (bracket) open.unshift(name);
      else open.shift();
    }
    const names = [wordAt(spot).whole, ...(spot.section === "define" ? open : [line.match(/^\s*- ([\w-]+)/)?.[1]])];
    return names.map((name) => known.find((word) => word.name === name)).find((word) => word?.meaning);
  }
}
