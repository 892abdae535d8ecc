// One player's progress on one puzzle: marks, their history and the clock, all kept in the browser.

import { fingerprint, games } from "../shelf.js";

/** @param {number} seconds */
export function clockText(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(Math.floor(seconds) % 60)}`;
}

export class Progress {
  /** @type {{undo: Texts[], redo: Texts[]}} */
  history = { undo: [], redo: [] };
  paused = false;

  /** @param {string} text the puzzle's */
  constructor(text) {
    const id = fingerprint(text);
    /** @type {Game} */
    this.game = games.get(id) ?? { id, when: 0, marks: {}, seconds: 0, solved: false, code: null };
  }

  get marks() {
    return this.game.marks;
  }

  /** @param {Partial<Game>} news */
  note(news) {
    games.put(Object.assign(this.game, news, { when: Date.now() }));
  }

  /** Whether anything changed. @param {Texts} changes */
  write(changes) {
    if (Object.entries(changes).every(([name, value]) => (this.marks[name] ?? "") === value)) return false;
    this.history = { undo: [...this.history.undo.slice(-1000), this.marks], redo: [] };
    this.note({
      marks: Object.fromEntries(Object.entries({ ...this.marks, ...changes }).filter(([, value]) => value)),
    });
    return true;
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const marks = this.history[way].pop();
    if (!marks) return;
    this.history[way === "undo" ? "redo" : "undo"].push(this.marks);
    this.note({ marks });
  }

  restart() {
    this.write(Object.fromEntries(Object.keys(this.marks).map((name) => [name, ""])));
    this.note({ seconds: 0, solved: false, code: null });
  }
}
