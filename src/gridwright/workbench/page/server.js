// Questions to the server.

import { Refusal } from "./ask.js";
import { passFor } from "./secret.js";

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
 * @type {import("./ask.js").Answerer}
 */
export async function askServer(job, body, signal) {
  let answer;
  try {
    answer = await exchange(job, body, signal);
  } catch {
    signal?.throwIfAborted();
    noteConnection("down");
    throw new Refusal({ message: "The server is not running.", line: null, offline: true });
  }
  noteConnection(answer ? "up" : "locked");
  if (!answer) throw new Refusal({ message: "This page lacks the server's secret.", line: null, offline: true });
  return answer;
}
