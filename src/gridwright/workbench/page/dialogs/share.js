// Links, posts and pictures of the puzzle.

import { ask, Latest } from "../ask.js";
import { button, dialog, download, field, html, refill, tick, toast } from "../dom.js";
import { waiting } from "../set/report.js";

const ADDRESSES = { play: "To play here", edit: "To edit here" };
const FORMATS = {
  sudokupad: "SudokuPad",
  penpa: "Penpa+",
  fpuzzles: "f-puzzles",
  puzzlink: "puzz.link",
  lmd: "LMD post",
  yaml: "Puzzle file",
};
const SHOWN = {
  puzzle: "The puzzle",
  solution: "The solution",
  candidates: "The candidates",
  conflict: "The clash",
  steps: "The solve path",
  fog: "The start, in fog",
};

/** @param {string} stem @param {Download} download */
function saveDownload(stem, { ending, base64 }) {
  download(
    stem + ending,
    Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
  );
}

/** @param {string} text */
export function copyButton(text, look = "") {
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => toast("Copied"),
      () => toast("The browser refused. Select the text and copy it."),
    );
  return button("Copy", copy, { class: look });
}

/** @param {import("../work.js").Work} work @param {import("../keeper.js").Keeper} keeper */
export function showShare(work, keeper) {
  const questions = new Latest();
  const [link, picture] = [
    html("div", { class: "result", "aria-live": "polite" }),
    html("div", { "aria-live": "polite" }),
  ];
  const checked = tick("Check the answer in the player", true, () => last && write(last));
  let last = "";
  /** @param {HTMLElement} where @param {(signal: AbortSignal) => Promise<unknown>} question */
  const run = (where, question) => {
    for (const other of box.querySelectorAll(".waiting")) other.remove();
    refill(where, waiting("Working"));
    questions.run(question, ({ message }) => refill(where, html("p", { class: "problem" }, message)));
  };
  /** @param {string} to */
  const write = (to, force = false) => {
    const isAddress = to in ADDRESSES;
    last = to;
    checked.hidden = isAddress;
    for (const made of formats) made.setAttribute("aria-pressed", String(made.dataset.to === to));
    run(link, async (signal) => {
      const request = { ...work.subject, to, force, solution: checked.box.checked };
      const found = await ask(isAddress ? "address" : "export", request, signal);
      const { download: files } = found;
      const text = (isAddress ? keeper.site : "") + (found.text ?? "");
      if (found.refusal)
        return refill(
          link,
          html("p", { class: "problem" }, found.refusal),
          button("Export it anyway", () => write(to, true)),
        );
      refill(
        link,
        html("textarea", { class: "code", readonly: true, rows: 4, "aria-label": "Exported text" }, text),
        html(
          "div",
          { class: "row" },
          copyButton(text, "primary"),
          /^https?:/.test(text) &&
            html("a", { class: "button", href: text, target: "_blank", rel: "noreferrer" }, "Open"),
          files && button("Download with its pictures", () => saveDownload(keeper.stem, files)),
          to === "yaml" && button("Download", () => download(`${keeper.stem}.yaml`, `${text}\n`)),
        ),
        ...(found.notes ?? []).map((note) => html("p", { class: "remark mild" }, note)),
      );
    });
  };
  const offered = keeper.site ? { ...ADDRESSES, ...FORMATS } : FORMATS;
  const formats = Object.entries(offered).map(([to, words]) => button(words, () => write(to), { "data-to": to }));
  const show = html("select", {}, ...Object.entries(SHOWN).map(([value, words]) => html("option", { value }, words)));
  const rules = tick("With the rules", false);
  /** @param {string} kind */
  const render = (kind) =>
    run(picture, async (signal) => {
      const found = await ask("render", { ...work.subject, kind, show: show.value, rules: rules.box.checked }, signal);
      saveDownload(show.value === "puzzle" ? keeper.stem : `${keeper.stem}-${show.value}`, found.download);
      refill(picture);
    });
  const kinds = ["png", "svg", "pdf"].map((kind) => button(kind.toUpperCase(), () => render(kind), { icon: "save" }));
  const box = dialog(
    "Share",
    "share",
    html("h3", {}, "A link or a post"),
    html("div", { class: "row" }, ...formats),
    checked,
    link,
    html("h3", {}, "A picture"),
    html("div", { class: "row" }, field("Showing", show), ...kinds),
    rules,
    picture,
  );
  box.addEventListener("close", () => questions.cancel());
  formats[0]?.focus();
  write(keeper.site ? "play" : "sudokupad");
}
