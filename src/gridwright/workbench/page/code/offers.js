// The list of completions that opens under the caret.

import { html, refill } from "../dom.js";

let lists = 0;

export class Offers {
  element = html("div", {
    class: "offers",
    role: "listbox",
    "aria-label": "Completions",
    id: `offers-${++lists}`,
    popover: "manual",
  });
  /** @type {Word[]} */
  #words = [];
  #chosen = 0;

  /** @param {HTMLElement} field the text that is completed @param {(word: Word) => void} take */
  constructor(field, take) {
    this.field = field;
    this.take = take;
    field.setAttribute("aria-autocomplete", "list");
    field.setAttribute("aria-controls", this.element.id);
    this.element.addEventListener("mousedown", (event) => event.preventDefault()); // the caret stays in the text
  }

  /** @returns {Word | undefined} */
  get chosen() {
    return this.#words[this.#chosen];
  }

  /** @param {Word[]} words @param {DOMRect} caret */
  show(words, caret) {
    const { element } = this;
    this.#words = words;
    const rows = words.map((word, i) =>
      html("div", { role: "option", id: `${element.id}-${i}`, onclick: () => this.take(word) }, word.name),
    );
    refill(element, ...rows);
    element.showPopover();
    // Above the line where there is room, because the meaning of the chosen word is shown below the text.
    const { offsetWidth, offsetHeight } = element;
    const floor = (this.field.closest(".editor") ?? this.field).getBoundingClientRect().bottom;
    const above = caret.bottom + offsetHeight > Math.min(floor, innerHeight) && caret.top > offsetHeight;
    element.style.left = `${Math.max(0, Math.min(caret.left - 9, innerWidth - offsetWidth - 4))}px`;
    element.style.top = `${above ? caret.top - offsetHeight - 2 : caret.bottom + 2}px`;
    this.#choose(0);
  }

  close() {
    this.#words = [];
    this.field.removeAttribute("aria-activedescendant");
    if (this.element.matches(":popover-open")) this.element.hidePopover();
  }

  /** @param {number} by */
  move(by) {
    this.#choose((this.#chosen + by + this.#words.length) % this.#words.length);
  }

  /** @param {number} index */
  #choose(index) {
    this.#chosen = index;
    for (const [i, row] of [...this.element.children].entries()) {
      row.setAttribute("aria-selected", String(i === index));
      if (i !== index) continue;
      this.field.setAttribute("aria-activedescendant", row.id);
      row.scrollIntoView({ block: "nearest" });
    }
  }
}
