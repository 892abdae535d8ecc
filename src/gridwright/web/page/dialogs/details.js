// The puzzle's title, author, size, digits, solution code and notes.

import { dialog, field, html, toast } from "../dom.js";

/** @param {import("../work.js").Work} work */
export function showDetails(work) {
  const { outline } = work;
  if (!outline || work.mistake) return toast("Mend the file first.");
  const inputs = {
    title: html("input", { value: outline.title, autofocus: true }),
    author: html("input", { value: outline.author }),
    size: html("input", { value: `${outline.height}x${outline.width}`, required: true }),
    digits: html("input", { value: outline.digits, placeholder: "As the rules say, or 0-8" }),
    code: html("input", { value: outline.code, placeholder: "row 4, column 4" }),
    notes: html("textarea", { rows: 3 }, outline.notes),
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const texts = Object.fromEntries(Object.entries(inputs).map(([key, input]) => [key, input.value]));
    work.inTurn(async () => (await work.apply([{ do: "details", ...texts }])) && box.close());
  };
  const form = html(
    "form",
    { onsubmit },
    field("Title", inputs.title),
    field("Author", inputs.author),
    html("div", { class: "row" }, field("Size, rows by columns", inputs.size), field("Digits", inputs.digits)),
    field("Solution code", inputs.code),
    field("Notes", inputs.notes),
    html("footer", {}, html("button", { class: "primary" }, "Apply")),
  );
  const box = dialog("About this puzzle", "small", form);
}
