// The Play mode: the puzzle as a solver meets it, with broken rules, hints, a clock and the solution code.

import { Board } from "../board.js";
import { copyButton } from "../dialogs/share.js";
import { button, dialog, html, icon, iconButton, refill, tick, titled } from "../dom.js";
import { area } from "../figures.js";
import { cellsIn } from "../geometry.js";
import { ask, Latest } from "../server.js";
import { pointing, waiting } from "../set/report.js";
import { prefer, preference } from "../shelf.js";
import { clockText, Progress } from "./game.js";
import { drawMarks } from "./marks.js";
import { Pen } from "./pen.js";

const MOST_BROKEN = 4; // in words; all are marked on the grid

export class Player {
  board = new Board();
  progress = new Progress("");
  /** Called when there may be more or less to undo. */
  changed = () => {};
  /** @type {Sheet | null} */
  #sheet = null;
  /** @type {Broken[]} */
  #broken = [];
  /** @type {string[]} */
  #hinted = [];
  #active = false;
  #warns = preference("warn", "yes") === "yes";
  #questions = { sheet: new Latest(), check: new Latest(), fog: new Latest(), hint: new Latest() };
  #clock = html("span", { class: "clock", role: "timer" });
  #pause = html("span");
  #pad = html("div");
  #messages = html("div", { class: "messages", role: "status" });
  #rules = html("section", { class: "story panel", "aria-label": "Rules" });

  /** @param {import("../work.js").Work} work */
  constructor(work) {
    this.work = work;
    const warn = tick("Show broken rules as I go", this.#warns, (on) => {
      this.#warns = on;
      prefer("warn", on ? "yes" : "no");
      this.#moved();
    });
    const actions = html(
      "div",
      { class: "actions" },
      this.#clock,
      this.#pause,
      iconButton("restart", "Start again", () => this.#restart()),
      html("span", { class: "grow" }),
      button("Hint", () => this.#hint(), { icon: "bulb" }),
      button("Check", () => this.#check(true), { icon: "tick" }),
    );
    const desk = html(
      "section",
      { class: "desk panel", "aria-label": "Controls" },
      actions,
      this.#pad,
      warn,
      this.#messages,
    );
    this.element = html(
      "main",
      { class: "play" },
      html("div", { class: "easel" }, this.board.element),
      html("div", { class: "side" }, desk, this.#rules),
    );
    this.board.describe = (cell) => this.progress.marks[`digit:${cell}`] ?? this.#sheet?.givens[cell] ?? "";
    work.on("settled", () => this.#active && this.#load());
    setInterval(() => this.#tick(), 1000);
  }

  enter() {
    this.#active = true;
    if (this.work.settled) this.#load();
  }

  leave() {
    this.#active = false;
    for (const line of Object.values(this.#questions)) line.cancel();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.progress.travel(way);
    this.#moved();
  }

  /** @param {"undo" | "redo"} way */
  canTravel(way) {
    return this.progress.history[way].length > 0;
  }

  /** @param {Texts} changes */
  write(changes) {
    if (!this.progress.paused && this.progress.write(changes)) this.#moved();
    else this.draw();
  }

  /** Draw the marks, with any that are still under the pointer. @param {Texts} [changes] */
  draw(changes = {}) {
    const marks = this.#sheet ? drawMarks({ ...this.progress.marks, ...changes }, this.#sheet) : [];
    const broken = this.#broken.flatMap(({ cells }) => cellsIn(cells));
    this.board.draw([...marks, area(broken, "broken"), area(this.#hinted, "spotlight")]);
  }

  /** @param {Child[]} content */
  #say(...content) {
    refill(this.#messages, ...content);
  }

  /** @param {{message: string}} refusal */
  #refused = ({ message }) => this.#say(html("p", { class: "remark grave" }, message));

  #load() {
    const { work, board } = this;
    const fresh = new Progress(work.text);
    if (fresh.game.id !== this.progress.game.id) {
      this.progress = fresh;
      this.#sheet = null;
      board.show("");
      board.draw([]);
      board.hand = { selects: false };
      refill(this.#pad);
      refill(this.#rules);
    }
    this.#say(waiting("Laying out the puzzle"));
    this.#questions.sheet.run(async (signal) => {
      const sheet = await ask("sheet", work.subject, signal);
      const { outline } = work;
      if (!outline) return;
      const pen = new Pen(this, sheet);
      this.#sheet = sheet;
      board.layOut(outline, sheet.picture);
      board.show(sheet.picture);
      pen.take(pen.mode.id);
      refill(this.#pad, pen.element);
      refill(
        this.#rules,
        html("h2", {}, outline.title || "Rules"),
        outline.author && html("p", { class: "dim" }, `by ${outline.author}`),
        ...sheet.rules.map((words) => html("p", {}, words)),
        sheet.code && html("p", {}, html("b", {}, "Solution code: "), sheet.code),
        outline.notes && html("p", { class: "dim notes" }, outline.notes),
      );
      this.#setPaused(false);
      this.#moved();
      if (!document.querySelector("dialog[open]")) board.element.focus({ preventScroll: true });
    }, this.#refused);
  }

  #moved() {
    const subject = { ...this.work.subject, marks: this.progress.marks };
    this.#questions.hint.cancel();
    this.#hinted = [];
    this.draw();
    this.changed();
    if (!this.#sheet) return;
    if (this.#sheet.fog) {
      this.#questions.fog.run(async (signal) => {
        const found = await ask("fog", subject, signal);
        if (this.#sheet) this.#sheet.givens = found.givens;
        this.board.show(found.picture);
        this.draw();
      }, this.#refused);
    }
    this.#check(false);
  }

  /** @param {boolean} final whether the player asked */
  #check(final) {
    const { progress } = this;
    this.#messages.setAttribute("aria-busy", "true");
    this.#questions.check.run(async (signal) => {
      const found = await ask("check", { ...this.work.subject, marks: progress.marks, final }, signal);
      this.#messages.removeAttribute("aria-busy");
      this.#broken = final || this.#warns ? found.broken : [];
      this.draw();
      if (found.solved) return this.#solved(found, final);
      const rows = this.#broken
        .slice(0, MOST_BROKEN)
        .map(({ rule, words, cells }) =>
          html(
            "p",
            { class: "remark grave", ...pointing(this.board, cells) },
            html("b", {}, `${titled(rule)} is broken. `),
            `The rule: ${words.replace(/\.?$/, ".")}`,
          ),
        );
      const more = this.#broken.length - rows.length;
      const heading =
        final &&
        (found.unfinished
          ? "Not solved yet. If nothing more were added, these would be broken:"
          : !rows.length && "Nothing is broken so far.");
      if (rows.length || final || !this.#hinted.length) {
        this.#say(
          heading && html("p", {}, heading),
          ...rows,
          more > 0 && html("p", { class: "dim" }, `And ${more} more.`),
        );
      }
    }, this.#refused);
  }

  /** @param {Answers["check"]} found @param {boolean} asked */
  #solved({ code = null, unread }, asked) {
    const { game } = this.progress;
    const first = !game.solved;
    this.progress.note({ solved: true, code });
    const time = `Solved in ${clockText(game.seconds)}.`;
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
    this.#questions.hint.run(async (signal) => {
      const { text, cells, mistake } = await ask("hint", { ...this.work.subject, marks: this.progress.marks }, signal);
      const told = html("p", { class: `remark ${mistake ? "grave" : "mild"}` }, text);
      this.#hinted = cellsIn(cells);
      this.draw();
      if (mistake || !cells) return this.#say(told);
      // First only where to look, so that the step can still be found.
      this.#say(
        html("p", { class: "remark mild" }, "Look at the marked cells."),
        button("Tell me the step", () => this.#say(told)),
      );
    }, this.#refused);
  }

  #restart() {
    if (Object.keys(this.progress.marks).length && !confirm("Rub out every mark and start the clock again?")) return;
    this.progress.restart();
    this.#setPaused(false);
    this.#moved();
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.progress.paused = paused;
    this.board.element.classList.toggle("paused", paused);
    const toggle = () => this.#setPaused(!paused);
    refill(
      this.#pause,
      iconButton(paused ? "resume" : "pause", paused ? "Resume" : "Pause", toggle, { "data-key": "pause" }),
    );
    refill(this.#clock, clockText(this.progress.game.seconds));
  }

  #tick() {
    const { game, paused } = this.progress;
    if (!this.#active || !this.#sheet || paused || game.solved || document.hidden) return;
    this.progress.note({ seconds: game.seconds + 1 });
    refill(this.#clock, clockText(game.seconds));
  }
}
