// What the browser keeps between visits: drafts, games and preferences.

/** Tells of "change" when something could not be stored, or now could. */
export const storage = new EventTarget();

/** @template {{id: string, when: number}} Item */
class Shelf {
  /** What the browser had no room for. This tab holds on to it. @type {Map<string, Item>} */
  #unstored = new Map();

  /** @param {string} prefix @param {number} most */
  constructor(prefix, most) {
    this.prefix = prefix;
    this.most = most;
  }

  /** @param {string} id @returns {Item | null} */
  get(id) {
    const held = this.#unstored.get(id);
    let stored = null;
    try {
      stored = JSON.parse(localStorage.getItem(this.prefix + id) ?? "null");
    } catch {}
    return held && !(stored?.when > held.when) ? structuredClone(held) : stored;
  }

  /** The newest first. @returns {Item[]} */
  all() {
    const ids = new Set(this.#unstored.keys());
    try {
      for (const key of Object.keys(localStorage))
        if (key.startsWith(this.prefix)) ids.add(key.slice(this.prefix.length));
    } catch {}
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.when - a.when);
  }

  unstored() {
    return [...this.#unstored.values()];
  }

  /** Whether it could be stored, if only in the `smaller` form. @param {Item} item @param {Item} [smaller] */
  put(item, smaller = undefined) {
    const wasFull = this.#unstored.size > 0;
    const stored = this.#store(item) || (smaller !== undefined && this.#store(smaller));
    if (stored) this.#unstored.delete(item.id);
    else this.#unstored.set(item.id, structuredClone(item));
    if (wasFull || !stored) storage.dispatchEvent(new Event("change"));
    return stored;
  }

  /** @param {Item} item */
  #store(item) {
    try {
      const key = this.prefix + item.id;
      const oldest = localStorage.getItem(key) === null ? this.all().slice(this.most) : [];
      for (const old of oldest) localStorage.removeItem(this.prefix + old.id);
      localStorage.setItem(key, JSON.stringify(item));
      return true;
    } catch {
      return false;
    }
  }

  /** That may make room for what could not be stored. @param {string} id */
  remove(id) {
    this.#unstored.delete(id);
    try {
      localStorage.removeItem(this.prefix + id);
    } catch {}
    for (const item of this.unstored()) this.put(this.get(item.id) ?? item);
    storage.dispatchEvent(new Event("change"));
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
