// The Play mode: the puzzle as a solver meets it, with broken rules, hints, a clock and the solution code.

import { ask, Latest, Refusal } from "../ask.js";
import { Board } from "../board.js";
import { copyButton } from "../dialogs/share.js";
import { button, dialog, html, icon, iconButton, refill, tick } from "../dom.js";
import { pointing, waiting } from "../set/report.js";
import { games, prefer, preference } from "../shelf.js";
import { clockText, gameOf, Progress } from "./game.js";
import { drawFindings, drawMarks } from "./marks.js";
import { Pen } from "./pen.js";
import { story } from "./story.js";

const MOST_TOLD = 4; // findings in words; all are marked on the grid

export class Player {
  board = new Board();
  progress = new Progress("");
  /** Called when there may be more or less to undo. */
  changed = () => {};
  /** @type {Sheet | null} */
  #sheet = null;
  /** Marked in red. @type {Finding[]} */
  #broken = [];
  /** Marked in amber. @type {Finding[]} */
  #hinted = [];
  /** The hints that have been told. The last stays on screen. @type {Answers["hint"][]} */
  #told = [];
  #active = false;
  #warns = preference("warn", "yes") === "yes";
  #questions = { sheet: new Latest(), check: new Latest(), fog: new Latest(), hint: new Latest() };
  #clock = html("span", { class: "clock", role: "timer" });
  #pause = html("span");
  #whilePlaying = [
    iconButton("restart", "Start again", () => this.#restart()),
    button("Hint", () => this.#hint(), { icon: "bulb" }),
    button("Check", () => this.#check(true), { icon: "tick" }),
  ];
  #pad = html("div");
  #lastHint = html("div", { class: "last-hint" });
  #messages = html("div", { class: "messages", role: "status" });
  #rules = html("section", { class: "story panel", "aria-label": "Rules", tabindex: 0 });

  /** @param {import("../work.js").Work} work */
  constructor(work) {
    this.work = work;
    const warn = tick("Show broken rules as I go", this.#warns, (on) => {
      this.#warns = on;
      prefer("warn", on ? "yes" : "no");
      this.#moved();
    });
    const [restart, ...help] = this.#whilePlaying;
    const toRules = button("Rules", () => this.#rules.scrollIntoView({ block: "nearest" }), { class: "to-rules" });
    const gap = html("span", { class: "grow" });
    const actions = html("div", { class: "actions" }, this.#clock, this.#pause, restart, gap, toRules, ...help);
    const desk = html("section", { class: "desk panel", "aria-label": "Controls" });
    desk.append(actions, this.#pad, this.#messages, this.#lastHint, warn);
    const easel = html("div", { class: "easel" }, this.board.element);
    this.element = html("main", { class: "play" }, easel, desk, this.#rules);
    this.board.describe = (cell) => this.#sheet?.givens[cell] ?? this.progress.marks[`digit:${cell}`] ?? "";
    work.on("settled", () => this.#active && this.#load());
    addEventListener("storage", () => this.#catchUp());
    setInterval(() => this.#tick(), 1000);
  }

  /** Whether the puzzle's game was left in the middle, so that showing the solution would spoil it. */
  async isUnderWay() {
    if (!games.all().some(({ solved, setAside }) => !solved && !setAside)) return false;
    try {
      return new Progress(await gameOf(this.work)).underWay;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  enter() {
    this.#active = true;
    if (this.work.settled) this.#load();
  }

  leave() {
    if (this.#active && this.#sheet) this.progress.note({ setAside: true });
    this.#active = false;
    for (const line of Object.values(this.#questions)) line.cancel();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    if (!this.canTravel(way)) return;
    this.progress.travel(way);
    this.#told = this.#told.slice(-1).map((hint) => ({ ...hint, facts: [] }));
    this.#moved();
  }

  /** @param {"undo" | "redo"} way */
  canTravel(way) {
    return !this.progress.paused && this.progress.history[way].length > 0;
  }

  /** @param {Texts} changes */
  write(changes) {
    if (!this.progress.paused && this.progress.write(changes)) this.#moved();
    else this.draw();
  }

  /** Draw the marks, with any that are still under the pointer. @param {Texts} [changes] */
  draw(changes = {}) {
    const { board, progress } = this;
    const [{ layout, smallPrint }, sheet] = [board, this.#sheet];
    const marks = sheet ? drawMarks({ ...progress.marks, ...changes }, { sheet, layout, smallPrint }) : [];
    const shown = this.#lastHint.hasChildNodes() && !this.#hinted.length ? this.#told.slice(-1) : [];
    const grounds = shown.map((hint) => ({ text: "", cells: hint.grounds, sides: [] }));
    const spotlit = drawFindings(layout, [...this.#hinted, ...shown], "spotlight");
    board.draw([
      ...marks,
      ...drawFindings(layout, grounds, "grounds"),
      ...drawFindings(layout, this.#broken, "broken"),
      ...spotlit,
    ]);
  }

  /** @param {Child[]} content */
  #say(...content) {
    // A button among the messages goes with them, and must not take the keyboard along.
    if (this.#messages.contains(document.activeElement)) this.board.element.focus({ preventScroll: true });
    this.board.spotlight([]);
    refill(this.#messages, ...content);
  }

  /** @param {Finding[]} findings @param {"grave" | "mild"} tone */
  #rows(findings, tone) {
    const rows = findings
      .slice(0, MOST_TOLD)
      .map(({ text, cells }) => html("p", { class: `remark ${tone}`, ...pointing(this.board, cells) }, text));
    const more = findings.length - rows.length;
    return [...rows, more > 0 && html("p", { class: "dim" }, `And ${more} more.`)];
  }

  /** @param {{message: string}} refusal */
  #refused = ({ message }) => this.#say(html("p", { class: "remark grave" }, message));

  #load() {
    const { work, board } = this;
    this.#say(waiting("Laying out the puzzle"));
    // Until it is known whose game this is, nothing can be written into the last one.
    this.#sheet = null;
    this.#forgetHints();
    board.show("");
    board.hand = { selects: false };
    this.draw();
    refill(this.#pad);
    refill(this.#rules);
    this.#questions.sheet.run(async (signal) => {
      const id = await gameOf(work, signal);
      const sheet = await ask("sheet", work.subject, signal);
      const { outline } = work;
      if (!outline) return;
      if (id !== this.progress.id) this.progress = new Progress(id);
      this.progress.note({ setAside: false });
      this.progress.setClock({});
      const pen = new Pen(this, sheet);
      this.#sheet = sheet;
      this.#broken = [];
      board.layOut(outline, sheet.picture);
      board.show(sheet.picture);
      pen.take(pen.mode.id);
      refill(this.#pad, pen.element);
      refill(this.#rules, ...story(outline, sheet));
      this.#say();
      this.#moved();
      if (!document.querySelector("dialog[open]")) board.element.focus({ preventScroll: true });
    }, this.#refused);
  }

  #moved() {
    const subject = { ...this.work.subject, marks: this.progress.marks };
    this.#questions.hint.cancel();
    this.#hinted = [];
    this.draw();
    this.#showClock();
    this.changed();
    if (!this.#sheet) return;
    if (this.#sheet.fog) {
      this.#questions.fog.run(async (signal) => {
        const found = await ask("fog", subject, signal);
        if (this.#sheet) Object.assign(this.#sheet, found);
        this.board.show(found.picture);
        this.draw();
      }, this.#refused);
    }
    this.#check(false);
  }

  /** @param {boolean} final whether the player asked */
  #check(final) {
    if (!this.#sheet) return;
    this.#questions.hint.cancel();
    this.#messages.setAttribute("aria-busy", "true");
    this.#questions.check.run(async (signal) => {
      const found = await ask("check", { ...this.work.subject, marks: this.progress.marks, final }, signal);
      this.#messages.removeAttribute("aria-busy");
      this.#broken = final || this.#warns ? found.broken : [];
      this.#hinted = [];
      this.draw();
      if (found.solved) return this.#solved(found, final);
      if (this.#broken.length || !final) return this.#say(...this.#rows(this.#broken, "grave"));
      const { lacking } = found;
      const why = lacking && button("Why is it not solved?", () => this.#showLacking(lacking), { class: "link" });
      this.#say(html("p", { class: "remark good" }, "Nothing is broken so far. ", why));
    }, this.#refused);
  }

  /** @param {Finding[]} lacking */
  #showLacking(lacking) {
    this.#hinted = lacking.slice(0, 1);
    this.draw();
    this.#say(...this.#rows(lacking, "mild"));
  }

  /** @param {Answers["check"]} found @param {boolean} asked */
  #solved({ code = null, unread }, asked) {
    const first = !this.progress.solved;
    this.#forgetHints();
    this.draw();
    this.progress.note({ solved: true, code });
    const time = `Solved in ${clockText(this.progress.seconds)}.`;
    this.#say(html("p", { class: "remark good" }, time, code && " The solution code is ", code && html("b", {}, code)));
    if (!first && !asked) return;
    dialog(
      "Solved",
      "small solved",
      html("div", { class: "medal" }, icon("tick")),
      html("p", {}, unread ? `${time} Only the rules that could be read were checked.` : time),
      code && html("p", { class: "dim" }, "Solution code"),
      code && html("output", { class: "solution-code" }, code),
      code && copyButton(code, "primary"),
    );
  }

  #hint() {
    if (!this.#sheet) return;
    this.#questions.check.cancel();
    this.#messages.removeAttribute("aria-busy");
    this.#say(waiting("Looking for the next step"));
    this.board.element.focus({ preventScroll: true });
    this.#questions.hint.run(async (signal) => {
      const earlier = { told: this.#told.flatMap(({ facts }) => facts), heard: this.#told.map((one) => one.heading) };
      const found = await ask("hint", { ...this.work.subject, marks: this.progress.marks, ...earlier }, signal);
      const told = html("p", { class: `remark ${found.mistake ? "grave" : "mild"}` }, found.text);
      if (found.mistake) this.#broken = [found];
      this.#hinted = found.mistake ? [] : [found];
      this.draw();
      if (!found.heading) return this.#say(told);
      // First only where to look, so that the step can still be found.
      const tell = button("Tell me the step", () => this.#tell(found), { class: "link" });
      this.#say(html("p", { class: "remark mild" }, "Look at the marked cells. ", tell));
    }, this.#refused);
  }

  /** @param {Answers["hint"]} hint */
  #tell(hint) {
    this.#told.push(hint);
    this.#hinted = [];
    this.#say();
    const hide = () => {
      refill(this.#lastHint);
      this.draw();
      this.board.element.focus({ preventScroll: true });
    };
    const text = html("p", { class: "remark mild", role: "status" }, hint.text);
    refill(this.#lastHint, text, button("Hide the hint", hide, { class: "link" }));
    this.draw();
  }

  #forgetHints() {
    this.#told = [];
    refill(this.#lastHint);
  }

  #restart() {
    if (Object.keys(this.progress.marks).length && !confirm("Rub out every mark and start the clock again?")) return;
    this.progress.restart();
    this.#forgetHints();
    this.#moved();
  }

  #togglePause() {
    this.progress.setClock({ paused: !this.progress.paused });
    this.#moved();
  }

  #showClock() {
    const { paused, seconds } = this.progress;
    const [name, words] = paused ? ["resume", "Resume"] : ["pause", "Pause"];
    refill(this.#clock, clockText(seconds));
    refill(
      this.#pause,
      iconButton(name, words, () => this.#togglePause(), { "data-key": "pause" }),
    );
    this.element.classList.toggle("paused", paused);
    this.#pad.inert = paused;
    for (const control of this.#whilePlaying) control.disabled = paused;
  }

  /** Follow the same game in another tab. */
  #catchUp() {
    if (this.#active && this.#sheet && this.progress.catchUp()) this.#moved();
  }

  #tick() {
    if (!this.#active || !this.#sheet || document.hidden) return;
    this.#catchUp();
    this.progress.tick();
    refill(this.#clock, clockText(this.progress.seconds));
  }
}
