// Questions to the jobs. Who answers them, a server or web workers, is set once, at the start.

/**
 * It gives a job's answer, which may be an `error`, and calls the job off when the signal aborts.
 * @typedef {(job: string, request: object, signal?: AbortSignal) => Promise<any>} Answerer
 */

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

/** @type {Answerer} */
let answerer;

/** @param {Answerer} chosen */
export function answerWith(chosen) {
  answerer = chosen;
}

/**
 * @template {keyof Answers} Job
 * @param {Job} job @param {object} [request] @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Job]>}
 */
export async function ask(job, request = {}, signal = undefined) {
  const answer = await answerer(job, request, signal);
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
