// The puzzle file's text, kept in step with the work.

import { CodeArea } from "../code/area.js";

export class Editor extends CodeArea {
  /** @param {import("../work.js").Work} work @param {(line: string) => void} pointAt hears the line that the caret is in */
  constructor(work, pointAt) {
    super("Puzzle file");
    this.pointAt = pointAt;
    this.field.addEventListener("input", () => work.type(this.value));
    work.on("text", () => this.#show(work.text));
    work.on("opened", () => {
      this.value = "";
    });
  }

  /** @param {string} text */
  #show(text) {
    const { field, value: old } = this;
    if (old === text) return;
    let [start, end] = [0, 0];
    while (start < old.length && old[start] === text[start]) start++;
    while (end < Math.min(old.length, text.length) - start && old.at(-end - 1) === text.at(-end - 1)) end++;
    this.value = text;
    if (document.activeElement === field) field.setSelectionRange(text.length - end, text.length - end);
    if (old) this.reveal(this.lineAt(Math.max(start, text.length - end - 1)) + 1);
    else field.closest(".editor")?.scrollTo(0, 0);
  }
}
