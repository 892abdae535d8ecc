// Where a puzzle comes from: a ruleset, an example, a blank grid, a link, a draft or a file.

import { ask, wordsOf } from "../ask.js";
import { button, choice, dialog, field, html, iconButton, parsePicture, refill, titled } from "../dom.js";
import { isBegun } from "../keeper.js";
import { waiting } from "../set/report.js";
import { drafts } from "../shelf.js";
import { importFile, importText } from "./import.js";

/** @typedef {import("../keeper.js").Keeper} Keeper */

const BOARDS = {
  squares: "Squares",
  hexagons: "Hexagons",
  cylinder: "Cylinder",
  torus: "Torus",
  twins: "Twin grids",
  overlapping: "Overlapping",
  samurai: "Samurai",
  outside: "With a margin",
};

/** A draft's title or file, or else its size and first rules. @param {Draft} draft */
function nameOf({ title, file, text }) {
  const size = text.match(/^size: *(\S+)/m)?.[1] ?? "";
  const rules = new Set(text.match(/(?<=^ *- )[a-z][\w-]*/gm));
  return title || file || `Untitled ${size} ${[...rules].slice(0, 3).join(", ")}`.trim();
}

/** @param {number} when */
function ago(when) {
  const minutes = Math.round((Date.now() - when) / 60_000);
  if (minutes < 1) return "just now";
  return minutes < 60
    ? `${minutes} min ago`
    : new Date(when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * A newcomer sees first what teaches: the three steps, and puzzles to play.
 * @param {Keeper} keeper @param {{enter(mode: "set" | "play"): void, tour(): void}} page
 */
export async function showStart(keeper, page, isNewcomer = false) {
  /** @param {string} text @param {"set" | "play"} mode */
  const open = (text, mode) => {
    keeper.start(text);
    page.enter(mode);
  };
  const problem = html("div", { class: "problem", role: "alert" });
  /** @param {() => unknown} start gives false if the user thought better of it */
  const attempt = async (start) => {
    try {
      refill(problem, waiting("Reading"));
      if ((await start()) === false) refill(problem);
      else box.close();
    } catch (error) {
      refill(problem, wordsOf(error));
      problem.scrollIntoView({ block: "nearest" });
    }
  };
  /** @param {() => unknown} start @param {Child[]} children */
  const form = (start, ...children) => {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      attempt(start);
    };
    return html("form", { onsubmit }, ...children);
  };

  const genre = html("select", {}, html("option", { value: "sudoku" }, "Sudoku"));
  const size = html("input", { class: "short", value: "9x9", required: true, autofocus: !isNewcomer });
  const board = choice(BOARDS);
  const blank = form(
    async () => open((await ask("blank", { genre: genre.value, size: size.value, board: board.value })).text, "set"),
    html("h3", {}, "A blank grid"),
    html(
      "div",
      { class: "row" },
      field("Genre", genre),
      field("Board", board),
      field("Size", size),
      html("button", { class: "primary" }, "Start"),
    ),
  );

  const pasted = html("input", { required: true, placeholder: "SudokuPad, SudokuMaker, Penpa+, puzz.link…" });
  const penpaGenre = html("select", {}, html("option", { value: "" }, "As the link says"));
  const forPenpa = field("Penpa+ genre", penpaGenre);
  forPenpa.hidden = true;
  let lines = ""; // a one-line field loses the line ends of a pasted file
  pasted.addEventListener("paste", (event) => {
    lines = event.clipboardData?.getData("text") ?? "";
  });
  pasted.addEventListener("input", () => {
    forPenpa.hidden = !/penpa|m=(edit|solve)/.test(pasted.value);
  });
  const packed = (/** @type {string} */ text) => text.replace(/\s/g, "");
  /** @type {HTMLInputElement} */
  const picker = html("input", {
    type: "file",
    hidden: true,
    onchange: () => {
      const [file] = picker.files ?? [];
      if (file) attempt(() => importFile(keeper, file));
      picker.value = "";
    },
  });
  const choose = button("open a file", () => picker.click(), { class: "link" });
  const link = form(
    () => importText(keeper, packed(lines) === packed(pasted.value) ? lines : pasted.value, penpaGenre.value),
    html("h3", {}, "From another tool, or ", choose, picker),
    html("div", { class: "row" }, field("Link or puzzle text", pasted), forPenpa, html("button", {}, "Import")),
  );

  const tour = () => {
    box.close();
    page.tour();
  };
  const pitch = "State a rule in a line or two, and get a proof, a solve path, new puzzles and a link to play. ";
  const welcome = html(
    "div",
    { class: "welcome" },
    html("p", {}, pitch, keeper.site && html("a", { href: `${keeper.site}manual/` }, "Read the manual.")),
    button("Invent a rule, in three steps", tour, { class: "primary", icon: "spark", autofocus: isNewcomer }),
  );
  const cards = () => html("div", { class: "cards" });
  const shelves = { founding: cards(), genres: cards(), boards: cards() };
  const yours = html("div", { class: "yours" });
  const teaching = [welcome, html("h3", {}, "Play a new ruleset, or set your own"), shelves.founding];
  const starting = [html("div", { class: "pair" }, blank, link), problem, yours];
  const box = dialog(
    "Start a puzzle",
    "wide start",
    ...(isNewcomer ? [...teaching, ...starting] : [...starting, ...teaching]),
    html("h3", {}, "Genres, mixed"),
    shelves.genres,
    html("h3", {}, "Other boards"),
    shelves.boards,
  );
  box.addEventListener("drop", (event) => {
    const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text")];
    event.preventDefault();
    if (file) attempt(() => importFile(keeper, file));
    else if (text) attempt(() => importText(keeper, text));
  });

  /** @param {Map<string, () => unknown>} files */
  const listYours = (files) => {
    const { folder } = keeper.work;
    /** One that is saved is listed as a file, unless that is gone. @param {Draft} draft */
    const onDisk = (draft) =>
      draft.text === draft.saved?.text && (draft.folder !== folder || files.has(draft.file ?? ""));
    const kept = drafts.all().filter((draft) => isBegun(draft) && !onDisk(draft));
    const rows = kept.map((draft) => {
      const name = nameOf(draft);
      const resume = { type: "button", class: "quiet grow", onclick: () => attempt(() => keeper.resume(draft)) };
      const discard = () => {
        if (confirm(`Discard the draft “${name}”?`)) drafts.remove(draft.id);
        listYours(files);
      };
      return html(
        "li",
        {},
        html("button", resume, html("b", {}, name), html("span", { class: "dim" }, ago(draft.when))),
        draft.id !== keeper.work.draft.id && iconButton("cross", `Discard ${name}`, discard),
      );
    });
    const named = [...files].map(([file, openFile]) =>
      html(
        "li",
        {},
        button(file, () => attempt(openFile), { class: "link" }),
      ),
    );
    refill(
      yours,
      rows.length > 0 &&
        html("section", {}, html("h3", {}, "Drafts in this browser"), html("ul", { class: "clues" }, ...rows)),
      named.length > 0 &&
        html(
          "section",
          {},
          html("h3", { title: folder }, "Files in this folder"),
          html("ul", { class: "chips" }, ...named),
        ),
    );
  };

  try {
    const [files, { examples, genres, sizes }] = await Promise.all([keeper.files(), ask("starts")]);
    listYours(files);
    const options = (/** @type {string[]} */ names) =>
      names.map((name) => html("option", { value: name }, titled(name)));
    genre.append(...options(genres.filter((name) => name !== "sudoku")), html("option", { value: "" }, "No rules yet"));
    // Once a size has been typed, the field no longer follows its default.
    const usual = size.defaultValue;
    genre.addEventListener("change", () => {
      size.defaultValue = sizes[genre.value] ?? usual;
    });
    penpaGenre.append(...options(genres));
    for (const example of examples) {
      const { title, text, ruleset, picture } = example;
      /** @param {string} words @param {string} label @param {string} file @param {"set" | "play"} mode */
      const way = (words, label, file, mode) =>
        button(words, () => attempt(() => open(file, mode)), {
          "aria-label": `${label} ${title}`,
          class: `to-${mode}`,
        });
      const choices = [
        way("Play", "Play", text, "play"),
        way("Set my own", "Set my own", ruleset, "set"),
        way("Example", "Example of", text, "set"),
      ];
      const words = html("p", {}, html("b", {}, title));
      const card = html("article", {}, parsePicture(picture), words, html("div", { class: "row" }, ...choices));
      shelves[example.shelf].append(card);
    }
  } catch (error) {
    refill(problem, wordsOf(error));
  }
}
