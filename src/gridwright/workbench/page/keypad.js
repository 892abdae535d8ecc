// Keys on the screen, for those without a keyboard.

import { button, html, iconButton } from "./dom.js";

/** Each key sends its text, and the last sends "". @param {string[]} keys @param {(key: string) => unknown} press */
export function keypad(keys, press) {
  const buttons = keys.map((key) => button(key, () => press(key), { class: "key" }));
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
