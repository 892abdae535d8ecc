// Where a puzzle comes from: a ruleset, an example, a blank grid, a link, a draft or a file.

import { isBegun } from "../disk.js";
import { button, dialog, field, html, iconButton, parsePicture, refill, titled } from "../dom.js";
import { ask, wordsOf } from "../server.js";
import { waiting } from "../set/report.js";
import { drafts } from "../shelf.js";
import { importFile, importText } from "./import.js";

/** @typedef {import("../disk.js").Disk} Disk */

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

/** @param {Disk} disk */
export async function showStart(disk) {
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
  const size = html("input", { class: "short", value: "9x9", required: true, autofocus: true });
  const blank = form(
    async () => disk.start((await ask("blank", { genre: genre.value, size: size.value })).text),
    html("h3", {}, "A blank grid"),
    html(
      "div",
      { class: "row" },
      field("Genre", genre),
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
  const link = form(
    () => importText(disk, packed(lines) === packed(pasted.value) ? lines : pasted.value, penpaGenre.value),
    html("h3", {}, "From another tool, or drop a file here"),
    html("div", { class: "row" }, field("Link or puzzle text", pasted), forPenpa, html("button", {}, "Import")),
  );

  const cards = html("div", { class: "cards" });
  const yours = html("div", { class: "yours" });
  const box = dialog(
    "Start a puzzle",
    "wide start",
    html("div", { class: "pair" }, blank, link),
    problem,
    yours,
    html("h3", {}, "A ruleset, or an example of it"),
    cards,
  );
  box.addEventListener("drop", (event) => {
    const [file, text] = [event.dataTransfer?.files[0], event.dataTransfer?.getData("text")];
    event.preventDefault();
    if (file) attempt(() => importFile(disk, file));
    else if (text) attempt(() => importText(disk, text));
  });

  /** @param {string[]} files */
  const listYours = (files) => {
    const { folder } = disk.work;
    /** One that is saved is listed as a file, unless that is gone. @param {Draft} draft */
    const onDisk = (draft) =>
      draft.text === draft.saved?.text && (draft.folder !== folder || files.includes(draft.file ?? ""));
    const kept = drafts.all().filter((draft) => isBegun(draft) && !onDisk(draft));
    const rows = kept.map((draft) => {
      const name = nameOf(draft);
      const open = { type: "button", class: "quiet grow", onclick: () => attempt(() => disk.resume(draft)) };
      const discard = () => {
        if (confirm(`Discard the draft “${name}”?`)) drafts.remove(draft.id);
        listYours(files);
      };
      return html(
        "li",
        {},
        html("button", open, html("b", {}, name), html("span", { class: "dim" }, ago(draft.when))),
        draft.id !== disk.work.draft.id && iconButton("cross", `Discard ${name}`, discard),
      );
    });
    const named = files.map((file) =>
      html(
        "li",
        {},
        button(file, () => attempt(() => disk.openFile(file)), { class: "link" }),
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
    const [{ files }, { examples, genres, sizes }] = await Promise.all([ask("opening"), ask("starts")]);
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
    for (const { title, text, ruleset, picture } of examples) {
      const choices = [
        button("Set my own", () => attempt(() => disk.start(ruleset)), { "aria-label": `Set my own ${title}` }),
        button("Example", () => attempt(() => disk.start(text)), { "aria-label": `Example of ${title}` }),
      ];
      const words = html("p", {}, html("b", {}, title));
      cards.append(html("article", {}, parsePicture(picture), words, html("div", { class: "row" }, ...choices)));
    }
  } catch (error) {
    refill(problem, wordsOf(error));
  }
}
