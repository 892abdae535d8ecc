"""Solves the puzzles of pencil.py with one tool, in that tool's own Python: a JSON line in, a JSON line out.

    python pencil_worker.py gridwright|puzzlekit|noqx|cspuz [NOQX_CHECKOUT|RUN_SOLVER]

The clock starts after the imports. It counts the CPU time of reading, building the model and solving. The
limit is CPU time too, so that a busy machine changes little: a process that passes it is ended by its own timer.
"""

import gc
import json
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

Solver = Callable[[dict[str, Any]], str]
NO_LIMIT = 3600


def gridwright() -> Solver:
    from gridwright import load

    return lambda job: str(load(job["text"]).solve(time_limit=NO_LIMIT).status)


def puzzlekit() -> Solver:
    """puzzlekit stops at the first solution: it has no proof of uniqueness."""
    import puzzlekit as kit

    def solve(job: dict[str, Any]) -> str:
        options = {"time_limit_sec": NO_LIMIT, "num_search_workers": 1}
        status = kit.solve(job["text"], job["genre"], options).solution_data["status"]
        return {"Optimal": "found", "Feasible": "found", "Infeasible": "none"}.get(status, "unknown")

    return solve


def noqx() -> Solver:
    """noqx is asked for two solutions, and is spared the writing of them as links."""
    sys.path.insert(0, sys.argv[2])
    from noqx import clingo, manager

    def solve(job: dict[str, Any]) -> str:
        if job["genre"] not in manager.modules:
            manager.load_solver("solver", job["genre"])
        options = {name: entry["default"] for name, entry in manager.modules[job["genre"]].parameters.items()}
        clingo.Config.time_limit, clingo.Config.max_solutions_to_find = NO_LIMIT, 2
        solver = clingo.ClingoSolver()
        solver.solve(
            manager.generate_program(manager.prepare_puzzle(job["genre"], job["text"], options | job["options"]))
        )
        return ("none", "unique", "multiple")[len(solver.solution())]

    return solve


def cspuz() -> Solver:
    def solve(job: dict[str, Any]) -> str:
        timer = partial(signal.setitimer, signal.ITIMER_PROF, job["seconds"])
        said = subprocess.run([sys.argv[2], job["text"]], capture_output=True, text=True, preexec_fn=timer)
        if said.returncode == -signal.SIGPROF:
            return "unknown"
        return {"Unique": "unique", "Not unique": "multiple"}.get(said.stdout.partition(":")[2].strip(), "refused")

    return solve


def clock() -> float:
    """The CPU time of this process or, for cspuz_core, of the programs that it has run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return children.ru_utime + children.ru_stime if sys.argv[1] == "cspuz" else time.process_time()


def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the peers print as they work
    solve = {"gridwright": gridwright, "puzzlekit": puzzlekit, "noqx": noqx, "cspuz": cspuz}[sys.argv[1]]()
    for line in sys.stdin:
        gc.collect()  # or a small puzzle would pay for clearing up after a large one
        job, start = json.loads(line), clock()
        signal.setitimer(signal.ITIMER_PROF, job["seconds"])
        try:
            status = solve(job)
        except Exception as error:
            status = f"refused: {error}"
        seconds = clock() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(json.dumps({"status": status, "seconds": seconds, "megabytes": peak}), file=replies, flush=True)


if __name__ == "__main__":
    main()
