// The served workbench's keeper: it opens and saves the files in the server's folder, and notices when they change.

import { ask, Refusal, wordsOf } from "./ask.js";
import { importText } from "./dialogs/import.js";
import { toast } from "./dom.js";
import { Keeper } from "./keeper.js";
import { connection } from "./server.js";
import { drafts, fingerprint } from "./shelf.js";

const WATCH_MS = 1500;
const AWAY = {
  down: "The server is not running. Your work is kept in this browser: run “gridwright serve” again.",
  locked: "This page lacks the server’s secret. Open the whole address that “gridwright serve” printed.",
};

export class Disk extends Keeper {
  #saves = 0;
  /** The file as another program left it, while the draft has changes too. @type {Saved | null} */
  #rival = null;
  /** Why the file cannot be read. */
  #trouble = "";
  /** What the command named. @type {Opening | null} */
  #opening = null;

  /** @param {import("./work.js").Work} work */
  constructor(work) {
    super(work);
    connection.addEventListener("change", () => this.#reconnect());
    setInterval(() => document.hidden || this.watch(), WATCH_MS);
    addEventListener("focus", () => this.watch());
  }

  /** @override */
  async reach() {
    for (;;) {
      this.#opening = await ask("opening").catch(() => null);
      if (this.#opening) return;
      await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
    }
  }

  /** Open this tab's draft, or what the command named, or the last draft. Whether there was any. @override */
  async begin() {
    const { folder = "", file, text, foreign } = this.#opening ?? {};
    this.work.folder = folder;
    const named = fingerprint(JSON.stringify([folder, file, text]));
    const own = history.state?.named === named && drafts.get(history.state.id);
    history.replaceState({ ...history.state, named }, "");
    const last = this.lastDraft();
    if (own) this.resume(own);
    else if (file) await this.#openFile(file);
    else if (text && foreign) await importText(this, text);
    else if (text) this.resume({ ...this.fresh(text), id: named });
    else if (last) this.resume(last);
    return Boolean(this.work.draft.id);
  }

  /** A file that comes through the browser may be from any folder, so its name is not kept. @override @param {string} text */
  start(text) {
    super.start(text);
  }

  /** @override @param {Draft} known */
  resume(known) {
    this.#rival = null;
    this.#trouble = "";
    super.resume(known);
    this.watch();
  }

  /** @override */
  async files() {
    return new Map((await ask("opening")).files.map((file) => [file, () => this.#openFile(file)]));
  }

  /** Whether anything was opened. A file that holds another tool's link is imported. @param {string} file */
  async #openFile(file) {
    const { folder } = this.work;
    const { saved, foreign } = await ask("read", { folder, file });
    if (saved && foreign) return importText(this, saved.text);
    const begun = drafts.all().find((draft) => draft.folder === folder && draft.file === file);
    if (begun) {
      this.resume(begun);
      if (saved && !this.work.unsaved) this.#load(saved);
    } else if (saved) this.resume({ ...this.fresh(saved.text), file, saved });
    else throw new Refusal({ message: `There is no file ${file} any more.`, line: null });
    return true;
  }

  async #reconnect() {
    this.showBanner();
    if (connection.state !== "up" || !this.work.draft.id) return;
    this.work.folder = (await ask("opening").catch(() => this.work)).folder;
    this.showBanner();
    this.work.reread();
    this.watch();
  }

  /** Take in what other programs have done to the file, and to the files that it uses. @override */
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
    this.showBanner();
  }

  /** @param {Saved} saved */
  #load(saved) {
    this.#rival = null;
    this.work.load(saved);
  }

  /** @override @returns {import("./keeper.js").News} */
  news() {
    const { draft, folder, file, missing } = this.work;
    const rival = this.#rival;
    const saveAs = () => this.saveAs();
    if (drafts.unstored().length) return super.news();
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
    if (!rival || rival.stamp === draft.saved?.stamp) return super.news();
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

  /** @override */
  showBanner() {
    super.showBanner(this.#rival?.stamp);
  }

  /** @override */
  get destination() {
    return `In ${this.work.folder}`;
  }

  /** @override @param {string} file @param {string} [stamp] */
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

  /** @override @param {Saved | null} [over] the state of the file that may be overwritten */
  async save(over = this.work.draft.saved) {
    const { file } = this.work;
    if (!file) return this.saveAs();
    try {
      this.#rival = await this.write(file, over?.stamp);
      if (!this.#rival) toast(`Saved ${file}`);
      this.showBanner();
    } catch (error) {
      toast(wordsOf(error));
    }
  }
}
