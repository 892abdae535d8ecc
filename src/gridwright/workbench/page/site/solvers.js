// Web workers that do the page's jobs: a few at a time, so that a long one holds up no other.

import { Refusal } from "../ask.js";
import { runtime, showLoading } from "./loading.js";

const MOST = 3; // an edit, its verdict, and a long task
const SECONDS = 60; // for each question, until the page asks for more
const LONGEST = 3600;
const OVERTIME = 20; // seconds
const BUSY_MS = 700; // after a job has taken this long, a spare worker is started
const GRACE_MS = 1500; // for a job that is called off to notice, before its worker is ended
const LARGEST_MEMORY = 500e6; // bytes. A worker's memory never shrinks, so a large one is replaced.

/** @param {string} message */
const refusal = (message, late = false) => new Refusal({ message, line: null, late });

/** One worker, which takes one order at a time. */
class Solver {
  alive = true;
  #worker = new Worker(new URL("../workers/python.js", import.meta.url), { type: "module" });
  /** @type {(reason: Refusal) => void} */
  #fail = () => {};

  /** @param {Order} order @returns {Promise<Reply>} */
  send(order) {
    return new Promise((resolve, reject) => {
      const crashed = (why = "it did not start") => this.stop(refusal(`The solver gave no answer: ${why}.`));
      this.#fail = reject;
      this.#worker.onmessage = ({ data }) => (data.crash ? crashed(data.crash) : resolve(data));
      this.#worker.onerror = (event) => crashed(event.message);
      this.#worker.postMessage(order);
    });
  }

  stop(reason = refusal("The question was called off.")) {
    this.alive = false;
    this.#worker.terminate();
    this.#fail(reason);
  }
}

export class Solvers {
  /** The one that finished last goes first, because it has the puzzle's model at hand. @type {Solver[]} */
  #idle = [];
  /** @type {Set<{resolve(solver: Solver): void, reject(reason: unknown): void}>} */
  #waiting = new Set();
  #count = 0;
  #starting = false;
  /** Settles when the first worker has started, or has failed to. */
  ready = this.#start();

  async #start() {
    if (this.#starting || this.#idle.length || this.#count >= MOST) return;
    const isOnly = ++this.#count === 1;
    const solver = new Solver();
    this.#starting = true;
    try {
      const core = await runtime.core();
      if (isOnly) showLoading("Starting the solver");
      await solver.send({ runtime: core });
      if (!this.#waiting.size) await solver.send({ job: "warm", request: "{}", seconds: SECONDS, wanted: "" });
      this.#giveBack(solver);
    } catch (error) {
      solver.stop();
      if (--this.#count === 0) for (const waiter of this.#waiting) waiter.reject(error);
    } finally {
      this.#starting = false;
      if (isOnly) showLoading("");
    }
  }

  /** @param {AbortSignal} [signal] @returns {Promise<Solver>} */
  async #take(signal) {
    signal?.throwIfAborted();
    const idle = this.#idle.pop();
    if (idle) return idle;
    if (!this.#count) this.#start();
    let leave = () => {};
    return new Promise((resolve, reject) => {
      const waiter = { resolve, reject };
      leave = () => void this.#waiting.delete(waiter);
      this.#waiting.add(waiter);
      signal?.addEventListener("abort", () => {
        leave();
        reject(signal.reason);
      });
    }).finally(() => leave());
  }

  /** @param {Solver} solver */
  #giveBack(solver) {
    const [waiter] = this.#waiting;
    if (!solver.alive) {
      this.#count--;
      this.#start();
    } else if (waiter) {
      this.#waiting.delete(waiter);
      waiter.resolve(solver);
    } else this.#idle.push(solver);
  }

  /** @param {string} job @param {{patience?: number}} request @param {AbortSignal} [signal] */
  async ask(job, request, signal) {
    const solver = await this.#take(signal);
    const seconds = Math.min(SECONDS * (request.patience ?? 1), LONGEST);
    // A busy worker hears no message, and shared memory needs headers that static hosts do not send.
    // But it can look at an address, so the job is wanted for as long as this one exists.
    const wanted = URL.createObjectURL(new Blob());
    const timers = [
      setTimeout(() => this.#start(), BUSY_MS),
      setTimeout(() => solver.stop(refusal(`Time ran out after ${seconds} s.`, true)), (seconds + OVERTIME) * 1000),
    ];
    const callOff = () => {
      URL.revokeObjectURL(wanted);
      timers.push(setTimeout(() => solver.stop(), GRACE_MS));
    };
    signal?.addEventListener("abort", callOff);
    try {
      signal?.throwIfAborted();
      const order = { job, request: JSON.stringify(request), seconds, wanted };
      let reply = await solver.send(order);
      if (reply.needsPrinter) reply = await solver.send({ ...order, bundle: await runtime.printer() });
      if ((reply.memory ?? 0) > LARGEST_MEMORY) solver.stop();
      return JSON.parse(reply.answer ?? "{}");
    } finally {
      signal?.removeEventListener("abort", callOff);
      URL.revokeObjectURL(wanted);
      for (const timer of timers) clearTimeout(timer);
      this.#giveBack(solver);
    }
  }
}
