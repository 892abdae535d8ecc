// One player's progress on one puzzle: marks, their history and the clock, all kept in the browser.
// Several tabs may hold one game, so each write starts from what is stored, and the clock is stored apart from the marks.

import { ask } from "../ask.js";
import { clocks, fingerprint, games } from "../shelf.js";

const MOST_UNDOS = 1000;

/**
 * What takes the game one step back or forward. Only starting again moves the clock.
 * @typedef {{marks: Texts, seconds?: number}} Move
 */

/** @param {number} seconds */
export function clockText(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(Math.floor(seconds) % 60)}`;
}

/** @template {{when: number}} Item @param {Item | null} stored @param {Item} own */
const newer = (stored, own) => (stored && stored.when > own.when ? stored : own);

/**
 * The name of a puzzle's game. One that is stored under a fingerprint of the file's text, with the clock inside it,
 * is moved to that name.
 * @param {import("../work.js").Work} work @param {AbortSignal} [signal]
 */
export async function gameOf({ subject, draft }, signal) {
  const nameOf = async (/** @type {string} */ text) => (await ask("identity", { ...subject, text }, signal)).id;
  const id = await nameOf(subject.text);
  for (const text of games.get(id) ? [] : new Set([subject.text, ...draft.past.toReversed()])) {
    const old = games.get(fingerprint(text));
    if (!old || (await nameOf(text).catch(() => "")) !== id) continue;
    const { seconds = 0, ...game } = old;
    const setAside = !Object.keys(game.marks).length;
    const clock = { id, when: old.when, seconds, paused: false };
    if (games.put({ ...game, id, setAside }) && clocks.put(clock)) games.remove(old.id);
    break;
  }
  return id;
}

export class Progress {
  /** @type {{undo: Move[], redo: Move[]}} */
  history = { undo: [], redo: [] };
  /** @type {Game} */
  #game;
  /** @type {Clock} */
  #clock;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.#game = { id, when: 0, marks: {}, solved: false, code: null, setAside: true };
    this.#clock = { id, when: 0, seconds: 0, paused: false };
    this.catchUp();
  }

  get marks() {
    return this.#game.marks;
  }

  get solved() {
    return this.#game.solved;
  }

  /** Whether the player is in the middle of it, and has not gone back to setting. */
  get underWay() {
    return !this.#game.solved && !this.#game.setAside;
  }

  get seconds() {
    return this.#clock.seconds;
  }

  get paused() {
    return this.#clock.paused;
  }

  /** Take in what other tabs have stored. Whether the marks or the pause changed. */
  catchUp() {
    const state = () => JSON.stringify([this.marks, this.paused]);
    const before = state();
    this.#game = newer(games.get(this.id), this.#game);
    this.#clock = newer(clocks.get(this.id), this.#clock);
    return state() !== before;
  }

  /** @param {Partial<Game>} news */
  note(news) {
    this.catchUp();
    this.#game = { ...this.#game, ...news, when: Math.max(Date.now(), this.#game.when + 1) };
    games.put(this.#game);
  }

  /** @param {Partial<Clock>} news */
  setClock(news) {
    this.catchUp();
    this.#clock = { ...this.#clock, ...news, when: Math.max(Date.now(), this.#clock.when + 1) };
    clocks.put(this.#clock);
  }

  /** Count a second, unless another window has just counted it. */
  tick() {
    const now = Date.now();
    const counted = Math.abs(now - (this.#clock.ticked ?? 0)) < 900;
    if (!counted && !this.paused && !this.solved) this.setClock({ seconds: this.seconds + 1, ticked: now });
  }

  /** Make a move, and give the one that takes it back. @param {Move} move @returns {Move} */
  #make({ marks: changes, seconds }) {
    this.catchUp();
    const back = { marks: Object.fromEntries(Object.keys(changes).map((name) => [name, this.marks[name] ?? ""])) };
    const marks = Object.fromEntries(Object.entries({ ...this.marks, ...changes }).filter(([, value]) => value));
    this.note({ marks, setAside: false });
    if (seconds === undefined) return back;
    const before = this.seconds;
    this.setClock({ seconds });
    return { ...back, seconds: before };
  }

  /** @param {Move} move */
  #record(move) {
    this.history = { undo: [...this.history.undo.slice(-MOST_UNDOS), this.#make(move)], redo: [] };
  }

  /** Whether anything changed. @param {Texts} changes */
  write(changes) {
    const news = Object.entries(changes).filter(([name, value]) => (this.marks[name] ?? "") !== value);
    if (news.length) this.#record({ marks: Object.fromEntries(news) });
    return news.length > 0;
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const move = this.history[way].pop();
    if (move) this.history[way === "undo" ? "redo" : "undo"].push(this.#make(move));
  }

  restart() {
    this.note({ solved: false, code: null });
    this.#record({ marks: Object.fromEntries(Object.keys(this.marks).map((name) => [name, ""])), seconds: 0 });
  }
}
