// One line of a puzzle file or a definition, in colour, with its mistake underlined.

import { html } from "../dom.js";

const TOKENS =
  /(?<comment>(?<!\S)#(?!\d).*)|(?<text>"[^"]*")|(?<cell>\b[rR]\d+[cC]\d+\b)|(?<key>^[a-z]+(?=:))|(?<rule>(?<=^\s*- )[a-z][\w-]*(?=:|$)|(?<=def )\w+|@\w+)|(?<word>\b(?:def|for|in|is|if|elif|else|assert|return|global|and|or|not)\b)/g;
const LONGEST_COLOURED = 500; // characters

/** @param {string} line @param {boolean} isCode */
export function coloured(line, isCode) {
  /** @type {Child[]} */
  const parts = [];
  let done = 0;
  for (const match of line.length > LONGEST_COLOURED ? [] : line.matchAll(TOKENS)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0];
    if (kind === "word" && !isCode) continue;
    parts.push(line.slice(done, match.index), html("span", { class: kind }, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, line.slice(done)];
}

/**
 * A clear copy of the line, to lie over it, in which the word at a column is underlined. Where there is no word, the
 * whole line is.
 * @param {string} line @param {Remark} remark
 */
export function underlined(line, { column }) {
  const word = column ? line.slice(column - 1).match(/^[\w@]+(-[a-z]\w*)*/)?.[0] : undefined;
  const start = word && column ? column - 1 : line.length - line.trimStart().length;
  const wrong = word ?? line.trim();
  return html("span", { class: "over" }, line.slice(0, start), html("u", {}, wrong), line.slice(start + wrong.length));
}
