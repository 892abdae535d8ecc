"""Use every command of an installed Gridwright, from an empty folder. `.ci/wheel` runs this."""

import json
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import gridwright
from gridwright.doors.cli.commands import COMMANDS

PROGRAM = shutil.which("gridwright", path=Path(sys.executable).parent)
used = set()


def run(*words):
    used.add(words[0])
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, f"{words}: exit {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def served(puzzle):
    used.add("serve")
    command = [PROGRAM, "serve", puzzle, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://[\w.]+:\d+/", line)))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(address, timeout=60).read().decode()
            parts = re.findall(r'(?:src|href)="([^"#:]+)"', page)
            assert parts and all(direct.open(address + part.lstrip("/"), timeout=60).read() for part in parts)
        finally:
            server.terminate()


def main():
    package = Path(gridwright.__file__).parent
    assert package.is_relative_to(sys.prefix), "this must run on an installed copy"
    assert (package / "py.typed").exists()
    for example in sorted((package / "examples").glob("*.yaml")):
        assert json.loads(run("solve", example, "--json"))["status"] == "unique"
    run("new", "region-whispers", "-o", "start.yaml")
    run("generate", "start.yaml", "--seed", 1, "-o", "made.yaml")
    Path("solved.json").write_text(run("solve", "made.yaml", "--json"), encoding="utf-8")
    assert json.loads(run("check", "made.yaml", "solved.json", "--json"))["complete"]
    for command in ("count", "candidates", "audit", "explain"):
        assert json.loads(run(command, "made.yaml", "--json"))
    for ending, start in (("svg", b"<svg"), ("png", b"PNG"), ("pdf", b"%PDF")):
        run("render", "made.yaml", "-o", f"made.{ending}")
        assert start in Path(f"made.{ending}").read_bytes()[:200]
    links = [run("export", "made.yaml", "--to", to).strip() for to in ("sudokupad", "penpa", "fpuzzles")]
    Path("links.jsonl").write_text("".join(json.dumps({"input": link}) + "\n" for link in links), encoding="utf-8")
    assert [json.loads(line)["status"] for line in run("batch", "links.jsonl").splitlines()] == ["unique"] * 3
    assert "def thermo" in run("rules", "thermo")
    assert "solve" in run("completion", "bash")
    served("made.yaml")
    assert used == set(COMMANDS), f"not tried: {set(COMMANDS) - used}"
    print(f"Every command works on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
