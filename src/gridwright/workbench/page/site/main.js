// The workbench as a static site: web workers answer in place of a server.

import { run } from "../app.js";
import { answerWith } from "../ask.js";
import { Work } from "../work.js";
import { SiteKeeper } from "./keeper.js";
import { prepared, runtime } from "./loading.js";
import { Solvers } from "./solvers.js";

const PRINTER_AFTER_MS = 20_000;

const keeper = new SiteKeeper(new Work());
const solvers = new Solvers();
answerWith(async (job, request, signal) => (await prepared(job, request)) ?? solvers.ask(job, request, signal));

/** Have the browser keep the site for use offline. That waits for the solver, so as not to slow its download. */
async function keepOffline() {
  await solvers.ready;
  await navigator.serviceWorker.register("offline.js");
  await navigator.serviceWorker.ready;
  // What prints PNG and PDF is large. A player never needs it, and on a metered line it waits until it is asked for.
  const { saveData, type } = /** @type {any} */ (navigator).connection ?? {};
  if (keeper.onlyPlays || saveData || type === "cellular") return;
  await new Promise((resolve) => setTimeout(resolve, PRINTER_AFTER_MS));
  await runtime.prefetch("printer");
}

keepOffline().catch(() => {}); // the site works without, as in a private window
await run(keeper);
