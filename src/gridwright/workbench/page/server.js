// Questions to the server.

import { passFor } from "./secret.js";

/** Why a question got no answer, in words for the user. */
export class Refusal extends Error {
  /** @param {Remark & {late?: boolean, offline?: boolean}} remark */
  constructor({ message, line, column = null, late = false, offline = false }) {
    super(message);
    this.line = line;
    this.column = column;
    this.late = late;
    this.offline = offline;
  }
}

/** Tells of "change" when the server stops or starts answering. It is "locked" to a page that lacks its secret. */
export const connection = Object.assign(new EventTarget(), { state: "up" });

/** @param {"up" | "down" | "locked"} state */
function noteConnection(state) {
  if (state === connection.state) return;
  connection.state = state;
  connection.dispatchEvent(new Event("change"));
}

/** @param {string} job @param {object} body @param {string} pass @param {AbortSignal} [signal] */
function post(job, body, pass, signal = undefined) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${pass}` };
  return fetch(`api/${job}`, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** The pass for this run of the server, or null if it has another secret. */
async function greet() {
  const nonce = crypto.randomUUID();
  return passFor(nonce, await (await post("greeting", { nonce }, "")).json());
}

/** @type {Promise<string | null> | null} */
let admission = null;

/** The server's answer, or null if it does not admit this page. @param {string} job @param {object} body @param {AbortSignal} [signal] */
async function exchange(job, body, signal) {
  for (let tries = 0; tries < 2; tries++) {
    if (connection.state !== "up" || !admission) admission = greet();
    const pass = await admission;
    if (!pass) break;
    const response = await post(job, body, pass, signal);
    if (response.status !== 401) return response.json();
    noteConnection("down"); // it was started again between two questions
  }
  return null;
}

/**
 * Aborting the signal closes the connection, which stops the server's work on the question.
 * @template {keyof Answers} Job
 * @param {Job} job @param {object} [body] @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Job]>}
 */
export async function ask(job, body = {}, signal = undefined) {
  let answer;
  try {
    answer = await exchange(job, body, signal);
  } catch {
    signal?.throwIfAborted();
    noteConnection("down");
    throw new Refusal({ message: "The server is not running.", line: null, offline: true });
  }
  noteConnection(answer ? "up" : "locked");
  signal?.throwIfAborted();
  if (!answer) throw new Refusal({ message: "This page lacks the server's secret.", line: null, offline: true });
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/** One line of questions, in which a newer one calls off the older. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work @param {(refusal: Refusal) => unknown} refused */
  async run(work, refused) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      refused(error);
    }
  }
}

/** The words of a refusal. Any other error is a fault, and is thrown on. @param {unknown} error */
export function wordsOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
