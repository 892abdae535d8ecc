// What a key makes of a clue's number or word.

export const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const RUN_MS = 2500; // keys that follow this closely make one number

/** @param {Parameter} parameter */
export const isNumeric = ({ type }) => /^(int|list\[int\])$/.test(type);

/** The text without its last character or, of a list, its last member. @param {Parameter} parameter @param {string} text */
export function shortened({ many, choices }, text) {
  return choices.includes(text) ? "" : many ? text.replace(/\s*\S+$/, "") : text.slice(0, -1);
}

export class Typing {
  /** When the last key went to the picked clue, or 0 if none has. */
  #when = 0;
  /** A text such as "<" that waits for its number. */
  #unfinished = "";

  get begun() {
    return this.#when > 0;
  }

  restart() {
    this.#unfinished = "";
    this.#when = 0;
  }

  /** Backspace was pressed, so the next key adds to what is left. */
  carryOn() {
    this.#unfinished = "";
    this.#when = Date.now();
  }

  /** The text after a key, or nothing if there is none to write yet. @param {Parameter} parameter @param {string} text @param {string} key @param {number} now */
  after(parameter, text, key, now) {
    const numeric = isNumeric(parameter);
    if (numeric && !/^[\d?<>=-]$/.test(key)) return undefined;
    const before = now - this.#when < RUN_MS && text !== "?" ? text : "";
    const next = this.#unfinished ? this.#unfinished + key : added(parameter, before, key);
    this.#when = now;
    this.#unfinished = numeric && /[<>=-]$/.test(next) ? next : "";
    return this.#unfinished ? undefined : next;
  }
}

/** @param {Parameter} parameter @param {string} text @param {string} key */
function added({ many, choices }, text, key) {
  if (many) return `${text} ${key}`.trim();
  // Where the rule names its words, one key stands for each. The rest of a word may be typed too.
  const named = choices.length < ALPHABET.length ? choices : [];
  if (key.length === 1 && text.length > 1 && named.includes(text) && text.includes(key, 1)) return text;
  const word = named.find((one) => one === key) ?? named.find((one) => one[0]?.toLowerCase() === key.toLowerCase());
  return word ?? (/^[?<>]$/.test(key) ? key : text + key);
}
