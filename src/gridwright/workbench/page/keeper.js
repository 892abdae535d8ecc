// Keeps the work: as drafts in the browser, and as files that the browser downloads.
// Each home of the workbench extends this with what it can do besides.

import { showSaveAs } from "./dialogs/save_as.js";
import { button, download, html, refill, toast } from "./dom.js";
import { drafts, games, storage } from "./shelf.js";

/** The banner's words, and the labels and actions of its buttons. @typedef {[string, Record<string, () => unknown>]} News */

/** What stands behind the first dialog. */
export const FIRST_TEXT = "size: 9x9\nrules:\n  - sudoku\n";

/** Whether the draft is more than the first text, left as it was. @param {Draft} draft */
export const isBegun = ({ text, past, file }) => text !== FIRST_TEXT || past.length > 0 || file !== null;

export class Keeper {
  banner = html("div", { class: "banner", role: "alert" });
  /** The address at which others can open a puzzle, if there is one. */
  site = "";
  /** Whether the page was opened as a player, with nothing that would show the solution. */
  onlyPlays = false;
  #shown = "";

  /** @param {import("./work.js").Work} work */
  constructor(work) {
    this.work = work;
    work.on("text", () => this.showBanner());
    storage.addEventListener("change", () => this.showBanner());
    addEventListener("beforeunload", (event) => {
      const onlyHere = drafts.unstored().some((draft) => draft.text !== draft.saved?.text);
      if (onlyHere || games.unstored().length || (!work.kept && work.unsaved)) event.preventDefault();
    });
  }

  /** Wait until there is anyone to ask. */
  async reach() {}

  /** Open this tab's draft, or else the last one. Whether there was any. */
  async begin() {
    const draft = drafts.get(history.state?.id) ?? this.lastDraft();
    if (draft) this.resume(draft);
    return Boolean(draft);
  }

  lastDraft() {
    const used = (/** @type {Draft} */ draft) => Math.max(draft.when, draft.opened ?? 0);
    const here = drafts.all().filter((draft) => draft.folder === this.work.folder && isBegun(draft));
    return here.sort((a, b) => used(b) - used(a))[0];
  }

  /** @param {string} text @returns {Draft} */
  fresh(text) {
    const id = crypto.getRandomValues(new BigUint64Array(2)).join("-");
    return { id, text, title: "", when: Date.now(), folder: this.work.folder, file: null, saved: null, past: [] };
  }

  /** Open a text as a draft. @param {string} text @param {string | null} [file] the name that it came under */
  start(text, file = null) {
    const untouched = drafts.all().find((draft) => draft.text === text && draft.file === file && !draft.past.length);
    this.resume(untouched ?? { ...this.fresh(text), file, saved: file ? { text, stamp: "" } : null });
  }

  /** Open a draft as it is on the shelf now, since another window may have gone on with it. @param {Draft} known */
  resume(known) {
    const draft = known.id === this.work.draft.id ? this.work.draft : (drafts.get(known.id) ?? known);
    history.replaceState({ ...history.state, id: draft.id }, "");
    this.work.open(draft);
  }

  /** The files that can be opened by name, each with the action that does so. @returns {Promise<Map<string, () => unknown>>} */
  async files() {
    return new Map();
  }

  /** Take in what other programs have done to the file. */
  async watch() {}

  /** @returns {News} */
  news() {
    const full = "This browser’s storage is full or switched off, so";
    if (drafts.unstored().length) {
      const words = `${full} your latest work is only in this tab. Save it as a file, or discard drafts under New.`;
      return [words, { "Save it": () => this.save() }];
    }
    return [games.unstored().length ? `${full} your marks last only as long as this tab.` : "", {}];
  }

  /** @param {string} [version] tells apart news that has the same words */
  showBanner(version = "") {
    const [words, actions] = this.news();
    // Only news is put up: a button that is replaced under the pointer loses its click.
    if (words + version === this.#shown) return;
    this.#shown = words + version;
    const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
    refill(this.banner, words && html("span", {}, words), ...buttons);
  }

  /** Where a saved file goes, in words. */
  get destination() {
    return "Your browser will download it.";
  }

  /** Null once it is written, or else the file that is in the way. @param {string} file @param {string} [_stamp] @returns {Promise<Saved | null>} */
  async write(file, _stamp) {
    const { text } = this.work;
    download(file, text);
    this.work.savedAs(file, { text, stamp: "" });
    return null;
  }

  async save() {
    const { file } = this.work;
    if (!file) return this.saveAs();
    await this.write(file);
    toast(`Saved ${file}`);
  }

  saveAs() {
    showSaveAs(this);
  }

  /** A name for files of this puzzle, without an ending. */
  get stem() {
    const { file, title } = this.work.draft;
    const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
    return file?.replace(/\.\w+$/, "") ?? words.join("-").slice(0, 60);
  }
}
