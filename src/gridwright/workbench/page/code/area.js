// Text that is typed as code: a plain text area over a coloured copy, with line numbers, mistakes underlined,
// completion, and the meaning of the word at the caret.

import { Refusal } from "../ask.js";
import { catalogue } from "../dialogs/catalogue.js";
import { html, refill } from "../dom.js";
import { coloured, underlined } from "./colouring.js";
import { Offers } from "./offers.js";
import { Vocabulary, wordAt } from "./vocabulary.js";

const MOST_COLOURED = 3000; // lines
const OFFER_AFTER = 2; // letters

export class CodeArea {
  #copy = html("div", { class: "copy", "aria-hidden": true });
  field = html("textarea", { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" });
  #scroller = html("div", { class: "editor" }, html("div", { class: "lines" }, this.#copy, this.field));
  #meaning = html("p", { class: "meaning", "aria-live": "polite" });
  #offers = new Offers(this.field, (word) => this.#complete(word));
  element = html("div", { class: "code-area" }, this.#scroller, this.#meaning, this.#offers.element);
  /** @type {(Remark & {grave: boolean})[]} */
  #remarks = [];
  /** The top-level key that each line stands under. @type {string[]} */
  #sections = [];
  /** @type {Vocabulary | undefined} */
  #vocabulary;
  /** Where the caret was when the offers were made. */
  #offeredAt = 0;
  #tabLeaves = true;
  /** Hears the line that the caret is in. @type {(line: string) => void} */
  pointAt = () => {};

  /** @param {string} label @param {string} [puzzle] if the text is only definitions, the file that they are for */
  constructor(label, puzzle) {
    const { field } = this;
    this.section = puzzle === undefined ? "" : "define";
    this.beside = puzzle ?? "";
    field.setAttribute("aria-label", label);
    field.addEventListener("keydown", (event) => this.#key(event));
    field.addEventListener("input", (event) => this.#typed(event));
    field.addEventListener("focus", () => this.#learn());
    field.addEventListener("selectionchange", () => this.#caretMoved());
    field.addEventListener("keyup", () => this.#caretMoved());
    field.addEventListener("click", () => this.#caretMoved());
    field.addEventListener("blur", () => {
      this.#tabLeaves = true;
      this.#offers.close();
      this.pointAt("");
    });
  }

  async #learn() {
    try {
      this.#vocabulary ??= new Vocabulary(await catalogue());
      this.#caretMoved();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // without a server there is no help, and the page says so
    }
  }

  /** @param {number} offset */
  lineAt(offset) {
    return this.field.value.slice(0, offset).split("\n").length - 1;
  }

  get #spot() {
    const { value: text, selectionEnd: caret } = this.field;
    return { text, caret, section: this.#sections[this.lineAt(caret)] ?? "", beside: this.beside };
  }

  /** @param {string} text */
  set value(text) {
    this.field.value = text;
    this.#offers.close();
    this.#paint();
  }

  get value() {
    return this.field.value;
  }

  #paint() {
    let { section } = this;
    const lines = this.field.value.split("\n");
    this.#sections = lines.map((line) => {
      section = this.section || (line.match(/^(\w+):/)?.[1] ?? section);
      return section;
    });
    const rows = lines.map((line, index) => {
      const remark = this.#remarks.find((found) => found.line === index + 1);
      const parts = index < MOST_COLOURED ? coloured(line, this.#sections[index] === "define") : [line];
      const look = remark && (remark.grave ? "wrong" : "doubtful");
      return html("div", { class: look }, ...parts, remark && underlined(line, remark));
    });
    refill(this.#copy, ...rows);
  }

  /** @param {Remark | null} mistake @param {Remark[]} notices */
  remark(mistake, notices = []) {
    const grave = mistake
      ? [{ message: mistake.message, line: mistake.line, column: mistake.column, grave: true }]
      : [];
    const remarks = [...grave, ...notices.map((notice) => ({ ...notice, grave: false }))];
    if (!remarks.length && !this.#remarks.length) return;
    this.#remarks = remarks;
    this.#paint();
  }

  /** Scroll to a line, and let it glow for a moment. @param {number} line */
  reveal(line) {
    const row = this.#copy.children[line - 1];
    if (!(row instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.#scroller;
    const hidden = row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight;
    if (hidden) this.#scroller.scrollTop = row.offsetTop - clientHeight / 2;
    row.classList.add("fresh");
  }

  /** Put the caret at the end of a line. @param {number} line */
  goTo(line) {
    const offset = this.field.value.split("\n").slice(0, line).join("\n").length;
    this.field.setSelectionRange(offset, offset);
    this.field.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
    this.reveal(line);
  }

  /** Where a character of the text stands on the screen. @param {number} offset */
  #boxAt(offset) {
    const row = this.#copy.children[this.lineAt(offset)] ?? this.#copy;
    const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    let column = offset - this.field.value.slice(0, offset).lastIndexOf("\n") - 1;
    for (let node = texts.nextNode(); node instanceof Text; node = texts.nextNode()) {
      if (column <= node.length) {
        const range = new Range();
        range.setStart(node, column);
        range.setEnd(node, Math.min(node.length, column + 1));
        return range.getBoundingClientRect();
      }
      column -= node.length;
    }
    return row.getBoundingClientRect();
  }

  /** @param {Event} event */
  #typed(event) {
    this.#paint();
    const keyed = event instanceof InputEvent && /^(insertText|insertCompositionText)$/.test(event.inputType);
    const { typed, whole } = wordAt(this.#spot);
    const oneLine = event instanceof InputEvent && !event.data?.includes("\n");
    if (((keyed && oneLine) || this.#offers.chosen) && typed.length >= OFFER_AFTER && typed === whole) this.#offer();
    else this.#offers.close();
    this.#caretMoved();
  }

  #offer() {
    const spot = this.#spot;
    const { typed, start } = wordAt(spot);
    const words = this.#vocabulary?.offers(spot) ?? [];
    this.#offeredAt = spot.caret;
    if (words.some(({ name }) => name !== typed)) this.#offers.show(words, this.#boxAt(start));
    else this.#offers.close();
  }

  /** @param {Word} word */
  #complete({ name }) {
    const { start, end } = wordAt(this.#spot);
    this.#offers.close();
    this.#insert(name, start, end, "end");
  }

  /** @param {string} text @param {number} start @param {number} end @param {SelectionMode} caret */
  #insert(text, start, end, caret) {
    this.field.setRangeText(text, start, end, caret);
    this.field.dispatchEvent(new Event("input"));
    this.#copy.children[this.lineAt(this.field.selectionEnd)]?.scrollIntoView({ block: "nearest" });
  }

  #caretMoved() {
    if (document.activeElement !== this.field) return;
    const spot = this.#spot;
    if (spot.caret !== this.#offeredAt) this.#offers.close();
    const word = this.#offers.chosen ?? this.#vocabulary?.meaningAt(spot);
    const said = word?.meaning ? `${word.usage} ${word.meaning}` : "";
    if (said !== this.#meaning.textContent) {
      refill(this.#meaning, said && html("code", {}, word?.usage), said && ` ${word?.meaning}`);
    }
    this.pointAt(spot.text.split("\n")[this.lineAt(spot.caret)] ?? "");
  }

  /** Whether the key was one for completion. Enter after a whole word still starts a new line. @param {KeyboardEvent} event */
  #completionKey(event) {
    const { chosen } = this.#offers;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.ctrlKey && event.key === " ") this.#offer();
    else if (!chosen || event.shiftKey) return false;
    else if (move) this.#offers.move(move);
    else if (event.key === "Escape") this.#offers.close();
    else if (event.key === "Tab" || (event.key === "Enter" && chosen.name !== wordAt(this.#spot).whole)) {
      this.#complete(chosen);
    } else return false;
    return true;
  }

  /** Tab indents once something has been typed. Before that, and after Escape, it moves on as usual. @param {KeyboardEvent} event */
  #key(event) {
    const { selectionStart: start, selectionEnd: end, value } = this.field;
    const from = start ? value.lastIndexOf("\n", start - 1) + 1 : 0;
    const line = value.slice(from, start);
    if (event.isComposing) return;
    if (event.key !== "Tab" && event.key !== "Shift") this.#tabLeaves = event.key === "Escape";
    if (this.#completionKey(event)) this.#caretMoved();
    else if (event.key === "Enter") {
      const deeper = /^\s*(def|for|if|elif|else|- )\b.*:$/.test(line) ? "    " : /:( \|)?$/.test(line) ? "  " : "";
      this.#insert(`\n${line.match(/^ */)?.[0]}${deeper}`, start, end, "end");
    } else if (event.key === "Tab" && !this.#tabLeaves) {
      const moved = value.slice(from, end).replace(event.shiftKey ? /^ {1,2}/gm : /^/gm, event.shiftKey ? "" : "  ");
      this.#insert(moved, from, end, start === end ? "end" : "select");
    } else return;
    event.preventDefault();
  }
}
