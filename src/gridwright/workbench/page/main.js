// Puts the page together: the bar along the top, the two modes, and the keys that work everywhere.

import { showDetails } from "./dialogs/details.js";
import { showHelp } from "./dialogs/help.js";
import { importFile, importText } from "./dialogs/import.js";
import { showShare } from "./dialogs/share.js";
import { showStart } from "./dialogs/start.js";
import { Disk, FIRST_TEXT } from "./disk.js";
import { button, html, icon, iconButton, refill, segments, toast } from "./dom.js";
import { Player } from "./play/player.js";
import { wordsOf } from "./server.js";
import { Setter } from "./set/setter.js";
import { prefer, preference } from "./shelf.js";
import { Work } from "./work.js";

const work = new Work();
const disk = new Disk(work);
const setter = new Setter(work, disk);
const player = new Player(work);
const header = html("header", { class: "top" });
/** @type {Setter | Player} */
let mode = setter;

/** @param {string} name */
function enter(name) {
  mode.leave();
  mode = name === "play" ? player : setter;
  history.replaceState({ ...history.state, mode: name }, "", mode === player ? "#play" : location.pathname);
  setter.element.hidden = mode !== setter;
  player.element.hidden = mode !== player;
  refill(modes, segments("Mode", MODES, mode === player ? "play" : "set", enter));
  mode.enter();
  showHeader();
}

function switchTheme() {
  const dark = getComputedStyle(document.documentElement).getPropertyValue("--dark").trim() === "1";
  document.documentElement.dataset.theme = dark ? "light" : "dark";
  prefer("theme", document.documentElement.dataset.theme);
}

/** @type {[string, string][]} */
const MODES = [
  ["set", "Set"],
  ["play", "Play"],
];
const modes = html("div", { class: "mode-switch" });
const name = html("span");
const undo = iconButton("undo", "Undo", () => mode.travel("undo"));
const redo = iconButton("redo", "Redo", () => mode.travel("redo"));
const save = button("Save", () => disk.save(), { icon: "save", class: "quiet", "aria-label": "Save" });

function showHeader() {
  const title = work.draft.title || "Untitled puzzle";
  refill(name, title);
  document.title = `${work.draft.file && work.unsaved ? "• " : ""}${title} – Gridwright`;
  undo.disabled = !mode.canTravel("undo");
  redo.disabled = !mode.canTravel("redo");
  save.classList.toggle("unsaved", work.unsaved || work.missing);
}

/** @param {EventTarget | null} target */
const takesText = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  const inField = event.target instanceof HTMLInputElement && takesText(event.target);
  if (key === "s") event.shiftKey ? disk.saveAs() : disk.save();
  else if (key === "o") showStart(disk);
  else if (key === "k" && mode === setter) setter.addRule();
  else if ((key === "z" || key === "y") && !inField) mode.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  else if (event.key === "F1") showHelp();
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
async function receive(event, data) {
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
    if (file) await importFile(disk, file);
    else if (text.trim().length > 15) await importText(disk, text);
  } catch (error) {
    toast(wordsOf(error));
  }
}

document.documentElement.dataset.theme = preference("theme", "");
header.append(
  html("h1", {}, html("img", { src: "logo.svg", alt: "" }), html("span", {}, "Gridwright")),
  html(
    "button",
    { class: "quiet title", title: "Title, size and solution code", onclick: () => showDetails(work, disk) },
    name,
    icon("pencil"),
  ),
  modes,
  html(
    "nav",
    { "aria-label": "Puzzle" },
    undo,
    redo,
    button("New", () => showStart(disk), { icon: "folder", class: "quiet", "aria-label": "New or open" }),
    save,
    button("Share", () => showShare(work, disk), { icon: "share", class: "primary", "aria-label": "Share" }),
    iconButton("theme", "Light or dark", switchTheme),
    iconButton("help", "Keys and help", showHelp),
  ),
);
// Until the server admits the page, there is only the banner that says why not.
document.body.append(disk.banner);
const opening = await disk.reach();
disk.banner.before(header);
disk.banner.after(setter.element, player.element);
work.on("text", showHeader);
player.changed = showHeader;
addEventListener("keydown", onKey);
addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragover", (event) => event.preventDefault());

if (!(await disk.begin(opening).catch((error) => toast(wordsOf(error))))) {
  disk.start(FIRST_TEXT);
  showStart(disk);
}
// A tab that is reloaded stays as it was. A new one must not give away the solution of a game that is under way.
enter(location.hash.slice(1) || history.state?.mode || ((await player.isUnderWay()) ? "play" : "set"));
