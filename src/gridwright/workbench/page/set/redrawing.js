// What a drag does to the lines and areas that are there already.

import { cellsIn, inReadingOrder } from "../geometry.js";

/** @typedef {{clue: Clue, cells: string[]}} Redrawn the clue that the drag is about, and its cells afterwards */

/** @param {string[]} some @param {string[]} all */
const among = (some, all) => some.every((cell) => all.includes(cell));

/**
 * @param {Parameter} slot @param {Clue[]} clues @param {Clue | null} picked @param {string[]} drawn @param {Gesture} gesture
 * @returns {Redrawn | undefined} nothing, if the drag is not about a clue that is there
 */
export function redrawn(slot, clues, picked, drawn, { area: [start = ""], extend }) {
  const cellsOf = (/** @type {Clue | null} */ clue) => cellsIn(clue?.arguments[slot.name]);
  const own = cellsOf(picked);
  const nearest = picked ? [picked, ...clues] : clues;
  if (slot.place === "Line") {
    if (drawn.length < 2) return undefined;
    if (picked && own.at(-1) === drawn[0]) {
      for (const cell of drawn.slice(1)) cell === own.at(-2) ? own.pop() : own.push(cell);
      return { clue: picked, cells: own.length > 1 ? own : [] };
    }
    // The same line again, or a longer one over it. Lines that only share their start are branches.
    const ways = [drawn, drawn.toReversed()].map((way) => ` ${way.join(" ")} `);
    const clue = nearest.find((other) => ways.some((way) => way.includes(` ${cellsOf(other).join(" ")} `)));
    return clue && { clue, cells: drawn };
  }
  if (extend) {
    const cells = among(drawn, own) ? own.filter((cell) => !drawn.includes(cell)) : inReadingOrder([...own, ...drawn]);
    return picked ? { clue: picked, cells } : undefined;
  }
  if (drawn.length < 2) return undefined;
  const enlarges = picked && own.includes(start) && !among(drawn, own);
  if (enlarges) return { clue: picked, cells: inReadingOrder([...own, ...drawn]) };
  const over = nearest.filter((other) => among(cellsOf(other), drawn) || among(drawn, cellsOf(other)));
  const clue = over.find((other) => cellsOf(other).length === drawn.length) ?? over[0];
  if (clue) return { clue, cells: drawn };
  const under = clues.find((other) => cellsOf(other).includes(start));
  return under && { clue: under, cells: inReadingOrder([...cellsOf(under), ...drawn]) };
}
