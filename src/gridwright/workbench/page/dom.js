// Builds elements. Strings only ever become text nodes, so a puzzle's words are never read as markup.

import { ICONS } from "./icons.js";

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A picture that a job drew. @param {string} source */
export function parsePicture(source) {
  return document.adoptNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

/** @param {string} label @param {() => unknown} action @param {Attributes & {icon?: string}} [attributes] */
export function button(label, action, { icon: name, ...attributes } = {}) {
  const own = { type: "button", "data-key": label, onclick: () => action() };
  return html("button", { ...own, ...attributes }, name && icon(name), html("span", {}, label));
}

/** @param {string} name @param {string} label @param {() => unknown} action @param {Attributes} [attributes] */
export function iconButton(name, label, action, attributes = {}) {
  const own = { type: "button", class: "quiet square", title: label, "aria-label": label, "data-key": label };
  return html("button", { ...own, onclick: () => action(), ...attributes }, icon(name));
}

/**
 * Buttons of which one is pressed.
 * @param {string} label @param {[string, string][]} options each a value and its words
 * @param {string} chosen @param {(value: string) => unknown} choose
 */
export function segments(label, options, chosen, choose) {
  const buttons = options.map(([value, words]) => {
    const press = () => {
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === made));
      choose(value);
    };
    /** @type {HTMLButtonElement} */
    const made = button(words, press, { "aria-pressed": value === chosen });
    return made;
  });
  return html("div", { class: "segments", role: "group", "aria-label": label }, ...buttons);
}

/** @param {Texts} options the words for each value */
export function choice(options) {
  return html("select", {}, ...Object.entries(options).map(([value, words]) => html("option", { value }, words)));
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} [changed] */
export function tick(label, checked, changed) {
  /** @type {HTMLInputElement} */
  const box = html("input", { type: "checkbox", checked, "data-key": label, onchange: () => changed?.(box.checked) });
  return Object.assign(html("label", { class: "tick" }, box, label), { box });
}

/** New children, with the keyboard's focus kept on the one of the same key. @param {Element} parent @param {Child[]} children */
export function refill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * A modal dialog, which is removed when it closes. A click outside closes it, until something is typed in its form.
 * @param {string} title @param {string} kind @param {Child[]} children
 */
export function dialog(title, kind, ...children) {
  /** @type {HTMLDialogElement} */
  const box = html("dialog", { class: kind, "aria-label": title, onclose: () => box.remove() });
  const close = iconButton("cross", "Close", () => box.close());
  box.append(html("header", {}, html("h2", {}, title), close), html("div", { class: "body" }, ...children));
  let typedIn = false;
  box.addEventListener("input", ({ target }) => {
    typedIn ||= target instanceof Element && target.closest("form") !== null;
  });
  box.addEventListener("pointerdown", (event) => event.target === box && !typedIn && box.close());
  document.body.append(box);
  box.showModal();
  return box;
}

/** Have the browser save a file. @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

const toasts = html("div", { class: "toasts", role: "status" });

/** A few words that go away by themselves. @param {string} words */
export function toast(words) {
  const note = html("p", {}, words);
  (document.querySelector("dialog[open]") ?? document.body).append(toasts);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), 2500 + 40 * words.length);
}

/** @param {number} n @param {string} noun */
export const plural = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** A name from the file as a heading. A minus sign stays. @param {string} name */
export const titled = (name) => name.replace(/_|(?<=\S)-/g, " ").replace(/^./, (first) => first.toUpperCase());
