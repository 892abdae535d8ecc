// The player's hand on the grid, with SudokuPad's keys, and the pad of modes and keys that goes with it.

import { button, html, refill } from "../dom.js";
import { ARROWS, cellsIn, isPoint } from "../geometry.js";
import { digitOf, keypad, Numeral, tokenFor } from "../keypad.js";
import { firstMode, keyed, modesOf, paletteOf, rubbedOut } from "./modes.js";
import { keyedLine, stroked } from "./strokes.js";

const [CLICK, AGAIN] = matchMedia("(pointer: coarse)").matches
  ? ["Tap", "A second tap"]
  : ["Click", "A second click, or a right-click,"];

/** @type {Texts} */
const ADVICE = {
  shade: `${CLICK} or drag to shade. ${AGAIN} marks a cell as unshaded.`,
  border: `Drag along the grid’s lines, or ${CLICK.toLowerCase()} one. ${AGAIN} puts a cross on it.`,
  line: "Drag from cell to cell. Drag over a line again to rub it out.",
  box: `${CLICK} for a circle: the cell is in. ${AGAIN} gives a cross: it stays empty.`,
};

/** A mode is drawn as its icon suggests. @param {import("./modes.js").Mode} mode */
function adviceOn({ icon, states = [] }) {
  return states.length > 2 ? "Drag from one end to the other. Drag again for one more line beside it." : ADVICE[icon];
}

/** @implements {Hand} */
export class Pen {
  element = html("div", { class: "pad" });
  #numeral = new Numeral();

  /** @param {import("./player.js").Player} player @param {Sheet} sheet */
  constructor(player, sheet) {
    this.player = player;
    this.sheet = sheet;
    this.modes = modesOf(sheet);
    this.mode = this.#find(firstMode(sheet));
  }

  /** @param {string} id */
  #find(id) {
    return /** @type {import("./modes.js").Mode} */ (this.modes.find((mode) => mode.id === id) ?? this.modes[0]);
  }

  get selects() {
    return Boolean(this.mode.keys);
  }

  /** @param {string} id */
  take(id) {
    this.mode = this.#find(id);
    this.player.board.hand = this;
    const modes = this.modes.map((mode) => {
      const own = { icon: mode.icon, "aria-pressed": mode === this.mode, title: mode.letter?.toUpperCase() };
      return button(mode.words, () => this.take(mode.id), own);
    });
    const keys = this.mode.keys && keypad(this.mode.keys, (key) => this.#write(this.mode.id, key), this.mode.figures);
    if (keys && id === "colour") {
      paletteOf(this.sheet).forEach(({ name, colour }, i) => {
        const key = /** @type {HTMLElement} */ (keys.children[i]);
        key.classList.add("swatch");
        key.style.setProperty("--own", colour);
        key.setAttribute("aria-label", name);
        key.title = name;
      });
    }
    const group = html("div", { class: "modes", role: "group", "aria-label": "Mode of writing" }, ...modes);
    refill(this.element, group, keys ?? html("p", { class: "advice" }, adviceOn(this.mode)));
  }

  /** @param {string} mode @param {string} key */
  #write(mode, key) {
    const { board, progress } = this.player;
    const chosen = this.selects ? [...board.selection] : [board.cursor];
    const printed = this.sheet.layerGivens.filter(({ layer }) => `${layer}=` === mode);
    const fixed = (/** @type {string} */ cell) =>
      mode.endsWith("=")
        ? printed.some((given) => given.cell === cell)
        : mode !== "colour" && cell in this.sheet.givens;
    const cells = chosen.filter((cell) => !fixed(cell) && board.layout.has(cell));
    if (!key) return this.player.write(rubbedOut(progress.marks, mode, chosen, board.layout));
    const known = mode === "colour" || mode.endsWith("=") ? (this.#find(mode).keys ?? []) : this.sheet.digits;
    const allowed = (/** @type {string} */ text) => (known.length ? known.includes(text) : text.length < 3);
    const { text, replaces } = this.#numeral.add(
      key,
      `${mode} ${cells}`,
      (longer) => allowed(longer) && (mode === "digit" || known.length > 0),
    );
    if (!known.length || known.some((token) => token.startsWith(text)))
      this.player.write(keyed(progress.marks, this.#find(mode), cells, text, replaces));
  }

  /** @param {string} cell */
  alike(cell) {
    const { progress, board } = this.player;
    const { givens } = this.sheet;
    const value = (/** @type {string} */ kind, /** @type {string} */ at) =>
      (kind === "digit" && givens[at]) || progress.marks[`${kind}:${at}`];
    const kind = [this.mode.id, "digit", "colour", "centre", "corner"].find((found) => value(found, cell));
    if (!this.selects) return [];
    return kind ? board.layout.cells.filter((other) => value(kind, other) === value(kind, cell)) : [cell];
  }

  /** @param {Gesture} gesture */
  #changes(gesture) {
    return this.selects ? {} : stroked(this.player.progress.marks, this.mode, gesture, this.player.board.layout);
  }

  /** @param {Gesture} gesture @param {boolean} held */
  preview(gesture, held) {
    if (held && !this.selects) this.player.draw(this.#changes(gesture));
    return [];
  }

  /** @param {Gesture} gesture */
  gesture(gesture) {
    const { board } = this.player;
    const changes = this.#changes(gesture);
    // A border runs past no cell's middle, so the cursor is put beside it, where Delete reaches it.
    const [one, other = one] = cellsIn(Object.keys(changes).at(-1));
    const around = (/** @type {string} */ place) => board.layout.around(place).map((at) => board.layout.wrapped(at));
    const ends =
      one && other ? (isPoint(one) ? around(one).filter((at) => around(other).includes(at)) : [one, other]) : [];
    const beside = ends.filter((cell) => board.layout.shows(cell));
    if (!beside.includes(board.cursor)) board.cursor = beside[0] ?? board.cursor;
    this.player.write(changes);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const control = event.ctrlKey || event.metaKey;
    const held = control ? (event.shiftKey ? "colour" : "centre") : event.shiftKey && "corner";
    const digit = digitOf(event);
    const lettered = !control && this.modes.find(({ letter }) => letter === event.key.toLowerCase());
    const move = ARROWS[event.key];
    const token = !control && this.mode.figures && event.key.length === 1 && tokenFor(this.mode.keys ?? [], event.key);
    if (event.altKey) return false;
    if (token) this.#write(this.mode.id, token);
    else if (digit !== undefined) this.#write(held || (this.selects ? this.mode.id : "digit"), digit);
    else if (event.key === "Delete" || event.key === "Backspace") this.#write(held || this.mode.id, "");
    else if (lettered) this.take(lettered.id);
    else if (event.key === " ") {
      const next = this.modes.indexOf(this.mode) + (control ? -1 : 1);
      this.take(this.modes.at(next % this.modes.length)?.id ?? "");
    } else if (move && event.shiftKey && this.mode.between) {
      const { board } = this.player;
      const line = keyedLine(this.mode, board.cursor, move, board.layout);
      const [, to = ""] = line;
      this.gesture(board.gestureAt(board.layout.at(board.cursor), { line, keyboard: true }));
      if (this.mode.icon === "line" && board.layout.shows(to)) board.goTo(to);
    } else return false;
    return true;
  }
}
