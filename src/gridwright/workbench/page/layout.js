// Where a board's places lie, and which lies at a point. The shape of a cell comes with the outline, from the jobs.
// Names run on past the board's edge as if it had none, until `wrapped` brings them back onto it.

import { between, cellAt, distance, isPoint, least, moved, rowAndColumn, successive } from "./geometry.js";

/** Flat squares, which stand in until a job has read the puzzle. @param {{height: number, width: number}} size @returns {BoardOutline} */
export function plainBoard({ height, width }) {
  const corner = (/** @type {number} */ x, /** @type {number} */ y) => ({ x, y, across: x, down: y });
  const corners = [corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)];
  const tiling = { name: "square", first: { x: 0.5, y: 0.5 }, shift: 0, pitch: 1, corners };
  return { height, width, tiling, wrap: "", grids: [], holes: [], gaps: [] };
}

/** @type {WeakMap<BoardOutline, Layout>} */
const layouts = new WeakMap();

/** @param {BoardOutline} board */
export function layoutOf(board) {
  const layout = layouts.get(board) ?? new Layout(board);
  layouts.set(board, layout);
  return layout;
}

/** @param {number} number @param {number} size */
const inRange = (number, size) => ((((number - 1) % size) + size) % size) + 1;

export class Layout {
  #tiling;
  #holes;
  #gaps;
  /** How many rows and columns a place lies from itself, once round the board. */
  #rounds;

  /** @param {BoardOutline} board */
  constructor(board) {
    this.board = board;
    this.height = board.height;
    this.width = board.width;
    this.#tiling = board.tiling;
    this.#holes = new Set(board.holes);
    this.#gaps = new Set(board.gaps);
    this.wraps = { down: /columns|both/.test(board.wrap), across: /rows|both/.test(board.wrap) };
    const downs = this.wraps.down ? [0, -this.height, this.height] : [0];
    const acrosses = this.wraps.across ? [0, -this.width, this.width] : [0];
    this.#rounds = downs.flatMap((down) => acrosses.map((across) => ({ down, across })));
  }

  /** Whether rows lie straight beneath each other. */
  get isSquare() {
    return this.#tiling.shift === 0;
  }

  /** The bottom right of the whole board. @returns {Point} */
  get corner() {
    const { first, shift, pitch } = this.#tiling;
    return { x: this.width + (this.height > 1 ? shift : 0), y: 2 * first.y + (this.height - 1) * pitch };
  }

  /** The cells that are drawn, in reading order. Black holes are among them. */
  get cells() {
    const { height, width } = this;
    const all = Array.from({ length: height * width }, (_, i) => cellAt(Math.floor(i / width) + 1, (i % width) + 1));
    return all.filter((cell) => !this.#gaps.has(cell));
  }

  /** Whether a cell lies in the board's rectangle. @param {string} cell */
  spans(cell, margin = 0) {
    const { row, col } = rowAndColumn(cell);
    return row > -margin && col > -margin && row <= this.height + margin && col <= this.width + margin;
  }

  /** @param {string} cell */
  shows(cell) {
    return this.spans(cell) && !this.#gaps.has(cell);
  }

  /** Whether it is a cell to be filled, or a point that touches one. @param {string} place @returns {boolean} */
  has(place) {
    if (isPoint(place)) return this.around(place).some((cell) => this.has(this.wrapped(cell)));
    return this.spans(place) && !this.#holes.has(place);
  }

  /** Whether a cell lies in one of these grids or, with no names, in any. @param {string} cell @param {string[]} names */
  inGrids(cell, names) {
    const { row, col } = rowAndColumn(cell);
    const grids = this.board.grids.filter(({ name }) => !names.length || names.includes(name));
    const holds = grids.some(({ first, last }) => {
      const [low, high] = [rowAndColumn(first), rowAndColumn(last)];
      return low.row <= row && row <= high.row && low.col <= col && col <= high.col;
    });
    return grids.length ? holds : this.shows(cell);
  }

  /** @param {string} place */
  wrapped(place) {
    const { row, col } = rowAndColumn(place);
    const { down, across } = this.wraps;
    return cellAt(down ? inRange(row, this.height) : row, across ? inRange(col, this.width) : col);
  }

  /** @param {number} row */
  #shiftOf(row) {
    return row % 2 ? 0 : this.#tiling.shift;
  }

  /** @param {string} place @returns {Point} */
  at(place) {
    const { row, col } = rowAndColumn(place);
    const { first, pitch, corners } = this.#tiling;
    if (!isPoint(place)) return moved(first, col - 1 + this.#shiftOf(row), (row - 1) * pitch);
    for (const corner of corners) {
      const owner = cellAt(row - corner.down, col - corner.across - this.#shiftOf(row - corner.down));
      if (!isPoint(owner)) return moved(this.at(owner), corner.x, corner.y);
    }
    return moved(this.at(cellAt(Math.round(row), Math.round(col))), col - Math.round(col), row - Math.round(row));
  }

  /** The cell that holds a point, on the board or off it. @param {Point} point */
  cellOf(point) {
    const { first, pitch } = this.#tiling;
    const above = Math.floor((point.y - first.y) / pitch) + 1;
    const cells = [above + 1, above].map((row) => cellAt(row, Math.floor(point.x - this.#shiftOf(row)) + 1));
    return least(cells, (cell) => distance(point, this.at(cell))) ?? "";
  }

  /** The board's own name for the cell that holds a point. @param {Point} point */
  cellUnder(point) {
    return this.wrapped(this.cellOf(point));
  }

  /** A cell's corners, clockwise. @param {string} cell */
  polygon(cell) {
    const middle = this.at(cell);
    return this.#tiling.corners.map(({ x, y }) => moved(middle, x, y));
  }

  /** Their names. @param {string} cell */
  corners(cell) {
    const { row, col } = rowAndColumn(cell);
    return this.#tiling.corners.map(({ down, across }) => cellAt(row + down, col + across + this.#shiftOf(row)));
  }

  /** Each side of a cell, clockwise, with the cell beyond it. @param {string} cell */
  sides(cell) {
    const [middle, polygon] = [this.at(cell), this.polygon(cell)];
    return successive([...polygon, ...polygon.slice(0, 1)]).map(([from, to]) => {
      return { from, to, beyond: this.cellOf(between(middle, between(from, to), 2)) };
    });
  }

  /** @param {string} cell */
  neighbours(cell) {
    return this.sides(cell).map(({ beyond }) => this.wrapped(beyond));
  }

  /** The next cell in a direction. Among hexagons, up and down zigzag. @param {string} cell @param {number} down @param {number} right */
  step(cell, down, right) {
    const { row, col } = rowAndColumn(cell);
    if (this.isSquare || !down || !right) return cellAt(row + down, col + right);
    return this.cellOf(moved(this.at(cell), right * this.#tiling.shift, down * this.#tiling.pitch));
  }

  /** The cells that touch a point, in reading order. For a cell, that is itself. @param {string} place */
  around(place) {
    const [point, { row, col }] = [this.at(place), rowAndColumn(place)];
    const reach = Math.max(...this.#tiling.corners.map(({ x, y }) => Math.hypot(x, y))) + 0.01;
    const near = [...new Set([Math.floor(row), Math.ceil(row)])].flatMap((r) =>
      [-1, 0, 1].map((across) => cellAt(r, Math.floor(col) + across)),
    );
    return near.filter((cell) => distance(point, this.at(cell)) < reach);
  }

  /** The point's cell, and the neighbour across its nearest side. @param {Point} point */
  nearestEdge(point) {
    const cell = this.cellOf(point);
    const side = least(this.sides(cell), ({ from, to }) => distance(moved(point, 0.001, 0), between(from, to)));
    return [cell, side?.beyond ?? cell].map((one) => this.wrapped(one));
  }

  /** From the very middle of a cell, it is the one at the bottom right. @param {Point} point */
  nearestCorner(point) {
    const nudged = moved(point, 0.001, 0.001);
    return least(this.corners(this.cellOf(point)), (corner) => distance(nudged, this.at(corner))) ?? "";
  }

  /** A cell, its corners and, among squares, the middles of its sides. @param {string} cell */
  pointsOf(cell) {
    const { row, col } = rowAndColumn(cell);
    const sides = [-0.5, 0.5].flatMap((half) => [cellAt(row + half, col), cellAt(row, col + half)]);
    return [cell, ...this.corners(cell), ...(this.isSquare ? sides : [])];
  }

  /** @param {Point} point */
  nearestPoint(point) {
    return least(this.pointsOf(this.cellOf(point)), (place) => distance(point, this.at(place))) ?? "";
  }

  /** The place in each copy of the board, on a sheet with many. @param {string} place */
  #copies(place) {
    const { row, col } = rowAndColumn(place);
    return this.#rounds.map(({ down, across }) => cellAt(row + down, col + across));
  }

  /** The copy of a place that lies nearest to a point. @param {string} place @param {Point} point */
  copyNear(place, point) {
    return least(this.#copies(place), (copy) => distance(this.at(copy), point)) ?? place;
  }

  /** The middle of some places, on the side of a wrapped edge where the first is. @param {string[]} places @returns {Point} */
  middle(places) {
    const points = places.map((place) => this.at(this.copyNear(place, this.at(places[0] ?? place))));
    const mean = (/** @type {"x" | "y"} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    return { x: mean("x"), y: mean("y") };
  }

  /** Their middle, on each side of a wrapped edge that parts them. @param {string[]} places */
  middles(places) {
    const found = places.map((first) => this.middle([first, ...places.filter((other) => other !== first)]));
    return found.filter((point, n) => found.slice(0, n).every((earlier) => distance(point, earlier) > 0.1));
  }

  /** The stretches of a line through some places. It breaks off where it leaves over a wrapped edge. @param {string[]} places */
  line(places) {
    const stretches = [places.slice(0, 1).map((place) => this.at(place))];
    for (const [here, there] of successive(places)) {
      if (this.copyNear(there, this.at(here)) !== there) {
        stretches.at(-1)?.push(this.middle([here, there]));
        stretches.push([this.middle([there, here])]);
      }
      stretches.at(-1)?.push(this.at(there));
    }
    return stretches;
  }

  /** The side between two neighbours, as each of them has it. @param {string} one @param {string} other */
  side(one, other) {
    const own = (/** @type {string} */ cell, /** @type {string} */ to) =>
      this.sides(cell).filter(({ beyond }) => this.wrapped(beyond) === to);
    const parted = this.copyNear(other, this.at(one)) !== other;
    return [...own(one, other), ...(parted ? own(other, one) : [])].map(({ from, to }) => [from, to]);
  }
}
