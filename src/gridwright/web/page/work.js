// The puzzle being worked on. Its text is the only truth; everything else is asked of the server.

import { toast } from "./dom.js";
import { ask, Refusal, wordsOf } from "./server.js";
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
  kept = true;
  /** @type {string | null} */
  #outlined = null;
  #queue = Promise.resolve();
  #waiting = 0;
  #unsettled = false;
  #run = { kind: "", when: 0 };
  #typing = 0;

  get text() {
    return this.draft.text;
  }

  /** What every question about the puzzle starts with. */
  get subject() {
    return { text: this.text, file: this.draft.file };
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
    this.#tell("opened");
    this.keep();
    this.reread();
  }

  /** Put the draft on the browser's shelf. */
  keep() {
    const { draft } = this;
    let room = KEPT_CHARACTERS;
    const cut = draft.past.findLastIndex((text) => {
      room -= text.length;
      return room < 0;
    });
    draft.when = Date.now();
    this.kept = drafts.put({ ...draft, past: draft.past.slice(cut + 1) });
    this.#tell("text");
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
    this.keep();
  }

  /** Run a step after all earlier ones, so that it sees the outline that they leave. @param {() => unknown} step */
  inTurn(step) {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      try {
        await this.#catchUp();
        await step();
        await this.#catchUp();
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

  async #catchUp() {
    while (this.#outlined !== this.text) {
      const { subject } = this;
      const answer = await ask("edit", subject);
      if (subject.text === this.text) this.#take(answer);
    }
  }

  /** @param {Answers["edit"]} answer */
  #take(answer) {
    this.#outlined = answer.text;
    this.mistake = answer.mistake ?? null;
    this.outline = answer.outline ?? this.outline;
    if (this.outline && this.outline.title !== this.draft.title) {
      this.draft.title = this.outline.title;
      this.keep();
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
      this.keep();
    });
  }
}
