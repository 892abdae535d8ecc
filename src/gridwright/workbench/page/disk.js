// Opens drafts and files, saves them, and notices when another program changes a file.

import { importText } from "./dialogs/import.js";
import { showSaveAs } from "./dialogs/save_as.js";
import { button, html, refill, toast } from "./dom.js";
import { ask, connection, Refusal, wordsOf } from "./server.js";
import { drafts, fingerprint } from "./shelf.js";

const WATCH_MS = 1500;
const AWAY = {
  down: "The server is not running. Your work is kept in this browser: run “gridwright serve” again.",
  locked: "This page lacks the server’s secret. Open the whole address that “gridwright serve” printed.",
};

/** What stands behind the first dialog. */
export const FIRST_TEXT = "size: 9x9\nrules:\n  - sudoku\n";

/** Whether the draft is more than the first text, left as it was. @param {Draft} draft */
export const isBegun = ({ text, past, file }) => text !== FIRST_TEXT || past.length > 0 || file !== null;

export class Disk {
  banner = html("div", { class: "banner", role: "alert" });
  #saves = 0;
  /** The file as another program left it, while the draft has changes too. @type {Saved | null} */
  #rival = null;
  /** Why the file cannot be read. */
  #trouble = "";
  #shown = "";

  /** @param {import("./work.js").Work} work */
  constructor(work) {
    this.work = work;
    connection.addEventListener("change", () => this.#reconnect());
    work.on("text", () => this.#showBanner());
    setInterval(() => document.hidden || this.watch(), WATCH_MS);
    addEventListener("focus", () => this.watch());
    addEventListener("beforeunload", (event) => !work.kept && work.unsaved && event.preventDefault());
  }

  /** What the command named, once the server answers. */
  async reach() {
    for (;;) {
      const opening = await ask("opening").catch(() => null);
      if (opening) return opening;
      await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
    }
  }

  /** Open this tab's draft, or what the command named, or the last draft. Whether there was any. @param {Opening} opening */
  async begin({ folder, file, text, foreign }) {
    this.work.folder = folder;
    const named = fingerprint(JSON.stringify([folder, file, text]));
    const own = history.state?.named === named && drafts.get(history.state.id);
    history.replaceState({ ...history.state, named }, "");
    const used = (/** @type {Draft} */ draft) => Math.max(draft.when, draft.opened ?? 0);
    const here = drafts.all().filter((draft) => draft.folder === folder && isBegun(draft));
    const last = here.sort((a, b) => used(b) - used(a))[0];
    if (own) this.resume(own);
    else if (file) await this.openFile(file);
    else if (text && foreign) await importText(this, text);
    else if (text) this.resume({ ...this.#fresh(text), id: named });
    else if (last) this.resume(last);
    return Boolean(this.work.draft.id);
  }

  /** @param {string} text @returns {Draft} */
  #fresh(text) {
    const { folder } = this.work;
    return { id: crypto.randomUUID(), text, title: "", when: Date.now(), folder, file: null, saved: null, past: [] };
  }

  /** @param {string} text */
  start(text) {
    const untouched = drafts.all().find((draft) => draft.text === text && !draft.file && !draft.past.length);
    this.resume(untouched ?? this.#fresh(text));
  }

  /** Open a draft as it is on the shelf now, since another window may have gone on with it. @param {Draft} known */
  resume(known) {
    const draft = known.id === this.work.draft.id ? this.work.draft : (drafts.get(known.id) ?? known);
    history.replaceState({ ...history.state, id: draft.id }, "");
    this.#rival = null;
    this.#trouble = "";
    this.work.open(draft);
    this.watch();
  }

  /** Whether anything was opened. A file that holds another tool's link is imported. @param {string} file */
  async openFile(file) {
    const { folder } = this.work;
    const { saved, foreign } = await ask("read", { folder, file });
    if (saved && foreign) return importText(this, saved.text);
    const begun = drafts.all().find((draft) => draft.folder === folder && draft.file === file);
    if (begun) {
      this.resume(begun);
      if (saved && !this.work.unsaved) this.#load(saved);
    } else if (saved) this.resume({ ...this.#fresh(saved.text), file, saved });
    else throw new Refusal({ message: `There is no file ${file} any more.`, line: null });
    return true;
  }

  async #reconnect() {
    this.#showBanner();
    if (connection.state !== "up" || !this.work.draft.id) return;
    this.work.folder = (await ask("opening").catch(() => this.work)).folder;
    this.#showBanner();
    this.work.reread();
    this.watch();
  }

  /** Take in what other programs have done to the file, and to the files that it uses. */
  async watch() {
    if (!this.work.draft.id) return;
    try {
      if (connection.state !== "up") await ask("opening");
      await this.#watchFile();
      await this.work.watchUsed();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  async #watchFile() {
    const { work } = this;
    const { draft, folder, file } = work;
    const moment = () => JSON.stringify([work.draft.id, work.file, work.draft.saved?.stamp, this.#saves]);
    const before = moment();
    if (!file || this.#saves % 2) return;
    const found = await ask("read", { folder, file }).catch((error) => {
      if (error instanceof Refusal && !error.offline) return { saved: null, trouble: error.message };
      throw error;
    });
    work.catchUp();
    // A save meanwhile, in this window or another, makes what was read out of date.
    if (moment() !== before || connection.state !== "up") return;
    const { saved } = found;
    this.#trouble = "trouble" in found ? found.trouble : "";
    this.#rival = null;
    work.missing = !saved;
    if (saved && saved.stamp !== draft.saved?.stamp) {
      if (saved.text === draft.text) work.load(saved);
      else if (work.unsaved) this.#rival = saved;
      else {
        work.load(saved);
        toast(`${file} changed on disk, and was loaded again.`);
      }
    }
    this.#showBanner();
  }

  /** @param {Saved} saved */
  #load(saved) {
    this.#rival = null;
    this.work.load(saved);
  }

  /** The banner's words, and the labels and actions of its buttons. @returns {[string, Record<string, () => unknown>]} */
  #news() {
    const { draft, folder, file, missing } = this.work;
    const rival = this.#rival;
    const saveAs = () => this.saveAs();
    if (connection.state === "down" || connection.state === "locked") return [AWAY[connection.state], {}];
    if (draft.file && !file) {
      const words = `This draft belongs to ${draft.file} in ${draft.folder}. The server is now in ${folder}.`;
      return [words, { "Save it here as…": saveAs }];
    }
    if (this.#trouble) return [`${file} can no longer be read. ${this.#trouble}`, { "Save mine as…": saveAs }];
    if (missing) {
      const words = `${file} was deleted or moved. Its text is kept in this browser.`;
      return [words, { "Save it again": () => this.save(), "Save it as…": saveAs }];
    }
    if (!rival || rival.stamp === draft.saved?.stamp) return ["", {}];
    return [
      `${file} changed on disk, and you have changes of your own here.`,
      {
        "Load the file": () => {
          this.work.replace(rival.text);
          this.#load(rival);
        },
        "Save mine as…": saveAs,
        "Overwrite the file": () => this.save(rival),
      },
    ];
  }

  #showBanner() {
    const [words, actions] = this.#news();
    // Only news is put up: a button that is replaced under the pointer loses its click.
    const shown = words + (this.#rival?.stamp ?? "");
    if (shown === this.#shown) return;
    this.#shown = shown;
    const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
    refill(this.banner, words && html("span", {}, words), ...buttons);
  }

  /** Null once it is written, or else the file that is in the way. @param {string} file @param {string | undefined} stamp */
  async write(file, stamp) {
    const { work } = this;
    await work.inTurn(() => work.catchUp());
    const { draft, folder } = work;
    this.#saves += 1 + (this.#saves % 2); // odd while a save is on its way
    try {
      const { saved, changed } = await ask("save", { folder, file, text: draft.text, stamp });
      if (!saved || draft !== work.draft) return changed ?? null;
      this.#rival = null;
      this.#trouble = "";
      work.savedAs(file, saved);
      return null;
    } finally {
      this.#saves += this.#saves % 2;
    }
  }

  /** @param {Saved | null} [over] the state of the file that may be overwritten */
  async save(over = this.work.draft.saved) {
    const { file } = this.work;
    if (!file) return this.saveAs();
    try {
      this.#rival = await this.write(file, over?.stamp);
      if (!this.#rival) toast(`Saved ${file}`);
      this.#showBanner();
    } catch (error) {
      toast(wordsOf(error));
    }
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
