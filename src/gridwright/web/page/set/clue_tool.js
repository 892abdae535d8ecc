// The tool of any one rule. What a click, a drag or a key does follows from the types of the rule's parameters.

import { gestureAt } from "../board.js";
import { titled, toast } from "../dom.js";
import { cellsIn, centre, inReadingOrder } from "../geometry.js";
import { clueFields } from "./clue_fields.js";
import { clueChange, erasure, hitsAt } from "./erasing.js";
import { figureOf, joined, membersOf, placesOf, samePlace } from "./places.js";

const ADVICE = {
  Cell: "Click a cell",
  Cells: "Drag over cells",
  Line: "Drag from cell to cell",
  Edge: "Click between two cells",
  Corner: "Click where four cells meet",
  Outside: "Click just outside the grid",
};

/** @param {Parameter} parameter */
const asked = ({ name, type }) => (name.length === 1 && type === "int" ? "its number" : `“${name}”`);

/** @implements {Tool} */
export class ClueTool {
  selects = false;
  /** The clue being worked on. Until it has all that it needs it is in no file, and stands `at` null. @type {Clue | null} */
  picked = null;
  /** What is typed while no clue is picked goes to each new one. @type {Texts} */
  #preset = {};
  #another = false;
  #typedAt = 0;

  /** @param {import("./setter.js").Setter} setter @param {Rule} rule */
  constructor(setter, rule) {
    this.setter = setter;
    this.rule = rule;
    this.id = `rule:${rule.name}`;
    this.title = titled(rule.name);
    this.places = rule.parameters.filter(({ place }) => place);
    this.slot = this.places[0];
    /** The parameter that keys go to. */
    this.typed = rule.parameters.find(({ place, type }) => !place && type !== "bool");
    this.gathers = rule.gathers && Boolean(this.slot && (this.slot.many || this.slot.place === "Cells"));
    this.reachesOutside = this.places.some(({ place }) => place === "Outside");
    this.slants = rule.slants;
    this.label = this.places.find(({ labelled }) => labelled)?.example.match(/ ([^\s,]+)/)?.[1] ?? "";
    this.fields = clueFields(this);
    this.controls = this.fields.element;
  }

  get #outline() {
    return /** @type {Outline} */ (this.setter.work.outline);
  }

  get #clues() {
    return this.#outline.clues.filter((clue) => clue.rule === this.rule.name);
  }

  get texts() {
    return this.picked?.arguments ?? this.#preset;
  }

  /** What the picked clue still needs. Places come first. */
  get missing() {
    const { picked, places, rule } = this;
    return picked
      ? [...places, ...rule.parameters].find((p) => p.required && !picked.arguments[p.name]?.trim())
      : undefined;
  }

  /** Follow the file, which may have changed under the tool. */
  update() {
    // The parameters are told apart by identity, and a tool whose parameters change is built anew.
    const { name, parameters } = this.rule;
    this.rule = { ...this.rule, ...this.#outline.tools.find((rule) => rule.name === name), parameters };
    const at = this.picked?.at?.join();
    if (at) this.picked = this.#clues.find((clue) => clue.at?.join() === at) ?? null;
    if (!this.picked && this.rule.whole) this.picked = this.#clues.at(-1) ?? null;
    this.fields.update();
  }

  advice() {
    const { missing, slot, typed, picked } = this;
    if (!slot?.place) return this.rule.parameters.length ? "" : "This rule holds for the whole grid.";
    const pointing = ADVICE[slot.place];
    if (missing && !missing.place) return `Type ${asked(missing)}${missing.type === "int" ? ", or ? to hide it" : ""}.`;
    if (slot !== this.places[0]) return `${pointing} for “${slot.name}”.`;
    if (slot.labelled) return `${pointing} to give it the label.`;
    if (this.gathers && slot.place !== "Line") return `${slot.many ? pointing : "Click or drag"} to add or remove.`;
    if (picked && typed) return `Type to set ${asked(typed)}, or press Delete to remove the clue.`;
    const removing = matchMedia("(pointer: coarse)").matches ? "" : " A right-click removes.";
    return `${pointing}${typed?.required ? `, then type ${asked(typed)}` : ""}.${removing}`;
  }

  marks() {
    const { picked } = this;
    if (!picked || (picked.at && this.gathers && this.#clues.length === 1)) return [];
    return this.places.flatMap((parameter) =>
      membersOf(parameter, picked.arguments[parameter.name]).flatMap((member) =>
        parameter.place ? figureOf(parameter.place, member, this.#outline, "picked") : [],
      ),
    );
  }

  /** @param {Gesture} gesture @param {boolean} held */
  preview(gesture, held) {
    const kind = this.slot?.place;
    if (!kind || gesture.erase) return [];
    const places = placesOf(kind, gesture, this.#outline, this.slants);
    return places.flatMap((place) => figureOf(kind, place, this.#outline, held ? "held" : "hover"));
  }

  /** @param {() => unknown} step */
  #inTurn(step) {
    this.setter.work.inTurn(async () => {
      await step();
      this.setter.showTool();
    });
  }

  /** @param {Clue | null} clue */
  #pick(clue) {
    this.picked = clue;
    this.#typedAt = 0;
    this.slot = this.missing?.place ? this.missing : this.places[0];
    if (clue?.line) this.setter.editor.reveal(clue.line);
  }

  /** Give the picked clue, or a new one, these arguments; and write it once it is complete. @param {Texts} texts */
  async #put(texts, kind = "") {
    const before = this.picked;
    const clue = before ?? { rule: this.rule.name, at: null, arguments: this.#preset, line: null };
    const next = { ...clue, arguments: { ...clue.arguments, ...texts } };
    this.picked = next;
    if (!before || this.slot?.required) this.slot = this.missing?.place ? this.missing : this.places[0];
    if (this.missing?.place && clue.at) return this.#remove(clueChange(clue));
    if (this.missing) return;
    const done = await this.setter.work.apply([clueChange(clue, next.arguments)], kind);
    if (!done) this.picked = before;
    else if (!clue.at) this.picked = this.#clues.at(-1) ?? null;
    this.#another = false;
  }

  /** @param {Change} change */
  async #remove(change) {
    if (!change.arguments) this.#pick(null);
    await this.setter.work.apply([change]);
  }

  /** @param {Point} point */
  #eraseAt(point) {
    const hits = hitsAt(this.#outline, point, this.rule.name);
    const hit = hits.find(({ clue }) => clue === this.picked) ?? hits[0];
    return hit && this.#remove(erasure(hit, point));
  }

  /** @param {Gesture} gesture */
  gesture(gesture) {
    this.#inTurn(() => {
      const { slot } = this;
      const [point] = gesture.points;
      if (!slot?.place || !point) return;
      if (gesture.erase) return this.#eraseAt(point);
      const places = placesOf(slot.place, gesture, this.#outline, this.slants);
      const [place] = places;
      this.#typedAt = 0;
      if (!place) return this.#pick(null);
      if (slot.many || (this.gathers && slot === this.places[0])) return this.#gather(slot, places, point);
      if (slot !== this.places[0]) return this.#put({ [slot.name]: place });
      return slot.place === "Line" || slot.place === "Cells"
        ? this.#draw(slot, place, gesture)
        : this.#dot(slot, places);
    });
  }

  /** Add places to a clue that holds many, or take them out. @param {Parameter} slot @param {string[]} places @param {Point} point */
  #gather(slot, places, point) {
    const kind = slot.place ?? "Cell";
    const hit = hitsAt(this.#outline, point, this.rule.name)[0];
    if (kind === "Line" && cellsIn(places[0]).length < 2) return this.#pick(hit?.clue ?? null);
    if (!this.picked && !this.#another) this.picked = hit?.clue ?? this.#clues.at(-1) ?? null;
    const text = this.picked?.arguments[slot.name];
    const old = slot.many ? membersOf(slot, text) : cellsIn(text);
    const fresh = slot.many
      ? places.map((place) => (slot.labelled ? `${place} ${this.label}` : place))
      : cellsIn(places[0]);
    if (slot.labelled && !this.label) return toast("Type a label first.");
    const others = old.filter((member) => !fresh.some((place) => samePlace(kind, member, place)));
    const present = slot.labelled ? old.includes(fresh[0] ?? "") : old.length - others.length === fresh.length;
    const members = present ? others : [...others, ...fresh];
    return this.#put({ [slot.name]: slot.many ? joined(slot, members) : inReadingOrder(members).join(" ") });
  }

  /** A line or a set of cells: a new one, or more of the picked one. @param {Parameter} slot @param {string} place @param {Gesture} gesture */
  #draw(slot, place, { area: [start = ""], extend }) {
    const [cells, own] = [cellsIn(place), cellsIn(this.picked?.arguments[slot.name])];
    if (slot.place === "Cells" && own.length && (extend || (cells.length > 1 && own.includes(start)))) {
      const less = cells.every((cell) => own.includes(cell));
      const next = less ? own.filter((cell) => !cells.includes(cell)) : inReadingOrder([...own, ...cells]);
      return this.#put({ [slot.name]: next.join(" ") });
    }
    if (slot.place === "Line" && cells.length > 1 && own.at(-1) === cells[0]) {
      for (const cell of cells.slice(1)) cell === own.at(-2) ? own.pop() : own.push(cell);
      return this.#put({ [slot.name]: own.length > 1 ? own.join(" ") : "" });
    }
    const under = cells.length > 1 ? [] : hitsAt(this.#outline, centre(start), this.rule.name).map(({ clue }) => clue);
    this.#pick(under[(under.indexOf(/** @type {Clue} */ (this.picked)) + 1) % under.length] ?? null);
    return this.picked || (slot.place === "Line" && cells.length < 2) ? undefined : this.#put({ [slot.name]: place });
  }

  /** A clue on one cell, edge, corner or outside place. @param {Parameter} slot @param {string[]} places */
  async #dot(slot, places) {
    const standing = (/** @type {string} */ place) =>
      this.#clues.find((clue) => samePlace(slot.place ?? "Cell", clue.arguments[slot.name] ?? "", place)) ?? null;
    const [first = ""] = places;
    if (this.rule.parameters.some((parameter) => parameter !== slot && parameter.type !== "bool")) {
      this.#pick(standing(first));
      return this.picked ? undefined : this.#put({ [slot.name]: first });
    }
    // With nothing to type, a click is a switch.
    const removes = Boolean(standing(first));
    const position = (/** @type {Clue} */ { at }) => (at ? at[0] * 1e6 + at[1] : 0);
    const old = places.flatMap((place) => standing(place) ?? []).sort((a, b) => position(b) - position(a));
    const blank = { rule: this.rule.name, at: null, arguments: {}, line: null };
    const added = places.filter((place) => !standing(place)).map((place) => ({ ...this.#preset, [slot.name]: place }));
    this.#pick(null);
    await this.setter.work.apply(
      removes ? old.map((clue) => clueChange(clue)) : added.map((texts) => clueChange(blank, texts)),
    );
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (key === "Escape") this.#inTurn(() => this.#pick(null));
    else if (key === "Delete" || key === "Backspace") this.type("", key === "Delete");
    else if (key.length === 1 && key !== " " && this.slot && (this.typed || this.slot.labelled)) this.type(key);
    else return false;
    return true;
  }

  /** A character for the clue under the cursor, or "" to take one back. @param {string} key */
  type(key, wholly = false) {
    const point = centre(this.setter.board.cursor);
    const now = Date.now();
    this.#inTurn(async () => {
      const { typed, slot } = this;
      if (!slot?.place) return;
      const hits = hitsAt(this.#outline, point, this.rule.name);
      const [here] = placesOf(slot.place, gestureAt(point), this.#outline, this.slants);
      if (key && slot.labelled && here) return this.#labelCell(slot, key, here, point);
      const single = slot === this.places[0] && (slot.place === "Cell" || slot.place === "Outside") && !slot.many;
      const own = this.picked?.arguments[slot.name];
      const moved = single && own && !this.#standsAt(slot, own, point);
      if (moved || !this.picked) this.#pick(hits[0]?.clue ?? null);
      const typing = now - this.#typedAt < 2500;
      const before = typed && typing ? (this.texts[typed.name] ?? "") : "";
      if (!key && (wholly || !before)) return this.gathers ? this.#eraseAt(point) : this.#removePicked();
      if (!typed || (!this.picked && !(single && here))) return key && toast("Place a clue first, then type.");
      if (/int/.test(typed.type) && !/^[\d?<>=-]?$/.test(key)) return;
      const spaced = typed.many && before ? ` ${key}` : key;
      const text = key ? before + spaced : before.slice(0, -1).trim();
      this.#typedAt = now;
      if (this.picked && /int/.test(typed.type) && /[<>=-]$/.test(text)) {
        this.picked = { ...this.picked, arguments: { ...this.texts, [typed.name]: text } };
      } else await this.#put({ ...(this.picked ? {} : { [slot.name]: here ?? "" }), [typed.name]: text }, `${here}`);
    });
  }

  /** @param {Parameter} slot @param {string} place @param {Point} point */
  #standsAt(slot, place, point) {
    const clue = { rule: this.rule.name, at: null, arguments: { [slot.name]: place }, line: null };
    return hitsAt({ ...this.#outline, clues: [clue] }, point).length > 0;
  }

  /** A typed letter stands for the first of the clue's own words that starts with it. @param {Parameter} slot @param {string} key @param {string} cell @param {Point} point */
  #labelCell(slot, key, cell, point) {
    const known = this.typed ? (this.texts[this.typed.name] ?? "").split(" ") : [];
    this.label = known.find((word) => word.toLowerCase().startsWith(key.toLowerCase())) ?? key;
    const there = membersOf(slot, this.texts[slot.name]).includes(`${cell} ${this.label}`);
    return there ? undefined : this.#gather(slot, [cell], point);
  }

  #removePicked() {
    return this.picked?.at ? this.#remove(clueChange(this.picked)) : this.#pick(null);
  }

  removePicked() {
    this.#inTurn(() => this.#removePicked());
  }

  /** What is typed in a field. @param {string} name @param {string} text */
  fill(name, text) {
    this.#inTurn(() => {
      if (this.picked || this.rule.whole) return this.#put({ [name]: text });
      this.#preset = { ...this.#preset, [name]: text };
    });
  }

  /** Choose the parameter that the next gesture fills. @param {string} name */
  aimAt(name) {
    this.#inTurn(() => {
      if (this.picked) this.slot = this.places.find((parameter) => parameter.name === name);
      else if (name !== this.slot?.name) toast("Pick a clue first.");
    });
  }

  startAnother() {
    this.#inTurn(() => {
      this.#pick(null);
      this.#another = true;
    });
  }

  /** @param {string} label */
  setLabel(label) {
    this.label = label;
  }

  /** @param {boolean} slants */
  setSlant(slants) {
    this.slants = slants;
  }
}
