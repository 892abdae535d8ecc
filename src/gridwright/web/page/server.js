// Questions to the server.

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

/** Tells of "lost" and "found" when the server stops and starts answering. */
export const connection = new EventTarget();
let connected = true;

/** @param {boolean} now */
function noteConnection(now) {
  if (now === connected) return;
  connected = now;
  connection.dispatchEvent(new Event(now ? "found" : "lost"));
}

/**
 * Aborting the signal closes the connection, which stops the server's work on the question.
 * @template {keyof Answers} Job
 * @param {Job} job @param {object} [body] @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Job]>}
 */
export async function ask(job, body = {}, signal = undefined) {
  const headers = { "content-type": "application/json" };
  let answer;
  try {
    answer = await (await fetch(`api/${job}`, { method: "POST", headers, body: JSON.stringify(body), signal })).json();
  } catch {
    signal?.throwIfAborted();
    noteConnection(false);
    throw new Refusal({ message: "The server is not running.", line: null, offline: true });
  }
  noteConnection(true);
  signal?.throwIfAborted();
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
