// Opens drafts and files, saves them, and notices when another program changes the file.

import { button, dialog, field, html, refill, toast } from "./dom.js";
import { ask, connection, wordsOf } from "./server.js";
import { drafts, fingerprint } from "./shelf.js";

const WATCH_MS = 1500;

export class Disk {
  banner = html("div", { class: "banner", role: "alert" });
  folder = "";
  #offline = false;
  #saves = 0;
  /** The file as another program left it, while the draft has changes too. @type {Saved | null} */
  #rival = null;

  /** @param {import("./work.js").Work} work */
  constructor(work) {
    this.work = work;
    connection.addEventListener("lost", () => this.#connected(false));
    connection.addEventListener("found", () => this.#connected(true));
    setInterval(() => document.hidden || this.#watch(), WATCH_MS);
    addEventListener("focus", () => {
      // Another tab may have gone on with the same draft.
      const newer = drafts.get(work.draft.id);
      if (newer && newer.when > work.draft.when && newer.text !== work.text) this.resume(newer);
      else this.#watch();
    });
    addEventListener("beforeunload", (event) => !work.kept && work.unsaved && event.preventDefault());
  }

  /** Open this tab's draft, or what the command named, or the last draft. Whether there was any. */
  async begin() {
    const opening = await ask("opening");
    this.folder = opening.folder;
    const named = fingerprint(JSON.stringify([opening.folder, opening.file, opening.text]));
    const own = history.state?.named === named && drafts.get(history.state.id);
    history.replaceState({ ...history.state, named }, "");
    const last = drafts
      .all()
      .find((draft) => draft.folder === this.folder && (draft.past.length || draft.title || draft.file));
    if (own) this.resume(own);
    else if (opening.file) await this.openFile(opening.file);
    else if (opening.text) this.resume(drafts.get(named) ?? { ...this.#fresh(opening.text), id: named });
    else if (last) this.resume(last);
    return Boolean(this.work.draft.id);
  }

  /** @param {string} text @returns {Draft} */
  #fresh(text) {
    return {
      id: crypto.randomUUID(),
      text,
      title: "",
      when: 0,
      folder: this.folder,
      file: null,
      saved: null,
      past: [],
    };
  }

  /** @param {string} text */
  start(text) {
    const untouched = drafts.all().find((draft) => draft.text === text && !draft.file && !draft.past.length);
    this.resume(untouched ?? this.#fresh(text));
  }

  /** @param {Draft} draft */
  resume(draft) {
    history.replaceState({ ...history.state, id: draft.id }, "");
    this.#rival = null;
    this.#showBanner();
    // A file of the same name in this folder is not the one that the draft came from.
    this.work.open(draft.folder === this.folder ? draft : { ...draft, folder: this.folder, file: null, saved: null });
    this.#watch();
  }

  /** @param {string} file */
  async openFile(file) {
    const begun = drafts.all().find((draft) => draft.folder === this.folder && draft.file === file);
    const { saved } = await ask("read", { file });
    if (begun && (begun.text !== begun.saved?.text || begun.text === saved?.text)) this.resume(begun);
    else if (saved) this.resume({ ...(begun ?? this.#fresh("")), text: saved.text, file, saved });
    else toast(`There is no file ${file} any more.`);
  }

  /** @param {boolean} now */
  async #connected(now) {
    this.#offline = !now;
    this.#showBanner();
    if (!now) return;
    this.folder = (await ask("opening").catch(() => this)).folder;
    if (this.work.draft.id) this.resume(this.work.draft);
  }

  async #watch() {
    const { draft } = this.work;
    const saves = this.#saves;
    if (this.#offline) await ask("opening").catch(() => {});
    if (this.#offline || !draft.file || saves % 2) return;
    const { saved } = await ask("read", { file: draft.file }).catch(() => ({ saved: undefined }));
    if (saved === undefined || draft !== this.work.draft || saves !== this.#saves) return;
    if (saved?.stamp === (this.#rival ?? draft.saved)?.stamp) return;
    if (!saved || saved.text === draft.text || saved.stamp === draft.saved?.stamp) this.#agree(saved);
    else if (this.work.unsaved) this.#quarrel(saved);
    else {
      this.#load(saved);
      toast(`${draft.file} changed on disk, and was loaded again.`);
    }
  }

  /** @param {Saved | null} saved */
  #agree(saved) {
    this.work.draft.saved = saved;
    this.#rival = null;
    this.work.keep();
    this.#showBanner();
  }

  /** @param {Saved} saved */
  #load(saved) {
    this.work.replace(saved.text);
    this.#agree(saved);
  }

  /** @param {Saved} rival */
  #quarrel(rival) {
    this.#rival = rival;
    this.#showBanner();
  }

  #showBanner() {
    const rival = this.#rival;
    const file = this.work.draft.file ?? "";
    if (this.#offline) {
      refill(
        this.banner,
        "The server is not running. Your work is kept in this browser: run “gridwright serve” again.",
      );
    } else if (rival) {
      refill(
        this.banner,
        html("span", {}, `${file} changed on disk, and you have changes of your own here.`),
        button("Load the file", () => this.#load(rival)),
        button("Save mine as…", () => this.saveAs()),
        button("Overwrite the file", () => this.#write(file, rival.stamp).catch((error) => toast(wordsOf(error)))),
      );
    } else refill(this.banner);
  }

  /** Null once it is written, or else the file that is in the way. @param {string} file @param {string | undefined} stamp */
  async #write(file, stamp) {
    await this.work.inTurn(() => {});
    const { draft } = this.work;
    this.#saves += 1 + (this.#saves % 2); // odd while a save is on its way
    try {
      const { saved, changed } = await ask("save", { file, text: draft.text, stamp });
      if (!saved || draft !== this.work.draft) return changed ?? null;
      const renamed = draft.file !== file;
      draft.file = file;
      this.#agree(saved);
      if (renamed) this.work.reread(); // only a text with a file may use others
      toast(`Saved ${file}`);
      return null;
    } finally {
      this.#saves += this.#saves % 2;
    }
  }

  async save() {
    const { file, saved } = this.work.draft;
    if (!file) return this.saveAs();
    try {
      const rival = await this.#write(file, saved?.stamp);
      if (rival) this.#quarrel(rival);
    } catch (error) {
      toast(wordsOf(error));
    }
  }

  /** A name for files of this puzzle, without an ending. */
  get stem() {
    const { file, title } = this.work.draft;
    const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
    return file?.replace(/\.\w+$/, "") ?? words.join("-").slice(0, 60);
  }

  saveAs() {
    const name = html("input", { value: `${this.stem}.yaml`, required: true, autofocus: true, spellcheck: "false" });
    const problem = html("div", { class: "problem", role: "alert" });
    /** @param {string} file @param {string} [stamp] */
    const attempt = async (file, stamp) => {
      try {
        const other = await this.#write(file, stamp);
        if (!other) {
          box.close();
          return toast(`Saved ${file}`);
        }
        refill(
          problem,
          `${file} already exists. `,
          button("Replace it", () => attempt(file, other.stamp)),
        );
      } catch (error) {
        refill(problem, wordsOf(error));
      }
    };
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      attempt(name.value.trim().replace(/(\.ya?ml)?$/i, (ending) => ending || ".yaml"));
    };
    const where = html("p", { class: "dim" }, `In ${this.folder}`);
    const save = html("footer", {}, html("button", { class: "primary" }, "Save"));
    const box = dialog("Save as", "small", html("form", { onsubmit }, field("File name", name), where, problem, save));
    name.setSelectionRange(0, this.stem.length);
  }
}
