// The Set mode: rules on the left, the grid in the middle, findings and the file on the right.

import { Latest } from "../ask.js";
import { Board } from "../board.js";
import { showCatalogue } from "../dialogs/catalogue.js";
import { showInvent } from "../dialogs/invent.js";
import { button, html, refill, segments } from "../dom.js";
import { cellsIn } from "../geometry.js";
import { prefer, preference } from "../shelf.js";
import { ClueTool } from "./clue_tool.js";
import { decorationsTool } from "./decorating.js";
import { Editor } from "./editor.js";
import { Findings } from "./findings.js";
import { fogTool } from "./fog_tool.js";
import { eraserTool, givensTool, holesTool, markTool, regionsTool } from "./grid_tools.js";
import { details, headline, remarkRow, viewsOf, waiting } from "./report.js";
import { ruleList, ruleText } from "./rule_list.js";
import { TASKS } from "./tasks.js";
import { unreadList } from "./unread.js";

/** @type {Record<string, (setter: Setter) => Tool>} */
const GRID_TOOLS = {
  givens: givensTool,
  regions: regionsTool,
  holes: holesTool,
  fog: fogTool,
  decorations: decorationsTool,
  eraser: eraserTool,
};

/** What a tool is built from. When it changes, the tool is built again. @param {Rule | undefined} rule */
const build = (rule) => JSON.stringify([rule?.parameters, rule?.gathers, rule?.whole]);

/** The tool that a setter is likely to want first. @param {Outline} outline @param {string} otherwise */
function firstTool({ tools, regions }, otherwise) {
  const drawn = tools.filter(({ parameters }) => parameters.some(({ place }) => place));
  const rule = drawn.find(({ whole }) => !whole) ?? drawn[0];
  return regions.length === 1 ? "regions" : rule ? `rule:${rule.name}` : otherwise;
}

export class Setter {
  board = new Board();
  /** Called when there are other findings. */
  changed = () => {};
  #rules = html("aside", { class: "rules panel", "aria-label": "Rules and tools" });
  #verdict = html("div", { class: "verdict", role: "status" });
  #views = html("div", { class: "views" });
  #about = html("p", { class: "about" });
  #advice = html("p", { class: "advice" });
  #controls = html("div");
  #tabs = html("div", { class: "tabs" });
  #details = html("div", { class: "details" });
  #fileName = html("span", { class: "grow" });
  #remarks = html("div", { class: "remarks", role: "alert" });
  #view = preference("view", "found");
  #task = { name: "", picture: "", questions: new Latest() };
  #active = false;
  #justOpened = true;
  /** @type {Picture | null} */
  #laidOut = null;

  /** @param {import("../work.js").Work} work @param {import("../keeper.js").Keeper} keeper */
  constructor(work, keeper) {
    this.work = work;
    this.findings = new Findings(work, () => this.#showFindings());
    this.editor = new Editor(work, (line) => this.board.spotlight(cellsIn(line.toLowerCase())));
    /** @type {Tool} */
    this.tool = givensTool(this);
    this.board.describe = (cell) => this.#describe(cell);
    const toolBar = html(
      "section",
      { class: "tool-bar panel", "aria-label": "Tool" },
      this.#about,
      this.#advice,
      this.#controls,
    );
    const saveAs = button("Save as…", () => keeper.saveAs(), { class: "link" });
    this.element = html(
      "main",
      { class: "set" },
      this.#rules,
      html(
        "div",
        { class: "stage" },
        html("div", { class: "status" }, this.#verdict, this.#views),
        html("div", { class: "easel" }, this.board.element),
        toolBar,
      ),
      html(
        "div",
        { class: "side" },
        html("section", { class: "findings panel", "aria-label": "Findings" }, this.#tabs, this.#details),
        html(
          "section",
          { class: "file panel", "aria-label": "File" },
          html("header", {}, this.#fileName, saveAs),
          this.editor.element,
          this.#remarks,
        ),
      ),
    );
    work.on("opened", () => this.#opened());
    work.on("editing", () => this.#editing());
    work.on("outline", () => this.#outlined());
    work.on("settled", () => this.#active && this.#ask());
    work.on("text", () => {
      const state = !work.file || work.missing ? "kept in this browser" : work.unsaved ? "edited" : "saved";
      refill(
        this.#fileName,
        html("b", {}, work.draft.file ?? "Not saved yet"),
        html("span", { class: "dim" }, ` · ${state}`),
      );
    });
  }

  enter() {
    this.#active = true;
    this.openTask("");
    if (this.work.settled) this.#ask();
  }

  leave() {
    this.#active = false;
    this.#editing();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.work.travel(way);
  }

  /** @param {"undo" | "redo"} way */
  canTravel(way) {
    return (way === "undo" ? this.work.draft.past : this.work.future).length > 0;
  }

  /** A given would add a layer of digits to a puzzle whose rules have none. */
  get takesGivens() {
    return this.findings.picture?.takesGivens ?? true;
  }

  addRule() {
    showCatalogue(this);
  }

  inventRule() {
    showInvent(this);
  }

  /**
   * List a rule, after any other changes, and take its tool. It gets a clue for each unread mark of a `group`.
   * @param {string} name @param {Change[]} first @param {MarkGroup} [group]
   */
  useRule(name, first = [], group) {
    const use = group ? { do: "give-rule", group: group.number, look: group.look } : { do: "add-rule" };
    return this.work.inTurn(async () => {
      if (await this.work.apply([...first, { ...use, rule: name }])) this.takeTool(`rule:${name}`);
    });
  }

  /** @param {string} id */
  takeTool(id) {
    const name = id.slice(id.indexOf(":") + 1);
    const rule = id.startsWith("rule:") && this.work.outline?.tools.find((found) => found.name === name);
    const marked = id.startsWith("mark:") && this.work.outline?.marks.some((mark) => mark.name === name);
    this.tool = rule ? new ClueTool(this, rule) : marked ? markTool(this, name) : (GRID_TOOLS[id] ?? givensTool)(this);
    this.board.hand = this.tool;
    refill(this.#controls, this.tool.controls);
    refill(this.#rules, ...ruleList(this));
    this.showTool();
  }

  showTool() {
    const { tool } = this;
    tool.update?.();
    const own = tool instanceof ClueTool && this.work.outline?.clues.filter(({ rule }) => rule === tool.rule.name);
    const worked = tool instanceof ClueTool ? this.findings.picture?.worked[tool.rule.name] : undefined;
    const text = own && tool instanceof ClueTool ? ruleText(tool.rule, tool.picked ? [tool.picked] : own, worked) : "";
    refill(this.#about, html("b", {}, tool.title), text);
    refill(this.#advice, tool.advice());
    this.board.draw(tool.marks());
  }

  /** Show a task's answer in place of the verdict's details, or with "" go back to those. @param {string} name */
  openTask(name) {
    const state = this.#task;
    state.questions.cancel();
    Object.assign(state, { name, picture: "" });
    /** @type {[string, string][]} */
    const tabs = Object.entries(TASKS).map(([id, { words }]) => [id, words]);
    refill(
      this.#tabs,
      segments("Findings", [["", "Verdict"], ...tabs], name, (id) => this.openTask(id)),
    );
    this.#showFindings();
    if (this.work.settled) this.#runTask();
  }

  #runTask() {
    const state = this.#task;
    const task = TASKS[state.name];
    if (!task) return;
    const show = (/** @type {Child[]} */ ...content) => refill(this.#details, ...content);
    const draw = (picture = "") => {
      state.picture = picture;
      this.#showPicture();
    };
    const subject = { ...this.work.subject, patience: this.findings.patience };
    state.questions.run(
      (signal) => task.run(this, { subject, signal, show, draw }),
      (refusal) => show(remarkRow(this, refusal, "grave")),
    );
  }

  #opened() {
    this.#justOpened = true;
    this.findings.picture = null;
    this.takeTool("givens");
    this.openTask("");
  }

  #editing() {
    this.#task.questions.cancel();
    this.#task.picture = "";
    if (this.#task.name) refill(this.#details, waiting("Waiting for the edit"));
    this.board.spotlight([]);
    this.findings.forget();
  }

  #outlined() {
    const { tool } = this;
    const rules = this.work.outline?.tools ?? [];
    if (this.#justOpened && this.work.outline) {
      this.#justOpened = false;
      this.takeTool(firstTool(this.work.outline, "givens"));
    } else if (
      tool instanceof ClueTool &&
      build(tool.rule) !== build(rules.find(({ name }) => name === tool.rule.name))
    ) {
      this.takeTool(tool.id);
    } else {
      refill(this.#rules, ...ruleList(this));
      this.showTool();
    }
  }

  #ask() {
    this.findings.refresh();
    this.#runTask();
  }

  #showFindings() {
    const { findings, work } = this;
    const { picture, mistake } = findings;
    const [state, heading, more] = headline(findings);
    this.#verdict.dataset.state = state;
    refill(this.#verdict, html("b", {}, heading), html("span", {}, more));
    if (picture !== this.#laidOut && picture && work.outline) {
      this.#laidOut = picture;
      this.board.layOut(work.outline, picture.picture);
      if (this.tool.id === "givens" && !this.takesGivens) this.takeTool(firstTool(work.outline, "regions"));
      else refill(this.#rules, ...ruleList(this));
      this.showTool();
    }
    if (!this.#task.name) refill(this.#details, ...(mistake ? [] : unreadList(this)), ...details(this));
    if (state !== "pending") {
      const notices = mistake ? [] : (picture?.notices ?? []);
      this.editor.remark(mistake, notices);
      refill(
        this.#remarks,
        mistake && remarkRow(this, mistake, "grave"),
        ...notices.map((notice) => remarkRow(this, notice, "mild")),
      );
      this.board.element.classList.toggle("stale", Boolean(mistake));
    }
    this.#showPicture();
    this.changed();
  }

  #showPicture() {
    const views = viewsOf(this.findings);
    const view = views.find(([id]) => id === this.#view) ?? views.at(1);
    /** @param {string} id */
    const choose = (id) => {
      this.#view = id;
      prefer("view", id === "puzzle" ? id : "found");
      this.#task.picture ? this.openTask("") : this.#showPicture();
    };
    const switcher = segments(
      "Show",
      views.map(([id, words]) => [id, words]),
      this.#task.picture ? "" : (view?.[0] ?? ""),
      choose,
    );
    if (this.findings.verdict || this.findings.mistake) refill(this.#views, views.length > 1 && switcher);
    this.board.show(this.#task.picture || (view?.[2] ?? this.findings.picture?.picture ?? ""));
  }

  /** @param {string} cell */
  #describe(cell) {
    const { givens = {}, clues = [] } = this.work.outline ?? {};
    const here = clues.filter((clue) => cellsIn(Object.values(clue.arguments).join(" ")).includes(cell));
    return [/** @type {Texts} */ (givens)[cell], ...here.map(({ rule }) => rule)].filter(Boolean).join(", ");
  }
}
