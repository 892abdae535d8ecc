// Replaces each Python file in a folder by its bytecode, which only Pyodide's own Python can make.
// usage: node compile.mjs PYODIDE FOLDER OPTIMIZATION

import { pathToFileURL } from "node:url";

const [home, folder, optimization] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: home });
pyodide.mountNodeFS("/sources", folder);
pyodide.runPython(`
import ctypes, pathlib, py_compile

for path in sorted(pathlib.Path("/sources").rglob("*.py")):
    py_compile.compile(
        str(path),
        f"{path}c",
        dfile=str(path.relative_to("/sources")),
        doraise=True,
        optimize=${Number(optimization)},
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    path.unlink()

# Gridwright would silently do without a kernel that Pyodide cannot load.
for path in pathlib.Path("/sources").rglob("kernel.bin"):
    assert ctypes.CDLL(str(path)).kernel_version()
`);
