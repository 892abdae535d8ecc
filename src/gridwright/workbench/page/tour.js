// Leads a newcomer, in three steps, from a rule of their own to a puzzle with one solution.

import { ask, Latest } from "./ask.js";
import { showShare } from "./dialogs/share.js";
import { button, html, iconButton, refill } from "./dom.js";
import { waiting } from "./set/report.js";

const TEXT = "title: My first puzzle\nsize: 6x6\nrules:\n  - sudoku\n";

export class Tour {
  element = html("section", { class: "tour", "aria-label": "Three steps", "aria-live": "polite" });
  #finishing = new Latest();
  /** What became of the last try to finish. @type {Child} */
  #outcome = null;
  #shown = "";

  /** @param {import("./keeper.js").Keeper} keeper @param {import("./set/setter.js").Setter} setter @param {() => void} play */
  constructor(keeper, setter, play) {
    this.keeper = keeper;
    this.setter = setter;
    this.play = play;
    keeper.work.on("editing", () => {
      this.#finishing.cancel();
      this.#outcome = null;
    });
  }

  begin() {
    const { keeper } = this;
    keeper.start(TEXT);
    // The tour belongs to this tab and this draft, and outlasts a reload.
    history.replaceState({ ...history.state, tour: keeper.work.draft.id }, "");
    this.show();
    this.setter.inventRule();
  }

  #end() {
    history.replaceState({ ...history.state, tour: null }, "");
    this.show();
  }

  /** The step's heading, its advice and its buttons. @returns {[string, string, ...Child[]]} */
  #step() {
    const { keeper, setter } = this;
    const { tools = [], clues = [] } = keeper.work.outline ?? {};
    const own = tools.find((rule) => !rule.family && rule.listed);
    const primary = { class: "primary" };
    if (!own) {
      const advice = "Say in a line or two what your clue means.";
      return ["1 of 3: State a rule", advice, button("Write my rule", () => setter.inventRule(), primary)];
    }
    if (setter.findings.status === "unique") {
      const share = button("Share it", () => showShare(keeper.work, keeper));
      return ["Done", "Your puzzle has exactly one solution.", button("Play it", this.play, primary), share];
    }
    if (!own.whole && !clues.some(({ rule }) => rule === own.name)) {
      return ["2 of 3: Draw it", "Put a clue of your rule on the grid. The small digits show what is still possible."];
    }
    const heading = "3 of 3: Make it unique";
    if (setter.findings.status === "none") return [heading, "Now there is no solution. Undo, or remove a marked clue."];
    const advice = "Draw more clues yourself, or have the rest added.";
    return [heading, advice, button("Add the rest", () => this.#finish(), primary)];
  }

  #finish() {
    const { work } = this.keeper;
    const tell = (/** @type {Child} */ outcome) => {
      this.#outcome = outcome;
      this.#shown = "";
      this.show();
    };
    const fail = (words = "") => tell(html("p", { class: "problem" }, words));
    tell(waiting("Adding clues"));
    this.#finishing.run(
      async (signal) => {
        const { kinds: place } = await ask("kinds", work.subject, signal);
        const found = await ask("finish", { ...work.subject, place, seed: Math.floor(Math.random() * 1e6) }, signal);
        "text" in found ? work.replace(found.text) : fail(found.reason);
      },
      ({ message }) => fail(message),
    );
  }

  show() {
    const isOn = history.state?.tour === this.keeper.work.draft.id && !this.setter.element.hidden;
    const [heading, advice, ...buttons] = isOn ? this.#step() : [];
    // Only news is put up: a button that is replaced under the pointer loses its click.
    const shown = JSON.stringify([heading, advice, Boolean(this.#outcome)]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (!isOn) return refill(this.element);
    const close = iconButton("cross", "End the three steps", () => this.#end());
    refill(this.element, html("b", {}, heading), this.#outcome || html("p", {}, advice), ...buttons, close);
  }
}
