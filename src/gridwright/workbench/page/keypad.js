// Keys on the screen, for those without a keyboard.

import { button, html, iconButton } from "./dom.js";
import { bare } from "./figures.js";

/**
 * Each key sends its text, and the last sends "". One that has a figure shows that.
 * @param {string[]} keys @param {(key: string) => unknown} press @param {Texts} figures
 */
export function keypad(keys, press, figures = {}) {
  const buttons = keys.map((key) => {
    const made = button(key, () => press(key), { class: key.length > 2 ? "key wordy" : "key" });
    const figure = Object.hasOwn(figures, key) && figures[key];
    if (!figure) return made;
    const face = bare(figure);
    face.setAttribute("viewBox", "-26 -26 52 52");
    face.classList.add("face");
    made.title = made.ariaLabel = key;
    made.replaceChildren(face);
    return made;
  });
  const rubOut = iconButton("rubOut", "Delete", () => press(""), { class: "key" });
  return html("div", { class: "keys", role: "group", "aria-label": "Keypad" }, ...buttons, rubOut);
}

/** The keys for these digits: each of them, unless there are too many. @param {string[]} digits */
export function keysFor(digits) {
  return digits.length && digits.length <= 16 ? digits : [..."1234567890"];
}

/** The digit on a key, whatever Shift makes of it. @param {KeyboardEvent} event */
export function digitOf(event) {
  return event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.match(/^\d$/)?.[0];
}

/** The token that a key stands for: itself, the only word that starts with it, or the one that a digit numbers. @param {string[]} tokens @param {string} key */
export function tokenFor(tokens, key) {
  const starting = tokens.filter((token) => token.toLowerCase().startsWith(key.toLowerCase()));
  const numbered = tokens.some((token) => /^\d/.test(token)) ? undefined : tokens[Number(key) - 1];
  return tokens.includes(key) ? key : starting.length === 1 && !/\d/.test(key) ? starting[0] : numbered;
}

/** Joins digits that are typed quickly in one place, so that 1 and then 2 is 12 where there is such a digit. */
export class Numeral {
  #last = { text: "", where: "", when: 0 };

  /** @param {string} key @param {string} where @param {(text: string) => boolean} allowed */
  add(key, where, allowed) {
    const last = this.#last;
    const longer = last.text + key;
    const joins = Boolean(last.text) && last.where === where && Date.now() - last.when < 900 && allowed(longer);
    this.#last = { text: joins ? longer : key, where, when: Date.now() };
    return { text: this.#last.text, replaces: joins ? last.text : "" };
  }
}
