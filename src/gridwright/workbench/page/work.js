// The puzzle being worked on. Its text is the only truth; everything else is asked of the jobs.
//
// Several windows may hold one draft. Only what the user does moves its `when` on, and the later `when` always wins.
// So a window that is left alone follows the others, and can never overwrite them.

import { ask, Refusal, wordsOf } from "./ask.js";
import { toast } from "./dom.js";
import { drafts } from "./shelf.js";

const MOST_UNDOS = 500;
const KEPT_CHARACTERS = 60_000; // of the undo history, across a reload
const RUN_MS = 1500; // edits of one kind that follow this closely are undone together

/**
 * Its events:
 * - "opened": another draft.
 * - "editing": the text is about to change, so whatever was found about it is stale.
 * - "text": the text or its file changed.
 * - "outline": the outline, or the mistake, is that of the present text.
 * - "settled": no edit is waiting.
 */
export class Work extends EventTarget {
  /** @type {Draft} */
  draft = { id: "", text: "", title: "", when: 0, folder: "", file: null, saved: null, past: [] };
  /** The last that could be read. @type {Outline | null} */
  outline = null;
  /** @type {Remark | null} */
  mistake = null;
  /** @type {string[]} */
  future = [];
  /** Whether the draft is on the browser's shelf. */
  kept = true;
  /** Whether the draft is to stay off the shelf. */
  transient = false;
  /** The server's, if there is one. */
  folder = "";
  #missing = false;
  /** The stamp of what the text took from other files, when it last settled. */
  #used = "";
  /** @type {string | null} */
  #outlined = null;
  #queue = Promise.resolve();
  #waiting = 0;
  #unsettled = false;
  #run = { kind: "", when: 0 };
  #typing = 0;

  constructor() {
    super();
    const catchUp = () => document.hidden || this.catchUp();
    for (const name of ["storage", "focus", "pageshow", "visibilitychange"]) addEventListener(name, catchUp);
  }

  get text() {
    return this.draft.text;
  }

  /** The draft's file, if the server can reach it. One of the same name in another folder is another file. */
  get file() {
    return this.draft.folder === this.folder ? this.draft.file : null;
  }

  /** Whether the file is no longer on the disk. */
  get missing() {
    return this.#missing;
  }

  set missing(now) {
    if (now === this.#missing) return;
    this.#missing = now;
    this.#tell("text");
  }

  /** What every question about the puzzle starts with. */
  get subject() {
    return { text: this.text, file: this.file, folder: this.folder };
  }

  get settled() {
    return !this.#unsettled;
  }

  get unsaved() {
    return this.text !== this.draft.saved?.text;
  }

  /** @param {string} name @param {() => unknown} listener */
  on(name, listener) {
    this.addEventListener(name, () => listener());
  }

  /** @param {string} name */
  #tell(name) {
    this.dispatchEvent(new Event(name));
  }

  /** @param {Draft} draft */
  open(draft) {
    this.draft = draft;
    this.future = [];
    this.outline = this.mistake = null;
    this.#missing = false;
    this.#run.kind = "";
    draft.opened = Date.now();
    if (!draft.file) draft.folder = this.folder;
    this.#tell("opened");
    this.#amend();
    this.reread();
  }

  #shelve() {
    if (this.transient) return;
    const { draft } = this;
    let room = KEPT_CHARACTERS;
    const cut = draft.past.findLastIndex((text) => {
      room -= text.length;
      return room < 0;
    });
    this.kept = drafts.put({ ...draft, past: draft.past.slice(cut + 1) }, { ...draft, past: [] });
  }

  /** Keep what the user has just done. An edit from another window that came too late to be seen is one Undo away. */
  #keep() {
    const { draft } = this;
    const stored = drafts.get(draft.id);
    if (stored && stored.when > draft.when && stored.text !== draft.text) draft.past.push(stored.text);
    draft.when = Math.max(Date.now(), draft.when + 1, (stored?.when ?? 0) + 1);
    this.#shelve();
    this.#tell("text");
  }

  /** Keep what the page has found out by itself, unless the user has gone on in another window. */
  #amend() {
    if ((drafts.get(this.draft.id)?.when ?? 0) > this.draft.when) this.catchUp();
    else this.#shelve();
    this.#tell("text");
  }

  /** Take in what other windows have done to the draft. */
  catchUp() {
    if (this.transient) return;
    const { draft, text, file } = this;
    const stored = drafts.get(draft.id);
    if (!stored)
      this.kept = !draft.id; // it was discarded, or none is open yet
    else if (stored.when < draft.when) this.#shelve();
    else if (stored.when > draft.when || this.kept) {
      const past = stored.text === text ? draft.past : [...stored.past, ...(this.kept ? [] : [text])];
      Object.assign(draft, stored, { past });
      this.kept = true;
      this.#tell("text");
      if (text === this.text && file === this.file) return;
      this.future = [];
      this.#run.kind = "";
      this.#outlined = null;
      this.#unsettle();
      this.#readSoon();
    }
  }

  /** The file as it is on the disk now. Undo brings back the text before it. @param {Saved} saved */
  load(saved) {
    const { draft, text } = this;
    Object.assign(draft, { saved, text: saved.text });
    if (text !== saved.text) {
      draft.past.push(text);
      this.future = [];
      this.#run.kind = "";
      this.reread();
    }
    this.#amend();
  }

  /** The user has written the draft to a file. @param {string} file @param {Saved} saved */
  savedAs(file, saved) {
    this.catchUp();
    const renamed = file !== this.file;
    Object.assign(this.draft, { folder: this.folder, file, saved });
    this.#missing = false;
    this.#keep();
    if (renamed) this.reread(); // only a text with a file may use others
  }

  #unsettle() {
    this.#unsettled = true;
    this.#tell("editing");
  }

  /** @param {string} text @param {string} kind */
  #record(text, kind) {
    if (text === this.text) return;
    const sameRun = kind && kind === this.#run.kind && Date.now() - this.#run.when < RUN_MS;
    if (!sameRun) this.draft.past = [...this.draft.past.slice(-MOST_UNDOS), this.text];
    this.#run = { kind, when: Date.now() };
    this.future = [];
    this.draft.text = text;
    this.#keep();
  }

  /** Run a step after all earlier ones, so that it sees the outline that they leave. @param {() => unknown} step */
  inTurn(step) {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      try {
        await this.#readText();
        await step();
        await this.#readText();
        if (this.#unsettled) this.#used = await this.#stampOfUsed();
      } catch (error) {
        if (!(error instanceof Refusal)) reportError(error);
        else if (this.#outlined !== this.text) this.#take({ text: this.text, mistake: error });
      }
      if (--this.#waiting === 0 && this.#unsettled && this.#outlined === this.text) {
        this.#unsettled = false;
        this.#tell("settled");
      }
    });
    return this.#queue;
  }

  async #readText() {
    while (this.#outlined !== this.text) {
      const { subject } = this;
      const answer = await ask("edit", subject);
      if (subject.text === this.text) this.#take(answer);
    }
  }

  async #stampOfUsed() {
    return this.file && /\buse\b/i.test(this.text) ? (await ask("used", this.subject)).stamp : "";
  }

  /** Read the text again if a file that it uses has changed. */
  async watchUsed() {
    if (!this.settled) return;
    const { text } = this;
    const stamp = await this.#stampOfUsed();
    if (this.settled && text === this.text && stamp !== this.#used) this.reread();
  }

  /** @param {Answers["edit"]} answer */
  #take(answer) {
    this.#outlined = answer.text;
    this.mistake = answer.mistake ?? null;
    this.outline = answer.outline ?? this.outline;
    if (this.outline && this.outline.title !== this.draft.title) {
      this.draft.title = this.outline.title;
      this.#amend();
    }
    this.#tell("outline");
  }

  /** Make changes, from within a step. Whether they were made. @param {Change[]} changes @param {string} [kind] */
  async apply(changes, kind = "") {
    if (this.mistake) {
      toast(this.mistake.line ? `Mend line ${this.mistake.line} of the file first.` : this.mistake.message);
      return false;
    }
    const { subject } = this;
    this.#unsettle();
    try {
      const answer = await ask("edit", { ...subject, changes });
      if (subject.text !== this.text) return false; // what was typed meanwhile wins
      this.#record(answer.text, kind);
      this.#take(answer);
      if (answer.notice) toast(answer.notice);
      return true;
    } catch (error) {
      toast(wordsOf(error));
      return false;
    }
  }

  /** @param {Change[]} changes */
  change(...changes) {
    return this.inTurn(() => this.apply(changes));
  }

  /** The text as it stands in the editor. @param {string} text */
  type(text) {
    this.#unsettle();
    this.#record(text, "typing");
    this.#readSoon();
  }

  #readSoon() {
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.inTurn(() => {}), 150);
  }

  /** A whole new text, as one step to undo. @param {string} text */
  replace(text) {
    this.#record(text, "");
    this.reread();
  }

  reread() {
    this.#outlined = null;
    this.#unsettle();
    this.inTurn(() => {});
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.inTurn(() => {
      const [from, to] = way === "undo" ? [this.draft.past, this.future] : [this.future, this.draft.past];
      const text = from.pop();
      if (text === undefined) return;
      this.#unsettle();
      to.push(this.text);
      this.#run.kind = "";
      this.draft.text = text;
      this.#keep();
    });
  }
}
