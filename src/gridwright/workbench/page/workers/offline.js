// The service worker, which keeps the site for use offline.
//
// A file under app/ or runtime/ has its version in its path and never changes, and a front page names only those of
// its own version. So old and new files cannot mix. A new service worker takes over, and deletes the old files, only
// when no tab uses the old one.

/** The build fills this in. @type {{version: string, front: string, files: string[], later: string[]}} */
const SITE = JSON.parse("{}");
const PATIENCE_MS = 1500; // for the network, where there is a stored page to show instead

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const OWN = `gridwright ${scope} `; // other sites may share the origin

/** @param {string} path */
const isFixed = (path) => /^(app|runtime)\//.test(path);
const open = () => caches.open(OWN + SITE.version);

async function store() {
  const cache = await open();
  /** @param {string} path */
  const copy = async (path) => {
    const stored = isFixed(path) && (await caches.match(path));
    const response = stored || (await fetch(path, { cache: isFixed(path) ? "force-cache" : "no-cache" }));
    if (!response.ok) throw new Error(`${path} is missing`);
    // A host may redirect, as from a.html to a. Such a response cannot answer a navigation.
    await cache.put(path, new Response(response.body, response));
  };
  await Promise.all(SITE.files.map(copy));
}

async function takeOver() {
  const cache = await open();
  for (const path of SITE.later) {
    const stored = await caches.match(path);
    if (stored) await cache.put(path, stored).catch(() => {});
  }
  for (const name of await caches.keys()) {
    if (name.startsWith(OWN) && name !== OWN + SITE.version) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {FetchEvent} event @param {string} path */
async function fixed(event, path) {
  const response = await caches.match(path);
  if (response) return response;
  const fetched = await fetch(event.request);
  if (fetched.ok && SITE.later.includes(path)) {
    const copy = fetched.clone();
    event.waitUntil(open().then((cache) => cache.put(path, copy)));
  }
  return fetched;
}

/** The network's answer, unless it fails or is slow and one is stored. @param {Request} request @param {string} path */
async function latest(request, path) {
  const page = path.replace(/(^|\/)$/, "$1index.html");
  const stored = await (await open()).match(page === "index.html" ? SITE.front : page);
  if (!stored) return fetch(request);
  const fetched = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status < 500 ? response : stored),
    () => stored,
  );
  return Promise.race([fetched, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored))]);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  event.respondWith(isFixed(path) ? fixed(event, path) : latest(request, path));
});
