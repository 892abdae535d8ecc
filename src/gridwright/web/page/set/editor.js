// The file's text: a plain text area over a coloured copy, with line numbers and remarks at their lines.

import { html, refill } from "../dom.js";

const TOKENS =
  /(?<comment>(?<!\S)#(?!\d).*)|(?<text>"[^"]*")|(?<cell>\b[rR]\d+[cC]\d+\b)|(?<key>^[a-z]+(?=:))|(?<rule>(?<=^\s*- )[a-z][\w-]*(?=:|$)|(?<=def )\w+|@\w+)|(?<word>(?<=^ {2,}.*)\b(?:def|for|in|if|elif|else|assert|return|global|and|or|not)\b)/g;
const MOST_COLOURED = 3000; // lines

/** @param {string} line @param {boolean} isCode */
function coloured(line, isCode) {
  /** @type {Child[]} */
  const parts = [];
  let done = 0;
  for (const match of line.length > 500 ? [] : line.matchAll(TOKENS)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text)?.[0];
    if (kind === "word" && !isCode) continue;
    parts.push(line.slice(done, match.index), html("span", { class: kind }, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, line.slice(done)];
}

export class Editor {
  #copy = html("div", { class: "copy", "aria-hidden": true });
  #area = html("textarea", {
    "aria-label": "Puzzle file",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
  });
  element = html("div", { class: "editor" }, html("div", { class: "lines" }, this.#copy, this.#area));
  /** @type {(Remark & {grave: boolean})[]} */
  #remarks = [];
  #tabLeaves = true;

  /** @param {import("../work.js").Work} work @param {(line: string) => void} pointAt hears the line that the caret is in */
  constructor(work, pointAt) {
    const area = this.#area;
    area.addEventListener("input", () => work.type(area.value));
    area.addEventListener("keydown", (event) => this.#key(event));
    area.addEventListener("blur", () => {
      this.#tabLeaves = true;
      pointAt("");
    });
    document.addEventListener("selectionchange", () => {
      if (document.activeElement === area) pointAt(area.value.split("\n")[this.#lineAt(area.selectionStart)] ?? "");
    });
    work.on("text", () => this.#show(work.text));
    work.on("opened", () => {
      area.value = "";
      this.element.scrollTop = 0;
    });
  }

  /** @param {number} offset */
  #lineAt(offset) {
    return this.#area.value.slice(0, offset).split("\n").length - 1;
  }

  /** @param {string} text */
  #show(text) {
    const area = this.#area;
    const old = area.value;
    if (old === text) return this.#paint();
    let [start, end] = [0, 0];
    while (start < old.length && old[start] === text[start]) start++;
    while (end < Math.min(old.length, text.length) - start && old.at(-end - 1) === text.at(-end - 1)) end++;
    area.value = text;
    if (document.activeElement === area) area.setSelectionRange(text.length - end, text.length - end);
    this.#paint();
    if (old) this.reveal(this.#lineAt(Math.max(start, text.length - end - 1)) + 1);
  }

  #paint() {
    let section = "";
    const lines = this.#area.value.split("\n").map((line, index) => {
      section = line.match(/^(\w+):/)?.[1] ?? section;
      const remark = this.#remarks.find((found) => found.line === index + 1);
      const look = remark && (remark.grave ? "wrong" : "doubtful");
      return html("div", { class: look }, ...(index < MOST_COLOURED ? coloured(line, section === "define") : [line]));
    });
    refill(this.#copy, ...lines);
  }

  /** @param {Remark | null} mistake @param {Remark[]} notices */
  remark(mistake, notices) {
    const grave = mistake ? [{ message: mistake.message, line: mistake.line, grave: true }] : [];
    const remarks = [...grave, ...notices.map((notice) => ({ ...notice, grave: false }))];
    if (!remarks.length && !this.#remarks.length) return;
    this.#remarks = remarks;
    this.#paint();
  }

  /** Scroll to a line, and let it glow for a moment. @param {number} line */
  reveal(line) {
    const row = this.#copy.children[line - 1];
    if (!(row instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.element;
    const hidden = row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight;
    if (hidden) this.element.scrollTop = row.offsetTop - clientHeight / 2;
    row.classList.add("fresh");
  }

  /** Put the caret at the end of a line. @param {number} line */
  goTo(line) {
    const offset = this.#area.value.split("\n").slice(0, line).join("\n").length;
    this.#area.setSelectionRange(offset, offset);
    this.#area.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
    this.reveal(line);
  }

  /** Tab indents once something has been typed. Before that, and after Escape, it moves on as usual. @param {KeyboardEvent} event */
  #key(event) {
    const area = this.#area;
    const { selectionStart: start, selectionEnd: end, value } = area;
    const from = start ? value.lastIndexOf("\n", start - 1) + 1 : 0;
    const line = value.slice(from, start);
    if (event.key !== "Tab" && event.key !== "Shift") this.#tabLeaves = event.key === "Escape";
    if (event.key === "Enter" && !event.isComposing) {
      const deeper = /^\s*(def|for|if|elif|else|- )\b.*:$/.test(line) ? "    " : /:( \|)?$/.test(line) ? "  " : "";
      area.setRangeText(`\n${line.match(/^ */)?.[0]}${deeper}`, start, end, "end");
    } else if (event.key === "Tab" && !this.#tabLeaves) {
      const moved = value.slice(from, end).replace(event.shiftKey ? /^ {1,2}/gm : /^/gm, event.shiftKey ? "" : "  ");
      area.setRangeText(moved, from, end, start === end ? "end" : "select");
    } else return;
    event.preventDefault();
    area.dispatchEvent(new Event("input"));
    this.#copy.children[this.#lineAt(area.selectionEnd)]?.scrollIntoView({ block: "nearest" });
  }
}
