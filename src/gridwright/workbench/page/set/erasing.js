// Finds the clue under a point, and the change that takes away just that much of it.

import { cellsIn } from "../geometry.js";
import { layoutOf } from "../layout.js";
import { joined, membersOf, nearness } from "./places.js";

/** @typedef {{clue: Clue, rule: Rule, parameter: Parameter, member: string, far: number, cell: string}} Hit */

/** @param {Outline} outline @param {number | undefined} entry its number under `rules` */
export const groundOf = (outline, entry) => ({
  layout: layoutOf(outline),
  grids: outline.entries[entry ?? -1]?.grids ?? [],
});

/** What stands at a point, the nearest and then the newest first. @param {Outline} outline @param {Point} point @param {string} [only] a rule's name */
export function hitsAt(outline, point, only) {
  /** @type {Hit[]} */
  const hits = [];
  for (const clue of outline.clues) {
    const rule = outline.tools.find(({ name }) => name === clue.rule);
    if (!rule || (only && only !== rule.name)) continue;
    const ground = groundOf(outline, clue.at?.[0]);
    for (const parameter of rule.parameters) {
      for (const member of membersOf(parameter, clue.arguments[parameter.name])) {
        const far = parameter.place ? nearness(parameter.place, member, point, ground) : Number.POSITIVE_INFINITY;
        if (Number.isFinite(far))
          hits.unshift({ clue, rule, parameter, member, far, cell: ground.layout.cellUnder(point) });
      }
    }
  }
  return hits.sort((a, b) => a.far - b.far);
}

/** The change that gives a clue these arguments or, with none, removes it. @param {Clue} clue @param {Texts} [texts] @returns {Change} */
export function clueChange({ rule, at }, texts) {
  const filled = texts && Object.fromEntries(Object.entries(texts).filter(([, text]) => text.trim()));
  return { do: "clue", rule, at: at ?? undefined, arguments: filled };
}

/** Of a clue that gathers places, only the one that was hit goes. @param {Hit} hit */
export function erasure({ clue, rule, parameter, member, cell }) {
  const text = clue.arguments[parameter.name];
  let rest = "";
  if (parameter.many)
    rest = joined(
      parameter,
      membersOf(parameter, text).filter((other) => other !== member),
    );
  else if (rule.gathers && parameter.place === "Cells") {
    rest = cellsIn(text)
      .filter((other) => other !== cell)
      .join(" ");
  }
  return clueChange(clue, rest || !parameter.required ? { ...clue.arguments, [parameter.name]: rest } : undefined);
}
