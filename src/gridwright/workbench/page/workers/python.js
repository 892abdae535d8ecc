// A web worker that runs Gridwright's own Python, through doors/browser.py.

const PYODIDE = new URL("../../../runtime/PYODIDE/", import.meta.url).href; // the build fills in the version
const PACKAGES = "/packages";

/** @type {any} */
let pyodide;
/** @type {(job: string, request: string, seconds: number, isWanted: () => boolean) => string | undefined} */
let answer;
/** @type {WebAssembly.Memory | undefined} */
let memory;

/** A bundle is one line of JSON with the names and sizes of its files, and then their bytes. @param {any} files @param {Blob} bundle */
async function install(files, bundle) {
  const bytes = new Uint8Array(await bundle.arrayBuffer());
  let start = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${PACKAGES}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/** @param {Runtime} runtime */
async function start({ python, library, bundles }) {
  // Pyodide would fetch and compile its own files in each worker, and has no option for being handed them.
  globalThis.fetch = async (address) => new Response(String(address).endsWith(".zip") ? library : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = await WebAssembly.instantiate(python, imports);
    const shared = [...Object.values(instance.exports), ...Object.values(imports?.env ?? {})];
    memory = shared.find((value) => value instanceof WebAssembly.Memory);
    return { module: python, instance };
  };
  const [{ loadPyodide }, { default: createPyodideModule }, { default: lockFileContents }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js", "pyodide-lock.js"].map((name) => import(PYODIDE + name)),
  );
  pyodide = await loadPyodide({
    indexURL: PYODIDE,
    createPyodideModule,
    lockFileContents,
    env: { PYTHONPATH: PACKAGES },
    jsglobals: {},
    fsInit: (/** @type {unknown} */ files) => Promise.all(bundles.map((bundle) => install(files, bundle))),
  });
  answer = pyodide.pyimport("gridwright.doors.browser").answer;
}

/** @param {string} address */
function exists(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @param {Order} order @returns {Promise<Reply>} */
async function obey({ runtime, bundle, job, request = "", seconds = 0, wanted }) {
  if (runtime) await start(runtime);
  if (bundle) await install(pyodide.FS, bundle);
  if (!job) return {};
  const text = answer(job, request, seconds, () => !wanted || exists(wanted));
  return { answer: text, needsPrinter: text === undefined, memory: memory?.buffer.byteLength };
}

addEventListener("message", async ({ data }) => {
  // The last line of Python's traceback names the cause.
  postMessage(await obey(data).catch((error) => ({ crash: String(error).trim().split("\n").at(-1) })));
});
