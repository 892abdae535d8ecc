// Puts the page together: the bar along the top, the two modes, and the keys that work everywhere.

import { wordsOf } from "./ask.js";
import { showDetails } from "./dialogs/details.js";
import { showHelp } from "./dialogs/help.js";
import { importFile, importText } from "./dialogs/import.js";
import { showShare } from "./dialogs/share.js";
import { showStart } from "./dialogs/start.js";
import { button, html, icon, iconButton, refill, segments, toast } from "./dom.js";
import { FIRST_TEXT } from "./keeper.js";
import { plainBoard } from "./layout.js";
import { Player } from "./play/player.js";
import { Setter } from "./set/setter.js";
import { prefer, preference } from "./shelf.js";
import { Tour } from "./tour.js";

/** @typedef {import("./keeper.js").Keeper} Keeper */

/** @type {[string, string][]} */
const MODES = [
  ["set", "Set"],
  ["play", "Play"],
];

function switchTheme() {
  const dark = getComputedStyle(document.documentElement).getPropertyValue("--dark").trim() === "1";
  document.documentElement.dataset.theme = dark ? "light" : "dark";
  prefer("theme", document.documentElement.dataset.theme);
}

/** @param {EventTarget | null} target */
const takesText = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

/** A guess at the grid's size, for as long as no job has read the text. @param {string} text */
function sizeIn(text) {
  const [, height = 9, width = 9] = text.match(/^size: *(\d\d?)x(\d\d?)/m) ?? [];
  return { height: Number(height), width: Number(width) };
}

class Page {
  #modes = html("div", { class: "mode-switch" });
  #name = html("span");
  #undo = iconButton("undo", "Undo", () => this.mode.travel("undo"));
  #redo = iconButton("redo", "Redo", () => this.mode.travel("redo"));
  #save = button("Save", () => this.keeper.save(), { icon: "save", class: "quiet", "aria-label": "Save" });
  #tour;

  /** @param {Keeper} keeper */
  constructor(keeper) {
    const { work } = keeper;
    this.keeper = keeper;
    this.setter = new Setter(work, keeper);
    this.player = new Player(work);
    /** @type {Setter | Player} */
    this.mode = this.setter;
    this.#tour = new Tour(keeper, this.setter, () => this.enter("play"));
    this.setter.element.hidden = this.player.element.hidden = true;
    keeper.banner.before(this.#header());
    keeper.banner.after(this.#tour.element, ...(keeper.onlyPlays ? [] : [this.setter.element]), this.player.element);
    work.on("text", () => this.#showHeader());
    this.player.changed = () => this.#showHeader();
    this.setter.changed = () => this.#tour.show();
    addEventListener("keydown", (event) => this.#onKey(event));
    if (keeper.onlyPlays) return;
    addEventListener("paste", (event) => this.#receive(event, event.clipboardData));
    addEventListener("drop", (event) => this.#receive(event, event.dataTransfer));
    addEventListener("dragover", (event) => event.preventDefault());
  }

  #header() {
    const { keeper } = this;
    const { work } = keeper;
    const logo = html("img", { src: new URL("logo.svg", import.meta.url).href, alt: "" });
    const heading = html("h1", {}, logo, html("span", {}, "Gridwright"));
    const nav = (/** @type {Child[]} */ ...own) =>
      html(
        "nav",
        { "aria-label": "Puzzle" },
        this.#undo,
        this.#redo,
        ...own,
        iconButton("theme", "Light or dark", switchTheme),
        iconButton("help", "Keys and help", () => showHelp(keeper.site)),
      );
    if (keeper.onlyPlays) {
      const own = html("a", { class: "button quiet", href: keeper.site, target: "_blank" }, "Set your own");
      return html("header", { class: "top" }, heading, html("p", { class: "title" }, this.#name), own, nav());
    }
    const title = {
      class: "quiet title",
      title: "Title, size and solution code",
      onclick: () => showDetails(work, keeper),
    };
    return html(
      "header",
      { class: "top" },
      heading,
      html("button", title, this.#name, icon("pencil")),
      this.#modes,
      nav(
        button("New", () => showStart(keeper, this), { icon: "folder", class: "quiet", "aria-label": "New or open" }),
        this.#save,
        button("Share", () => showShare(work, keeper), { icon: "share", class: "primary", "aria-label": "Share" }),
      ),
    );
  }

  async begin() {
    const { keeper, player } = this;
    let trouble = "";
    try {
      await keeper.begin();
    } catch (error) {
      trouble = wordsOf(error);
    }
    if (!keeper.work.draft.id) {
      if (keeper.onlyPlays) return refill(keeper.banner, trouble);
      keeper.start(FIRST_TEXT);
      showStart(keeper, this, true);
    }
    if (trouble) toast(trouble);
    for (const { board } of [this.setter, player]) board.layOut(plainBoard(sizeIn(keeper.work.text)), "");
    if (keeper.onlyPlays) return this.enter("play");
    // A tab that is reloaded stays as it was. A new one must not give away the solution of a game that is under way.
    this.enter(location.hash.slice(1) || history.state?.mode || ((await player.isUnderWay()) ? "play" : "set"));
  }

  /** @param {string} name */
  enter(name) {
    const { setter, player } = this;
    const plays = name === "play";
    this.mode.leave();
    this.mode = plays ? player : setter;
    if (!this.keeper.onlyPlays)
      history.replaceState({ ...history.state, mode: name }, "", plays ? "#play" : location.pathname);
    setter.element.hidden = plays;
    player.element.hidden = !plays;
    refill(
      this.#modes,
      segments("Mode", MODES, plays ? "play" : "set", (chosen) => this.enter(chosen)),
    );
    this.mode.enter();
    this.#showHeader();
    this.#tour.show();
  }

  tour() {
    this.enter("set");
    this.#tour.begin();
  }

  #showHeader() {
    const { work } = this.keeper;
    const title = work.draft.title || "Untitled puzzle";
    refill(this.#name, title);
    document.title = `${work.draft.file && work.unsaved ? "• " : ""}${title} – Gridwright`;
    this.#undo.disabled = !this.mode.canTravel("undo");
    this.#redo.disabled = !this.mode.canTravel("redo");
    this.#save.classList.toggle("unsaved", work.unsaved || work.missing);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const { keeper, mode, setter } = this;
    const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    const inField = event.target instanceof HTMLInputElement && takesText(event.target);
    if (key === "s" && !keeper.onlyPlays) event.shiftKey ? keeper.saveAs() : keeper.save();
    else if (key === "o" && !keeper.onlyPlays) showStart(keeper, this);
    else if (key === "k" && mode === setter && !keeper.onlyPlays) setter.addRule();
    else if ((key === "z" || key === "y") && !inField) mode.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    else if (event.key === "F1") showHelp(keeper.site);
    else {
      // After a click on a tool, typing still goes to the grid.
      const elsewhere = event.target !== mode.board.element && !takesText(event.target);
      const pressesButton = event.target !== document.body && ["Enter", " "].includes(event.key);
      if (elsewhere && !pressesButton) mode.board.key(event);
      if (event.defaultPrevented) mode.board.element.focus({ preventScroll: true });
      return;
    }
    event.preventDefault();
  }

  /** Pasting a link or dropping a file anywhere opens it. @param {Event} event @param {DataTransfer | null} data */
  async #receive(event, data) {
    const { target } = event;
    const [file, text] = [data?.files[0], data?.getData("text") ?? ""];
    const overAll =
      target instanceof HTMLTextAreaElement && target.selectionEnd - target.selectionStart === target.value.length;
    if (event.defaultPrevented || !(file || !takesText(target) || (overAll && /^\s*https?:/.test(text)))) return;
    if (document.querySelector("dialog[open]")) {
      if (event.type === "drop") event.preventDefault(); // or the browser would leave the page to show it
      return;
    }
    event.preventDefault();
    try {
      if (file) await importFile(this.keeper, file);
      else if (text.trim().length > 15) await importText(this.keeper, text);
    } catch (error) {
      toast(wordsOf(error));
    }
  }
}

/** @param {Keeper} keeper */
export async function run(keeper) {
  document.documentElement.dataset.theme = preference("theme", "");
  // Until a server admits the page, there is only the banner that says why not.
  document.body.append(keeper.banner);
  await keeper.reach();
  await new Page(keeper).begin();
}
