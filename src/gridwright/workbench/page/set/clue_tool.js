// The tool of any one rule. What a click, a drag or a key does follows from the types of the rule's parameters.

import { ask } from "../ask.js";
import { titled, toast } from "../dom.js";
import { cellsIn, inReadingOrder } from "../geometry.js";
import { clueFields } from "./clue_fields.js";
import { clueChange, erasure, groundOf, hitsAt } from "./erasing.js";
import { figureOf, joined, membersOf, nearness, placesOf, samePlace } from "./places.js";
import { redrawn } from "./redrawing.js";
import { ALPHABET, isNumeric, shortened, Typing } from "./typing.js";

const ADVICE = {
  Cell: "Click a cell",
  Cells: "Drag over cells",
  Line: "Drag from cell to cell",
  Edge: "Click between two cells",
  Corner: "Click where cells meet at a corner",
  Vertex: "Click a corner",
  Point: "Click a cell, a side or a corner",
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
  #typing = new Typing();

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
    this.reachesOutside = this.places.some(({ place }) => place === "Outside" || place === "Vertex");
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

  /** The number of the item under `rules` that is being worked on, or -1. */
  get entry() {
    return this.picked?.at?.[0] ?? this.#outline.entries.findLastIndex(({ rule }) => rule === this.rule.name);
  }

  get ground() {
    return groundOf(this.#outline, this.entry);
  }

  /** The middle of the cursor's cell. */
  get #atCursor() {
    const { layout, cursor } = this.setter.board;
    return layout.at(cursor);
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
    if (this.picked?.at) this.picked = this.#again(this.picked);
    if (!this.picked && this.rule.whole) this.picked = this.#clues.at(-1) ?? null;
    this.fields.update();
  }

  /** The clue in the present file that stands where this one did. Its position in the file may be another's by now. @param {Clue} clue */
  #again({ at, arguments: texts }) {
    const there = this.#clues.filter((clue) => this.places.every(({ name }) => clue.arguments[name] === texts[name]));
    const same = there.filter((clue) => JSON.stringify(clue.arguments) === JSON.stringify(texts));
    const alike = same.length ? same : there;
    return alike.find((clue) => clue.at?.join() === at?.join()) ?? alike[0] ?? null;
  }

  /** The clue that this tool has just written. @param {Clue["at"]} at */
  #written(at) {
    return (at ? this.#clues.find((clue) => clue.at?.join() === at.join()) : this.#clues.at(-1)) ?? null;
  }

  /** What the keys on the screen say. */
  get keys() {
    const { typed, places } = this;
    if (places.some(({ labelled }) => labelled)) return this.#labels;
    if (!typed || !places.length) return [];
    return isNumeric(typed) ? [..."1234567890?"] : typed.choices;
  }

  get #labels() {
    const words = this.typed?.many ? (this.texts[this.typed.name] ?? "").split(" ").filter(Boolean) : [];
    return words.length ? words : ALPHABET;
  }

  advice() {
    const { missing, slot, typed, picked } = this;
    if (!slot?.place) return this.rule.parameters.length ? "" : "This rule holds for the whole grid.";
    const pointing = ADVICE[slot.place];
    const wanted =
      missing ?? (typed && picked?.arguments[typed.name] === "?" && !this.#typing.begun ? typed : undefined);
    if (wanted && !wanted.place) return `Type ${asked(wanted)}${wanted.type === "int" ? ", or ? to hide it" : ""}.`;
    if (slot !== this.places[0]) return `${pointing} for “${slot.name}”.`;
    if (slot.labelled) return `${pointing} to give it the label.`;
    if (this.gathers && slot.place !== "Line") return `${slot.many ? pointing : "Click or drag"} to add or remove.`;
    const byTouch = matchMedia("(pointer: coarse)").matches;
    if (picked && typed) return `Type to set ${asked(typed)}.${byTouch ? "" : " Delete removes the clue."}`;
    const removing = byTouch ? "" : " A right-click removes.";
    return `${pointing}${typed?.required ? `, then type ${asked(typed)}` : ""}.${removing}`;
  }

  marks() {
    const { picked } = this;
    if (!picked || (picked.at && this.gathers && this.#clues.length === 1)) return [];
    return this.places.flatMap((parameter) =>
      membersOf(parameter, picked.arguments[parameter.name]).flatMap((member) =>
        parameter.place ? figureOf(parameter.place, member, this.ground, "picked") : [],
      ),
    );
  }

  /** @param {Gesture} gesture @param {boolean} held */
  preview(gesture, held) {
    const kind = this.slot?.place;
    if (!kind || gesture.erase) return [];
    const places = placesOf(kind, gesture, this.ground, this.slants);
    return places.flatMap((place) => figureOf(kind, place, this.ground, held ? "held" : "hover"));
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
    this.#typing.restart();
    this.slot = this.missing?.place ? this.missing : this.places[0];
    if (clue?.line) this.setter.editor.reveal(clue.line);
  }

  /** Give the picked clue, or a new one, these arguments; and write it once it is complete. @param {Texts} texts @returns {Promise<void>} */
  async #put(texts, kind = "") {
    const before = this.picked;
    const clue = before ?? { rule: this.rule.name, at: null, arguments: this.#preset, line: null };
    const next = { ...clue, arguments: { ...clue.arguments, ...texts } };
    this.picked = next;
    if (!before || this.slot?.required) this.slot = this.missing?.place ? this.missing : this.places[0];
    if (this.missing?.place && clue.at) return this.#remove(clueChange(clue));
    // A clue that has been drawn is kept, with its number hidden. A click on a cell only points at it.
    const { missing } = this;
    if (missing && !missing.place && isNumeric(missing) && !this.#onOneCell)
      return this.#put({ [missing.name]: "?" }, kind);
    if (missing) return this.#withdraw(next);
    const done = await this.setter.work.apply([clueChange(clue, next.arguments)], kind);
    this.picked = done ? this.#written(clue.at) : before;
    this.#another = false;
  }

  get #onOneCell() {
    return this.places.length === 1 && this.places[0]?.place === "Cell";
  }

  /** Take a clue that has lost its number or word out of the file, but stay on its place. @param {Clue} clue */
  async #withdraw(clue) {
    if (!clue.at || !this.places.length) return;
    if (await this.setter.work.apply([clueChange(clue)])) this.picked = { ...clue, at: null, line: null };
  }

  /** @param {Change} change */
  async #remove(change) {
    const at = this.picked?.at;
    const ofPicked = at && at.join() === String(change.at);
    if (ofPicked && !change.arguments) this.#pick(null);
    const done = await this.setter.work.apply([change]);
    if (done && ofPicked && change.arguments) this.picked = this.#written(at);
  }

  /** @param {Point} point */
  #eraseAt(point) {
    const hits = hitsAt(this.#outline, point, this.rule.name);
    const hit = hits.find(({ clue }) => clue === this.picked) ?? hits[0];
    return hit && this.#remove(erasure(hit));
  }

  /** @param {Gesture} gesture */
  gesture(gesture) {
    this.#inTurn(() => {
      const { slot } = this;
      const [point] = gesture.points;
      if (!slot?.place || !point) return;
      if (gesture.erase) return this.#eraseAt(point);
      const places = placesOf(slot.place, gesture, this.ground, this.slants);
      const [place] = places;
      this.#typing.restart();
      if (!place) return this.#pick(null);
      if (slot.many || (this.gathers && slot === this.places[0])) return this.#gather(slot, places, gesture.points);
      if (slot !== this.places[0]) return this.#put({ [slot.name]: place });
      return slot.place === "Line" || slot.place === "Cells"
        ? this.#draw(slot, place, gesture)
        : this.#dot(slot, places);
    });
  }

  /** Add places to a clue that holds many, or take them out. @param {Parameter} slot @param {string[]} places @param {Point[]} points */
  #gather(slot, places, points) {
    const kind = slot.place ?? "Cell";
    // A stroke belongs to the clue that it starts on or, failing that, ends on.
    const ends = [...points.slice(0, 1), ...(kind === "Line" ? points.slice(-1) : [])];
    const hits = ends.map((point) => hitsAt(this.#outline, point, this.rule.name)).find((found) => found.length) ?? [];
    const hit = hits.find(({ clue }) => clue === this.picked) ?? hits[0];
    if (kind === "Line" && cellsIn(places[0]).length < 2) return this.#pick(hit?.clue ?? null);
    if (!this.#another) this.picked = hit?.clue ?? this.picked ?? this.#clues.at(-1) ?? null;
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
  #draw(slot, place, gesture) {
    const [cells, [start = ""]] = [cellsIn(place), gesture.area];
    const again = redrawn(slot, this.#clues, this.picked, cells, gesture);
    if (again) {
      if (again.clue !== this.picked) this.#pick(again.clue);
      return this.#put({ [slot.name]: again.cells.join(" ") });
    }
    const under =
      cells.length > 1
        ? []
        : hitsAt(this.#outline, this.ground.layout.at(start), this.rule.name).map(({ clue }) => clue);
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
    else if (key === "Delete" || key === "Backspace") this.#rubOut(key === "Delete");
    else if (key.length === 1 && key !== " " && this.slot && (this.typed || this.slot.labelled)) this.#type(key);
    else return false;
    return true;
  }

  /** A key on the screen: a character, a whole word, or "" to take one back. @param {string} key */
  press(key) {
    if (key) this.#type(key);
    else this.#rubOut(false);
    this.setter.board.element.focus({ preventScroll: true });
  }

  /** Keys go to the picked clue, or else to the one under the cursor. Gives the cursor's place, if a key can make a clue there. @param {Parameter} slot @param {Point} point */
  #aim(slot, point) {
    const single = slot === this.places[0] && (slot.place === "Cell" || slot.place === "Outside") && !slot.many;
    const own = this.picked?.arguments[slot.name];
    const moved = single && own && !this.#standsAt(slot, own, point);
    const under = hitsAt(this.#outline, point, this.rule.name)[0]?.clue ?? null;
    if (moved || (!this.picked && under)) this.#pick(under);
    return single && slot.place
      ? placesOf(slot.place, this.setter.board.gestureAt(point), this.ground, this.slants)[0]
      : undefined;
  }

  /** @param {string} key */
  #type(key) {
    const [{ cursor }, point] = [this.setter.board, this.#atCursor];
    const now = Date.now();
    this.#inTurn(async () => {
      const { typed, slot } = this;
      if (!slot?.place) return;
      if (slot.labelled) return this.#labelCell(slot, key, point);
      const here = this.#aim(slot, point);
      if (!typed || !(this.picked || here)) return toast("Place a clue first, then type.");
      let text = this.#typing.after(typed, this.picked?.arguments[typed.name] ?? "", key, now);
      if (text === undefined) return;
      if (typed.type === "int" && /^\d\d+$/.test(text) && !(await this.#reaches(typed, text))) {
        toast(`${text} is too large for this clue, so it is now ${key}.`);
        text = key;
      }
      const texts = { ...(this.picked ? {} : { [slot.name]: here ?? "" }), [typed.name]: text };
      await this.#put(texts, cursor);
    });
  }

  /** Whether the picked clue could have so large a number. @param {Parameter} parameter @param {string} text */
  async #reaches({ name }, text) {
    if (!this.picked) return true;
    const change = clueChange(this.picked, { ...this.texts, [name]: text });
    return (await ask("reaches", { ...this.setter.work.subject, ...change, parameter: name })).reaches;
  }

  /** Backspace takes back what was typed, and removes only a clue that had nothing typed. @param {boolean} wholly */
  #rubOut(wholly) {
    const [{ cursor }, point] = [this.setter.board, this.#atCursor];
    this.#inTurn(() => {
      const { typed, slot } = this;
      if (!slot?.place) return;
      this.#aim(slot, point);
      if (this.gathers) return this.#eraseAt(point);
      const text = (typed && this.picked?.arguments[typed.name]) || "";
      const isEmpty = text === "" || (text === "?" && typed?.required && !this.#onOneCell);
      if (wholly || !typed || (isEmpty && !this.#typing.begun)) return this.#removePicked();
      this.#typing.carryOn();
      const shorter = shortened(typed, text).replace(/[<>=-]+$/, "");
      return isEmpty ? undefined : this.#put({ [typed.name]: shorter }, cursor);
    });
  }

  /** @param {Parameter} slot @param {string} place @param {Point} point */
  #standsAt(slot, place, point) {
    return Number.isFinite(nearness(slot.place ?? "Cell", place, point, this.ground));
  }

  /** A typed letter stands for the first of the clue's own words that starts with it. @param {Parameter} slot @param {string} key @param {Point} point */
  #labelCell(slot, key, point) {
    const [cell] = placesOf("Cell", this.setter.board.gestureAt(point), this.ground);
    if (!cell) return;
    this.label =
      this.#labels.find((word) => word === key) ??
      this.#labels.find((word) => word.toLowerCase().startsWith(key.toLowerCase())) ??
      key;
    const there = membersOf(slot, this.texts[slot.name]).includes(`${cell} ${this.label}`);
    return there ? undefined : this.#gather(slot, [cell], [point]);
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
