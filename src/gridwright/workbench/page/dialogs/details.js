// The puzzle's title, author, board, digits, solution code and notes.

import { choice, dialog, field, html, toast } from "../dom.js";

/** @param {Outline} outline */
function textsOf({ title, author, height, width, tiling, wrap, grids, digits, code, notes }) {
  const corners = grids.map(({ name, first, last }) => `${name}: ${first} ${last}`).join(", ");
  return { title, author, size: `${height}x${width}`, tiling: tiling.name, wrap, grids: corners, digits, code, notes };
}

/** @param {import("../work.js").Work} work @param {import("../keeper.js").Keeper} keeper */
export function showDetails(work, keeper) {
  if (!work.outline || work.mistake) return toast("Mend the file first.");
  const inputs = {
    title: html("input", { autofocus: true }),
    author: html("input"),
    size: html("input", { required: true }),
    tiling: choice({ square: "Squares", hex: "Hexagons" }),
    wrap: choice({ "": "None", rows: "Left and right", columns: "Top and bottom", both: "All four" }),
    grids: html("input", { placeholder: "upper: r1c1 r6c6, lower: r5c4 r10c9" }),
    digits: html("input", { placeholder: "As the rules say, or 0-8" }),
    code: html("input", { placeholder: "row 4, column 4" }),
    notes: html("textarea", { rows: 3 }),
  };
  const fields = Object.entries(inputs);
  /** What each field held when it was last filled from the file. @type {Texts} */
  const shown = Object.fromEntries(fields.map(([key]) => [key, ""]));
  // The file may change while the dialog is open. Fields that were left alone follow it, and are not sent.
  const follow = () => {
    /** @type {Texts} */
    const texts = work.outline ? textsOf(work.outline) : shown;
    for (const [key, input] of fields.filter(([key, input]) => input.value === shown[key])) {
      if (input.value !== texts[key]) input.value = texts[key] ?? "";
      shown[key] = input.value;
    }
  };
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const edited = fields.filter(([key, input]) => input.value !== shown[key]);
    const change = { do: "details", ...Object.fromEntries(edited.map(([key, input]) => [key, input.value])) };
    await keeper.watch();
    work.inTurn(async () => (!edited.length || (await work.apply([change]))) && box.close());
  };
  const form = html(
    "form",
    { onsubmit },
    field("Title", inputs.title),
    field("Author", inputs.author),
    html("div", { class: "row" }, field("Size, rows by columns", inputs.size), field("Digits", inputs.digits)),
    html("div", { class: "row" }, field("Cells", inputs.tiling), field("Edges that wrap round", inputs.wrap)),
    field("Several grids, each by two corners", inputs.grids),
    field("Solution code", inputs.code),
    field("Notes", inputs.notes),
    html("footer", {}, html("button", { class: "primary" }, "Apply")),
  );
  const box = dialog("About this puzzle", "small", form);
  follow();
  work.addEventListener("outline", follow);
  box.addEventListener("close", () => work.removeEventListener("outline", follow));
}
