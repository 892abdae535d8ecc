// Fetches what the solvers run on, and shows how far that has come.

import { Refusal } from "../ask.js";
import { html, refill } from "../dom.js";
import { PARTS } from "./parts.js";

/** @typedef {keyof typeof PARTS} Part */

const note = html("div", { class: "loading", role: "status", popover: "manual" });

/** Say what is being waited for, or with no words stop saying so. @param {string} words @param {number} [share] from 0 to 1 */
export function showLoading(words, share = undefined) {
  if (!words) return note.remove();
  refill(note, html("span", {}, words), html("progress", { value: share, "aria-label": "Loading" }));
  document.body.append(note);
  note.showPopover(); // anew each time, so that it is above any dialog
}

/** @param {Part} name */
const addressOf = (name) => new URL(PARTS[name].path, location.href);

/** A part's bytes. They are packed by the build, since not every host does that. @param {Part} name @param {(bytes: number) => void} [count] */
async function unpacked(name, count = () => {}) {
  const response = await fetch(addressOf(name));
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
}

/** @param {ReadableStream} stream */
const blobOf = (stream) => new Response(stream).blob();

/**
 * Do some work that fetches those parts, with their progress in sight.
 * @template Result
 * @param {string} what @param {Part[]} names @param {(get: (name: Part) => Promise<ReadableStream>) => Promise<Result>} work
 */
async function loading(what, names, work) {
  const total = names.reduce((sum, name) => sum + PARTS[name].bytes, 0);
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  let done = 0;
  const show = () => showLoading(`Loading ${what}: ${megabytes(done)} of ${megabytes(total)} MB`, done / total);
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
  };
  const timer = setInterval(show, 100);
  try {
    return await work((name) => unpacked(name, count));
  } catch {
    const message = `Could not load ${what}. Check the connection, and try again or reload the page.`;
    throw new Refusal({ message, line: null, offline: true });
  } finally {
    clearInterval(timer);
    showLoading("");
  }
}

/** A function that loads once, unless that fails. @template Result @param {() => Promise<Result>} load */
function once(load) {
  /** @type {Promise<Result> | null} */
  let result = null;
  return () => {
    result ??= load().catch((error) => {
      result = null;
      throw error;
    });
    return result;
  };
}

export const runtime = {
  /** Python is compiled here, once for all workers. @type {() => Promise<Runtime>} */
  core: once(() =>
    loading("the solver", ["python", "library", "packages", "gridwright"], async (get) => {
      const asWasm = { headers: { "content-type": "application/wasm" } };
      const [python, library, ...bundles] = await Promise.all([
        get("python").then((stream) => WebAssembly.compileStreaming(new Response(stream, asWasm))),
        get("library").then(blobOf),
        get("packages").then(blobOf),
        get("gridwright").then(blobOf),
      ]);
      return { python, library, bundles };
    }),
  ),
  printer: once(() => loading("what prints PNG and PDF", ["printer"], (get) => get("printer").then(blobOf))),
  /** Fetch a part quietly, so that the browser has it when it is offline. @param {Part} name */
  prefetch: async (name) => (await fetch(addressOf(name), { priority: "low" })).body?.pipeTo(new WritableStream()),
};

/** @type {() => Promise<Record<string, Record<string, object>>>} */
const answers = once(async () => new Response(await unpacked("answers")).json());

/**
 * The answer that the build worked out beforehand, if any. So the first screen need not wait for the solver.
 * @param {string} job @param {{text?: string, changes?: unknown}} request
 */
export async function prepared(job, { text = "", changes }) {
  const known = (await answers().catch(() => null))?.[job];
  return known && !changes && Object.hasOwn(known, text) ? structuredClone(known[text]) : null;
}
