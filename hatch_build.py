"""Compile the kernel. Installing the package does that by itself; after a change to the C files, run

python hatch_build.py                  # in place, for this machine
python hatch_build.py --pyodide FILE   # a module for Pyodide, to be installed as gridwright/solver/kernel/kernel.bin

The compiler comes from PyPI's `ziglang`. Without that, the first form uses the system's `cc`.
"""

import argparse
import platform
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path

KERNEL = Path(__file__).resolve().parent / "src/gridwright/solver/kernel"
SOURCES = sorted(map(str, KERNEL.glob("*.c")))
ZIG = [sys.executable, "-m", "ziglang"]
# Without fused multiplication, every machine makes the same guesses.
FLAGS = ["-std=c11", "-O2", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off", "-fno-stack-protector"]


def build_native(target: Path) -> None:
    compiler = [*ZIG, "cc", "-mcpu=baseline", "-s"] if find_spec("ziglang") else ["cc"]
    counts_bits = ["-mpopcnt"] if platform.machine().lower() in ("x86_64", "amd64") else []
    with tempfile.TemporaryDirectory() as folder:
        made = Path(folder, "kernel.dll" if sys.platform == "win32" else "kernel.so")
        subprocess.run([*compiler, *FLAGS, *counts_bits, "-shared", *SOURCES, "-o", made], check=True)
        target.unlink(missing_ok=True)  # a running process may have the old one open
        target.write_bytes(made.read_bytes())


def build_for_pyodide(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        objects = [str(Path(folder, f"{number}.o")) for number in range(len(SOURCES))]
        for source, made in zip(SOURCES, objects, strict=True):
            subprocess.run([*ZIG, "cc", "-target", "wasm32-freestanding", *FLAGS, "-c", source, "-o", made], check=True)
        linking = ["--experimental-pic", "-shared", "--export-dynamic", "--import-memory", "--strip-all"]
        subprocess.run([*ZIG, "wasm-ld", *linking, *objects, "-o", target], check=True)


def get_build_hook():
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class KernelHook(BuildHookInterface):
        def initialize(self, version, build_data):
            try:
                build_native(KERNEL / "kernel.bin")
            except (OSError, subprocess.CalledProcessError) as error:
                self.app.display_warning(f"The kernel was not built, so digit puzzles will be slower: {error}")
                return
            build_data["artifacts"].append("src/gridwright/solver/kernel/kernel.bin")
            build_data["pure_python"] = False
            build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")

    return KernelHook


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pyodide", type=Path, metavar="FILE")
    if file := parser.parse_args().pyodide:
        build_for_pyodide(file)
    else:
        build_native(KERNEL / "kernel.bin")
