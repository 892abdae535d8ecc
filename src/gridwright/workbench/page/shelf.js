// What the browser keeps between visits: drafts, games and preferences.

import { toast } from "./dom.js";

/** @template {{id: string, when: number}} Item */
class Shelf {
  /** @param {string} prefix @param {number} most */
  constructor(prefix, most) {
    this.prefix = prefix;
    this.most = most;
    this.warned = false;
  }

  /** @param {string} id @returns {Item | null} */
  get(id) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + id) ?? "null");
    } catch {
      return null;
    }
  }

  /** The newest first. @returns {Item[]} */
  all() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys.flatMap((key) => this.get(key.slice(this.prefix.length)) ?? []).sort((a, b) => b.when - a.when);
    } catch {
      return [];
    }
  }

  /** Whether it could be kept. @param {Item} item */
  put(item) {
    try {
      const key = this.prefix + item.id;
      if (localStorage.getItem(key) === null) for (const old of this.all().slice(this.most)) this.remove(old.id);
      localStorage.setItem(key, JSON.stringify(item));
      return true;
    } catch {
      if (!this.warned) toast("This browser cannot keep your work, so save it to a file.");
      this.warned = true;
      return false;
    }
  }

  /** @param {string} id */
  remove(id) {
    localStorage.removeItem(this.prefix + id);
  }
}

/** A draft leaves only when its owner discards it. @type {Shelf<Draft>} */
export const drafts = new Shelf("gridwright.draft.", Number.POSITIVE_INFINITY);
/** @type {Shelf<Game>} */
export const games = new Shelf("gridwright.game.", 100);
/** @type {Shelf<Clock>} */
export const clocks = new Shelf("gridwright.clock.", 100);
/** @type {Shelf<{id: string, when: number, value: string}>} */
const preferences = new Shelf("gridwright.preference.", 100);

/** @param {string} id @param {string} otherwise */
export const preference = (id, otherwise) => preferences.get(id)?.value ?? otherwise;
/** @param {string} id @param {string} value */
export const prefer = (id, value) => preferences.put({ id, when: 0, value });

/** A short name for a text (FNV-1a). @param {string} text */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${(hash >>> 0).toString(36)}${text.length.toString(36)}`;
}
