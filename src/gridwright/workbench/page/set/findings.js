// What is asked after every edit, with no button: the picture, the verdict, and then the candidates or the clash.

import { ask, Latest, Refusal } from "../ask.js";

const NEARLY_DONE = 30; // open cells

export class Findings {
  /** The last that could be drawn. @type {Picture | null} */
  picture = null;
  /** All below is about the present text, or else null. @type {Verdict | null} */
  verdict = null;
  /** @type {Answers["candidates"] | null} */
  candidates = null;
  /** @type {Answers["clash"] | null} */
  clash = null;
  /** Givens of which any one would leave one solution. @type {Fact[]} */
  settling = [];
  /** @type {Remark | null} */
  mistake = null;
  /** Why the candidates or the clash are missing. */
  trouble = "";
  /** How many times the usual time each question gets. */
  patience = 1;
  #questions = new Latest();
  #wantsClash = false;
  #drawing = Promise.resolve();

  /** @param {import("../work.js").Work} work @param {() => void} changed */
  constructor(work, changed) {
    this.work = work;
    this.changed = changed;
  }

  /** The verdict on what was read, even where an import left something unread. */
  get status() {
    return this.verdict && (this.verdict.partial ?? this.verdict.status);
  }

  /** The kinds of clue of which more are needed, unless the setter has asked for the clash instead. */
  get lacking() {
    return this.#wantsClash ? [] : (this.verdict?.lacking ?? []);
  }

  forget() {
    this.#questions.cancel();
    this.verdict = this.candidates = this.clash = this.mistake = null;
    this.trouble = "";
    this.settling = [];
    this.changed();
  }

  refresh(patience = 1, wantsClash = false) {
    this.forget();
    this.#wantsClash = wantsClash;
    this.patience = patience;
    this.mistake = this.work.mistake;
    if (this.mistake) return this.changed();
    this.#questions.run(
      (signal) => this.#ask({ ...this.work.subject, patience }, signal),
      (refusal) => {
        if (this.verdict) this.trouble = refusal.message;
        else this.mistake = refusal;
        this.changed();
      },
    );
  }

  /** @param {object} subject @param {AbortSignal} signal */
  async #ask(subject, signal) {
    await this.#draw(subject, signal);
    this.verdict = await ask("verdict", subject, signal);
    this.changed();
    if (this.status === "multiple") this.candidates = await ask("candidates", subject, signal);
    if (this.status === "none" && !this.lacking.length) this.clash = await ask("clash", subject, signal);
    this.changed();
    if (this.picture?.digits.length && (this.candidates?.open ?? NEARLY_DONE) < NEARLY_DONE && !this.verdict.unread) {
      const { settling = [] } = await ask("audit", subject, signal);
      this.settling = settling.filter((fact) => fact.layer === "digits" && /^\d+$/.test(fact.is ?? ""));
      this.changed();
    }
  }

  /** A picture that is under way may take a moment more, or quick edits on a large grid would show nothing. @param {object} subject @param {AbortSignal} signal */
  async #draw(subject, signal) {
    await this.#drawing;
    signal.throwIfAborted();
    const { draft } = this.work;
    const patient = new AbortController();
    signal.addEventListener("abort", () => setTimeout(() => patient.abort(), 1000));
    const drawing = ask("picture", subject, patient.signal).then((picture) => {
      if (draft === this.work.draft) this.picture = picture;
      this.changed();
    });
    this.#drawing = drawing.catch((error) => {
      if (!(error instanceof Refusal || patient.signal.aborted)) reportError(error);
    });
    await drawing;
    signal.throwIfAborted();
  }
}
