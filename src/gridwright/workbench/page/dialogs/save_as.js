// Asks for a file's name, and before replacing a file that has it.

import { wordsOf } from "../ask.js";
import { button, dialog, field, html, refill, toast } from "../dom.js";

/** @param {import("../keeper.js").Keeper} keeper */
export function showSaveAs(keeper) {
  const problem = html("div", { class: "problem", role: "alert" });
  const name = html("input", {
    value: `${keeper.stem}.yaml`,
    required: true,
    autofocus: true,
    spellcheck: "false",
    oninput: () => refill(problem),
  });
  const typed = () => name.value.trim().replace(/(\.ya?ml)?$/i, (ending) => ending || ".yaml");
  /** What is said of a name is shown only while it stands in the field. @param {string} file @param {Child[]} words */
  const say = (file, ...words) => file === typed() && refill(problem, ...words);
  /** @param {string} file @param {string} [stamp] */
  const attempt = async (file, stamp) => {
    try {
      const other = await keeper.write(file, stamp);
      if (other) {
        const replace = button("Replace it", () => attempt(file, other.stamp));
        say(file, `${file} already exists. `, replace);
      } else {
        box.close();
        toast(`Saved ${file}`);
      }
    } catch (error) {
      say(file, wordsOf(error));
    }
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(typed());
  };
  const where = html("p", { class: "dim" }, keeper.destination);
  const save = html("footer", {}, html("button", { class: "primary" }, "Save"));
  const box = dialog("Save as", "small", html("form", { onsubmit }, field("File name", name), where, problem, save));
  name.setSelectionRange(0, keeper.stem.length);
}
