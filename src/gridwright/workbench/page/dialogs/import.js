// Opens another tool's puzzle as a new draft, and asks for the genre of a drawing that does not give it.

import { button, dialog, html, titled } from "../dom.js";
import { ask, Refusal } from "../server.js";

/** @typedef {import("../disk.js").Disk} Disk */

const LARGEST_FILE = 2_000_000; // bytes, which is the server's limit too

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

/** @param {Disk} disk @param {object} source @returns {Promise<boolean>} */
async function open(disk, source) {
  const { text, choice } = await ask("import", source);
  const genre = choice ? await chooseGenre(choice) : UNNAMED;
  if (genre !== UNNAMED) return Boolean(genre) && open(disk, { ...source, genre });
  disk.start(text);
  return true;
}

/** Whether the text, of any format, was opened. @param {Disk} disk @param {string} text */
export const importText = (disk, text, genre = "") => open(disk, { text, genre });

/** The server gets the bytes, since it knows more encodings than `File.text`. @param {Disk} disk @param {File} file */
export async function importFile(disk, file) {
  const refusal = (/** @type {string} */ why) => new Refusal({ message: `${file.name} ${why}`, line: null });
  if (file.type.startsWith("image/")) throw refusal("is a picture. Give the puzzle’s link or its file instead.");
  // Of a file that is too large, enough is sent for the server to say so.
  const start = file.slice(0, LARGEST_FILE + 1);
  const content = await start.arrayBuffer().catch(() => Promise.reject(refusal("is not a file that can be read.")));
  const base64 = btoa(Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte)).join(""));
  return open(disk, { base64 });
}
