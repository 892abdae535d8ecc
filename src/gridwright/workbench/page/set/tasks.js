// The questions that are asked on demand: counts, spare clues, the solve path, and finishing the puzzle.

import { ask, wordsOf } from "../ask.js";
import { button, html, iconButton, parsePicture, plural, refill, tick, titled, toast } from "../dom.js";
import { clueList, pointing, waiting } from "./report.js";

/**
 * @typedef {import("./setter.js").Setter} Setter
 * @typedef {{subject: object, signal: AbortSignal, show(...content: Child[]): void, draw(picture?: string): void}} Stage
 * @typedef {(setter: Setter, stage: Stage) => Promise<unknown>} Task
 */

const RESULTS = 3; // that Finish offers
const NOT_UNIQUE = {
  multiple: "The puzzle has several solutions, so no clue is spare yet.",
  none: "The puzzle has no solution. The verdict says why.",
  unknown: "Time ran out before the puzzle was proved unique.",
};

/** @type {Task} */
async function heatMap({ work, board }, { subject, signal, show, draw }) {
  show(waiting("Counting solutions"));
  const { total, count, exact, picture, rarest } = await ask("counts", subject, signal);
  const chips = rarest.map(({ cell, digit, count: left }) => {
    const give = () => work.change({ do: "givens", cells: cell, digit });
    const label = `${cell} = ${digit}: ${left.toLocaleString("en")}`;
    return html("li", pointing(board, cell), button(label, give, { class: "link" }));
  });
  const key = "The warmer a candidate, the fewer solutions have it. The darker a cell, the more shade it.";
  draw(picture);
  return show(
    html("p", {}, html("b", {}, total), exact && count === 1 ? " solution." : " solutions."),
    Boolean(picture) && (count > 1 || !exact) && html("p", { class: "dim" }, key),
    chips.length > 0 && html("p", {}, "These givens would leave the fewest:"),
    html("ul", { class: "chips" }, ...chips),
  );
}

/** @type {Task} */
async function spareClues(setter, { subject, signal, show, draw }) {
  show(waiting("Trying the puzzle without each clue"));
  let audit = await ask("audit", { ...subject, after: 0 }, signal);
  while (audit.more) {
    const left = audit.undecided.length;
    draw(audit.picture);
    show(
      waiting(left ? `${plural(left, "clue")} left to try` : "Trying the spare clues together"),
      clueList(setter, audit.clues),
    );
    audit = await ask("audit", { ...subject, after: audit.more }, signal);
  }
  const { clues, together, picture } = audit;
  const [status, undecided] = [audit.partial ?? audit.status, audit.undecided.length];
  if (status !== "unique") return show(html("p", {}, NOT_UNIQUE[status]));
  const many = together ? "All of these could go, even at once." : "Any one of these could go, though perhaps not all.";
  const none = undecided ? "No spare clue was found." : "Every clue is needed.";
  const words = [none, "The solution stays unique without this."][clues.length] ?? many;
  const late =
    undecided > 0 && html("p", { class: "dim" }, `Time ran out with ${plural(undecided, "clue")} not judged.`);
  draw(picture);
  show(html("p", {}, words), late, clueList(setter, clues));
}

/** @param {SolvePath} path */
function summary({ solved, status, steps, stars, difficulty, minutes }) {
  const count = plural(steps.length, "step");
  if (!solved) return [status === "unknown" ? `Time ran out after ${count}.` : `Nothing more follows after ${count}.`];
  const rating =
    stars &&
    html(
      "span",
      { class: "stars", role: "img", "aria-label": `${stars} of 5 stars` },
      "★".repeat(stars).padEnd(5, "☆"),
    );
  return [rating || null, `${count}, difficulty ${difficulty?.toFixed(1)}, about ${plural(minutes ?? 1, "minute")}`];
}

/** The steps inside a step, as nested lists. @param {PathStep | undefined} step @returns {Child} */
function casesOf(step) {
  if (!step?.cases) return null;
  return html("ul", {}, ...step.cases.map((inner) => html("li", {}, inner.text, casesOf(inner))));
}

/** @type {Task} */
async function solvePath(_, { subject, signal, show, draw }) {
  show(waiting("Looking for the easiest steps"));
  const path = await ask("path", subject, signal);
  const { steps, moments } = path;
  let drawing = false;
  /** One picture at a time, until it is that of the step under the slider. */
  async function catchUp() {
    const n = slider.valueAsNumber;
    drawing = true;
    try {
      draw((await ask("moment", { ...subject, moment: moments[n] }, signal)).picture);
    } catch (error) {
      if (!signal.aborted) toast(wordsOf(error));
    }
    drawing = false;
    if (n !== slider.valueAsNumber && !signal.aborted) catchUp();
  }
  if (path.status === "none") return show(html("p", {}, NOT_UNIQUE.none));
  /** @type {HTMLInputElement} */
  const slider = html("input", {
    type: "range",
    min: 0,
    max: steps.length,
    value: 0,
    "aria-label": "Step",
    oninput: () => go(slider.valueAsNumber),
  });
  const said = html("div", { class: "step", "aria-live": "polite" });
  const hardest = Math.max(...steps.map(({ hardness }) => hardness), 1e-9);
  const bars = steps.map(({ hardness }, n) => {
    const bar = html("i", { onclick: () => go(n) });
    bar.style.setProperty("--share", String(Math.sqrt(Math.max(hardness, 0) / hardest)));
    return bar;
  });
  /** @param {number} wanted */
  function go(wanted) {
    const n = Math.max(0, Math.min(wanted, steps.length));
    const step = steps[n];
    const role = n === path.break_in ? "break-in" : n === path.hardest && "hardest";
    const heading = step ? `Step ${n + 1}: ${step.technique}` : path.solved ? "Solved" : "The path ends here";
    slider.valueAsNumber = n;
    bars.forEach((bar, i) => {
      bar.classList.toggle("now", i === n);
    });
    const tag = role && html("span", { class: "tag" }, role);
    refill(said, html("b", {}, heading), tag, html("p", {}, step?.text), casesOf(step));
    if (!drawing) catchUp();
  }
  show(
    html("p", {}, ...summary(path)),
    html(
      "div",
      { class: "slider" },
      iconButton("left", "Previous step", () => go(slider.valueAsNumber - 1)),
      html("div", { class: "grow" }, html("div", { class: "bars", "aria-hidden": true }, ...bars), slider),
      iconButton("right", "Next step", () => go(slider.valueAsNumber + 1)),
    ),
    said,
  );
  go(0);
}

/**
 * Shows each result as it comes, for the setter to pick one. Gives the reason if there is none.
 * @param {Setter} setter @param {Stage} stage @param {object} wishes
 */
async function offerResults(setter, { subject, signal, show, draw }, wishes) {
  const cards = html("ul", { class: "results" });
  const stop = button("Stop", () => setter.openTask(""));
  const status = html("div", {}, waiting("Adding clues"), stop);
  const texts = new Set();
  show(cards, status);
  for (let tried = 0; tried < RESULTS; tried++) {
    const found = await ask("finish", { ...subject, ...wishes, seed: Math.floor(Math.random() * 1e6) }, signal);
    if ("reason" in found && !texts.size) return found;
    if ("reason" in found) break;
    if (texts.has(found.text)) continue;
    texts.add(found.text);
    const take = () => {
      setter.openTask("");
      setter.work.replace(found.text);
    };
    const stars = found.stars ?? 5;
    const rating = { class: "rating", role: "img", "aria-label": plural(stars, "star") };
    const card = html(
      "li",
      { onpointerenter: () => draw(found.picture), onpointerleave: () => draw() },
      parsePicture(found.picture),
      html(
        "div",
        {},
        html("p", rating, "★".repeat(stars) + "☆".repeat(5 - stars)),
        html("p", {}, plural(found.clues, "clue"), found.trials ? `, ${plural(found.trials, "trial")}` : ""),
        ...found.notes.map((note) => html("p", { class: "dim" }, note)),
        button(`Take result ${texts.size}`, take),
      ),
    );
    cards.append(card);
    refill(status, waiting("Making another"), stop);
  }
  refill(
    status,
    button("Make others", () => setter.openTask("finish")),
  );
  return null;
}

/** @type {Task} */
async function finish(setter, stage) {
  const [{ findings }, { subject, signal, show }] = [setter, stage];
  show(waiting("Looking at the rules"));
  const { kinds: names } = await ask("kinds", subject, signal);
  if (!names.length) {
    const words = "These rules have no clue that could be added. Change the regions, or add a rule that has clues.";
    return show(html("p", {}, findings.status === "unique" ? "It has one solution already." : words));
  }
  const ticks = names.map((name) => tick(titled(name), true));
  /** @param {string} label @param {Texts} options */
  const choice = (label, options) =>
    html(
      "select",
      { "aria-label": label },
      ...Object.entries(options).map(([value, words]) => html("option", { value }, words)),
    );
  const difficulty = choice("Difficulty", { "": "Two or three stars", easy: "Easy", medium: "Medium", hard: "Hard" });
  const symmetry = choice("Symmetry", {
    none: "No symmetry",
    rotational: "Half turn",
    quarter: "Quarter turn",
    mirror: "Mirror",
    diagonal: "Diagonal",
  });
  /** @type {Child} */
  let reason = findings.status === "unique" && html("p", { class: "dim" }, "It has one solution already.");
  let { patience } = findings;
  let label = "Finish this puzzle";
  while (!signal.aborted) {
    await new Promise((resolve) => {
      const go = button(label, () => resolve(null), { class: "primary", icon: "spark" });
      const words = "Keep every clue, and add these until a person can solve it:";
      show(
        html("p", {}, words),
        html("div", { class: "ticks" }, ...ticks),
        html("div", { class: "row" }, difficulty, symmetry),
        reason,
        go,
      );
    });
    const place = names.filter((_, i) => ticks[i]?.box.checked);
    reason = html("p", { class: "remark grave" }, "Choose a kind of clue to add.");
    if (!place.length) continue;
    const wishes = { place, difficulty: difficulty.value, symmetry: symmetry.value, patience };
    const found = await offerResults(setter, stage, wishes);
    if (!found) return;
    reason = html("p", { class: "remark grave" }, found.reason);
    if (found.late) patience *= 5;
    label = found.late ? "Try for longer" : "Try again";
  }
}

/** @type {Record<string, {words: string, run: Task}>} */
export const TASKS = {
  counts: { words: "Counts", run: heatMap },
  spare: { words: "Spare clues", run: spareClues },
  path: { words: "Solve path", run: solvePath },
  finish: { words: "Finish", run: finish },
};
