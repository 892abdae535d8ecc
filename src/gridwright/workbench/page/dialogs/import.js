// Opens another tool's puzzle as a new draft, and asks for the genre of a drawing that does not give it.

import { ask, Refusal } from "../ask.js";
import { button, dialog, html, titled } from "../dom.js";

/** @typedef {import("../keeper.js").Keeper} Keeper */

const LARGEST_FILE = 2_000_000; // bytes, as in limits.py

const UNNAMED = "unnamed";

/** The genre that the user picks, or UNNAMED, or "" if the dialog is closed. @param {GenreChoice} choice @returns {Promise<string>} */
function chooseGenre({ fitting, others, rules }) {
  /** @param {string} heading @param {string[]} names */
  const choices = (heading, names) => {
    const buttons = names.map((name) => button(titled(name), () => box.close(name)));
    return names.length ? [html("h3", {}, heading), html("div", { class: "row" }, ...buttons)] : [];
  };
  const unnamed = button("None of these: open it with its rules unread", () => box.close(UNNAMED), { class: "link" });
  /** @type {HTMLDialogElement} */
  const box = dialog(
    "Which genre is it?",
    "genres",
    html("p", {}, "A Penpa+ link holds only a drawing. Pick the genre whose usual rules it follows."),
    rules && html("p", { class: "dim" }, `Its setter wrote: “${rules}”`),
    ...choices("These fit what is drawn", fitting),
    ...choices(fitting.length ? "Other genres" : "No genre fits all that is drawn", others),
    html("footer", {}, unnamed),
  );
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));
}

/** @param {Keeper} keeper @param {object} source @param {string | null} [name] @returns {Promise<boolean>} */
async function open(keeper, source, name = null) {
  const { text, choice } = await ask("import", source);
  const genre = choice ? await chooseGenre(choice) : UNNAMED;
  if (genre !== UNNAMED) return Boolean(genre) && open(keeper, { ...source, genre });
  keeper.start(text, name);
  return true;
}

/** Whether the text, of any format, was opened. @param {Keeper} keeper @param {string} text */
export const importText = (keeper, text, genre = "") => open(keeper, { text, genre });

/** The job gets the bytes, since it knows more encodings than `File.text`. @param {Keeper} keeper @param {File} file */
export async function importFile(keeper, file) {
  const refusal = (/** @type {string} */ why) => new Refusal({ message: `${file.name} ${why}`, line: null });
  if (file.type.startsWith("image/")) throw refusal("is a picture. Give the puzzle’s link or its file instead.");
  // Of a file that is too large, enough is sent for the job to say so.
  const start = file.slice(0, LARGEST_FILE + 1);
  const content = await start.arrayBuffer().catch(() => Promise.reject(refusal("is not a file that can be read.")));
  const base64 = btoa(Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte)).join(""));
  return open(keeper, { base64 }, /\.ya?ml$/i.test(file.name) ? file.name : null);
}
