// The grid on screen: a job's picture, what is drawn over it, and pointing and keys as selections and gestures.

import { html, refill, svg } from "./dom.js";
import { area, bare, CELL, wash } from "./figures.js";
import { ARROWS, between, distance } from "./geometry.js";
import { layoutOf, plainBoard } from "./layout.js";

const LARGEST_CELL = 92; // pixels
const SMALLEST_CELL = 22;
const SMALL_PRINT = 0.4; // cells: the largest type of a clue that stands in a corner
let boards = 0;

/** Where a picture's clues have small text, such as cage totals. @param {Element} picture @returns {Box[]} */
function smallPrintOf(picture) {
  return [...picture.querySelectorAll("[data-clue] text")].flatMap((text) => {
    const [x = 0, y = 0, size = 0] = ["x", "y", "font-size"].map((name) => Number(text.getAttribute(name)) / CELL);
    const width = size * 0.52 * (text.textContent?.length ?? 0) + 0.04;
    const before = { middle: width / 2, end: width - 0.02 }[text.getAttribute("text-anchor") ?? ""] ?? 0.02;
    return size <= SMALL_PRINT ? [{ x: x - before, y: y - size * 0.78, width, height: size * 0.9 }] : [];
  });
}

export class Board {
  layout = layoutOf(plainBoard({ height: 9, width: 9 }));
  cursor = "r1c1";
  /** @type {Set<string>} */
  selection = new Set();
  /** @type {Box[]} */
  smallPrint = [];
  /** @type {Hand} */
  #hand = { selects: false };
  /** @type {Gesture | null} */
  #gesture = null;
  #before = new Set(this.selection);
  #extent = [0, 0, 0, 0];
  #shown = "";
  #byKeys = false;
  #paper = svg("rect", { class: "paper", rx: 10 });
  /** Plain lines, which show until there is a picture. */
  #standIn = svg("g", { class: "stand-in", transform: `scale(${CELL})` });
  #picture = svg("g", { class: "picture" });
  #clear = svg("path", { "clip-rule": "evenodd" });
  #marks = svg("g", { class: "marks", transform: `scale(${CELL})` });
  #spotlight = svg("g", { transform: `scale(${CELL})` });
  #selected = svg("g", { transform: `scale(${CELL})` });
  #sketch = svg("g", { class: "sketch", transform: `scale(${CELL})` });
  #canvas = svg("svg", { "aria-hidden": true });
  #spoken = html("span", { class: "unseen", "aria-live": "polite" });
  element = html("div", { class: "board", tabindex: 0, role: "application", "aria-label": "Grid" });
  /** What a screen reader says of a cell, after its name. @type {(cell: string) => string} */
  describe = () => "";

  constructor() {
    const canvas = this.#canvas;
    // The rims that the page draws round cells are cut away from the small print.
    const clip = svg("clipPath", { id: `clear-${++boards}` }, this.#clear);
    canvas.style.setProperty("--clear", `url(#${clip.id})`);
    canvas.append(
      clip,
      this.#paper,
      this.#standIn,
      this.#picture,
      this.#marks,
      this.#spotlight,
      this.#selected,
      this.#sketch,
    );
    this.element.append(canvas, this.#spoken);
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", () => this.#gesture?.keyboard || this.#finish());
    canvas.addEventListener("pointercancel", () => this.#drop());
    canvas.addEventListener("pointerleave", () => this.#gesture || refill(this.#sketch));
    // Or Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
    canvas.addEventListener("touchmove", (event) => event.touches.length > 1 || event.preventDefault());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("dblclick", () => this.#hand.alike && this.select(this.#hand.alike(this.cursor)));
    this.element.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {Hand} hand */
  set hand(hand) {
    if (!hand.selects) this.selection.clear();
    this.#hand = hand;
    this.element.classList.toggle("draws", !hand.selects);
    this.#drop();
    this.#frame();
  }

  /** The board, and the picture whose margins all others of this puzzle get. @param {BoardOutline} board @param {string} source */
  layOut(board, source) {
    this.layout = layoutOf(board);
    const { corner, cells } = this.layout;
    const [x = 0, y = 0, across = 0, down = 0] = (source.match(/viewBox="([^"]*)"/)?.[1] ?? "").split(" ").map(Number);
    refill(this.#standIn, wash(this.layout, cells, ""));
    this.#extent = [-x, -y, x + across - corner.x * CELL, y + down - corner.y * CELL];
    this.#frame();
  }

  #frame() {
    const { layout } = this;
    // Beyond an edge that wraps there must be room to drag on.
    const least = CELL * (this.#hand.reachesOutside ? 1.1 : layout.board.wrap ? 0.8 : 0.3);
    const [left = 0, top = 0, right = 0, bottom = 0] = this.#extent.map((margin) => Math.max(margin, least));
    const box = {
      x: -left,
      y: -top,
      width: layout.corner.x * CELL + left + right,
      height: layout.corner.y * CELL + top + bottom,
    };
    this.#canvas.setAttribute("viewBox", Object.values(box).join(" "));
    for (const [name, value] of Object.entries(box)) this.#paper.setAttribute(name, String(value));
    // What stands beside the grid takes the room that the grid cannot use.
    const { style } = this.element.closest("main") ?? this.element;
    style.setProperty("--ratio", String(box.width / box.height));
    style.setProperty("--widest", `${(box.width / CELL) * LARGEST_CELL}px`);
    style.setProperty("--narrowest", `${(box.width / CELL) * SMALLEST_CELL}px`);
    this.element.classList.toggle("large", Math.max(layout.width, layout.height) > 20);
    if (!this.#reaches(this.cursor)) this.cursor = layout.cells[0] ?? "r1c1";
    this.select([...this.selection].filter((cell) => layout.shows(cell)));
  }

  /** @param {string} source */
  show(source) {
    if (source === this.#shown) return;
    this.#shown = source;
    if (!source) return refill(this.#picture);
    refill(this.#picture, ...bare(source).children);
    this.smallPrint = smallPrintOf(this.#picture);
    const holes = this.smallPrint.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`);
    this.#clear.setAttribute("d", `M-99 -99h999v999h-999z${holes.join("")}`);
  }

  /** @param {Child[]} figures */
  draw(figures) {
    refill(this.#marks, ...figures);
  }

  /** Point out some cells, or none. @param {string[]} cells */
  spotlight(cells) {
    refill(this.#spotlight, area(this.layout, cells, "spotlight"));
  }

  /** @param {Iterable<string>} cells */
  select(cells) {
    this.selection = new Set(cells);
    const cursor = this.#byKeys && !this.#hand.selects && area(this.layout, [this.cursor], "cursor");
    refill(this.#selected, area(this.layout, this.selection, "selection"), cursor);
  }

  /** @param {string} cell */
  #reaches(cell) {
    const { selects, reachesOutside } = this.#hand;
    return selects ? this.layout.shows(cell) : this.layout.spans(cell, reachesOutside ? 1 : 0);
  }

  /** Beyond an edge that wraps lies the far side, unless the hand puts something there. @param {string} cell */
  #wrapped(cell) {
    return this.#hand.reachesOutside ? cell : this.layout.wrapped(cell);
  }

  /** @param {Point} point @param {Partial<Gesture>} [more] @returns {Gesture} */
  gestureAt(point, more = {}) {
    const cell = this.#wrapped(this.layout.cellOf(point));
    return { points: [point], line: [cell], area: [cell], extend: false, erase: false, keyboard: false, ...more };
  }

  /** @param {Gesture} gesture @param {Point} point */
  #lengthen(gesture, point) {
    const under = this.layout.cellOf(point);
    const [cell, { line }, offset] = [this.#wrapped(under), gesture, distance(point, this.layout.at(under))];
    gesture.points.push(point);
    // Only the middle of a cell counts, so that a diagonal stroke does not catch the cells that it brushes.
    if (offset < 0.56 && !gesture.area.includes(cell)) gesture.area.push(cell);
    if (offset > 0.42 || cell === line.at(-1)) return;
    if (cell === line.at(-2)) line.pop();
    else line.push(cell);
  }

  /** @param {MouseEvent} event @returns {Point} */
  #pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#canvas.getScreenCTM()?.inverse());
    return { x: x / CELL, y: y / CELL };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // Until a puzzle's picture is there, the board still has the size of the one before.
    if (!event.isPrimary || event.button === 1 || !this.#shown) return;
    const point = this.#pointOf(event);
    const extend = event.shiftKey || event.ctrlKey || event.metaKey;
    this.element.focus({ preventScroll: true });
    this.#canvas.setPointerCapture(event.pointerId);
    this.#byKeys = false;
    this.#before = new Set(extend ? this.selection : []);
    this.#gesture = this.gestureAt(point, { extend, erase: event.button === 2 });
    this.#follow(this.#gesture);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    const [point, gesture] = [this.#pointOf(event), this.#gesture];
    const last = gesture?.points.at(-1);
    if (!gesture || !last) return refill(this.#sketch, ...(this.#hand.preview?.(this.gestureAt(point), false) ?? []));
    if (gesture.keyboard) return;
    const steps = Math.ceil(distance(last, point) / 0.1);
    for (let i = 1; i <= steps; i++) this.#lengthen(gesture, between(last, point, i / steps));
    this.#follow(gesture);
  }

  /** @param {Gesture} gesture */
  #follow(gesture) {
    this.cursor = gesture.line.findLast((cell) => this.#reaches(cell)) ?? this.cursor;
    const cells = gesture.area.filter((cell) => this.layout.shows(cell));
    const kept = [...this.#before];
    if (!this.#hand.selects) this.select([]);
    else if (this.#before.has(cells[0] ?? "")) this.select(kept.filter((cell) => !cells.includes(cell)));
    else this.select([...kept, ...cells]);
    refill(this.#sketch, ...(this.#hand.preview?.(gesture, true) ?? []));
  }

  #finish() {
    const gesture = this.#gesture;
    this.#gesture = null;
    refill(this.#sketch);
    if (gesture) this.#hand.gesture?.(gesture);
  }

  #drop() {
    this.#gesture = null;
    refill(this.#sketch);
    this.#hand.preview?.(this.gestureAt({ x: -9, y: -9 }), false);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const sketching = this.#gesture?.keyboard && ["Escape", "Enter"].includes(event.key);
    if ((!sketching && this.#hand.key?.(event)) || this.#ownKey(event)) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #ownKey(event) {
    const [move, control, { selects }] = [ARROWS[event.key], event.ctrlKey || event.metaKey, this.#hand];
    if (event.altKey) return false;
    if (move) this.#walk(move, event.shiftKey || (control && selects));
    else if (event.key === "Escape") {
      this.#drop();
      this.select([]);
    } else if (selects && control && event.key.toLowerCase() === "a") {
      this.select(event.shiftKey ? [] : this.layout.cells);
    } else if (selects && control && event.key.toLowerCase() === "i") {
      this.select(this.layout.cells.filter((cell) => !this.selection.has(cell)));
    } else if (!selects && event.key === " ") this.#sketchCursor();
    else if (!selects && event.key === "Enter") {
      this.#gesture ??= this.gestureAt(this.layout.at(this.cursor), { keyboard: true, extend: event.shiftKey });
      this.#finish();
    } else return false;
    return true;
  }

  #sketchCursor() {
    this.#byKeys = true;
    if (this.#gesture) this.#lengthen(this.#gesture, this.layout.at(this.cursor));
    else this.#gesture = this.gestureAt(this.layout.at(this.cursor), { keyboard: true });
    this.#follow(this.#gesture);
  }

  /** A selection passes over gaps, and goes round to the far side as in SudokuPad. A stroke stops. @param {number} down @param {number} right */
  #nextShown(down, right) {
    const torus = layoutOf({ ...this.layout.board, wrap: "both" });
    let next = this.cursor;
    for (let n = torus.height * torus.width; n; n--) {
      next = torus.wrapped(torus.step(next, down, right));
      if (torus.shows(next)) return next;
    }
    return this.cursor;
  }

  /** @param {[number, number]} move @param {boolean} extend */
  #walk([down, right], extend) {
    const { selects } = this.#hand;
    if (extend && !selects) this.#sketchCursor();
    let next = this.#wrapped(this.layout.step(this.cursor, down, right));
    if (selects && !this.selection.size) next = this.cursor;
    else if (!this.#reaches(next)) next = selects ? this.#nextShown(down, right) : this.cursor;
    this.goTo(next, extend);
    if (extend && !selects) this.#sketchCursor();
  }

  /** Move the cursor, as a key does. @param {string} cell */
  goTo(cell, extend = false) {
    this.cursor = cell;
    this.#byKeys = true;
    this.select(this.#hand.selects ? [...(extend ? this.selection : []), cell] : []);
    this.#spoken.textContent = `${cell} ${this.describe(cell)}`;
  }
}
