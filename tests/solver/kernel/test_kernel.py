"""The kernel finds the same answers as CaDiCaL, on puzzles large enough for it to learn, restart and forget."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from meaning.brute_force import by_kernel, by_solver

from gridwright import load
from gridwright.budget import Budget
from gridwright.solver.kernel import library
from gridwright.solver.kernel.search import Search

pytestmark = pytest.mark.skipif(not library.library(), reason="the kernel is not built: run python hatch_build.py")

CLAIMS = [
    "sum(xs) == {sum}",
    "distinct(xs) or sum(xs) == {sum}",
    "not distinct(xs[:3]) or xs[0] < xs[1]",
    "2 * xs[0] - 3 * xs[1] + sum(xs[2:]) == {weighted}",
    "sum(x > max([0] + xs[:i]) for i, x in enumerate(xs)) == {seen}",
    "xs[xs[0] % len(xs)] == {indexed}",
    "sum(x for x in xs if x % 2) == {odd}",
    "product(xs[:3]) == {product}",
    "len(set(xs)) == {kinds}",
    "same([xs[0] + xs[1], xs[2] + xs[3]]) == {same}",
    "accepts(xs, [(0, [1, 3, 5], 1), (1, [1, 3, 5], 0), (0, [2, 4], 0), (1, [2, 4], 1)], [0], [0]) == {even}",
    "sum(xs[: xs[0]]) != {sum}",
    "(3 in xs) == {three}",
]
SCATTERED = ["a * (a + b + c) * len(set([a, b, c])) == 24", "a**4 + b**4 + c > 300", "a * b * c * c + 70 * a + b == 77"]


def puzzle(seed):
    """A 5x5 Latin square with random claims that one filling keeps."""
    chance = random.Random(seed)
    rows, columns, digits = (chance.sample(range(5), 5) for _ in range(3))
    lines = []
    for _ in range(chance.randint(5, 9)):
        cells = chance.sample([(r, k) for r in range(5) for k in range(5)], chance.randint(4, 6))
        xs = [digits[(rows[r] + columns[k]) % 5] + 1 for r, k in cells]
        values = {
            "sum": sum(xs),
            "weighted": 2 * xs[0] - 3 * xs[1] + sum(xs[2:]),
            "seen": sum(x > max([0, *xs[:i]]) for i, x in enumerate(xs)),
            "indexed": xs[xs[0] % len(xs)],
            "odd": sum(x for x in xs if x % 2),
            "product": xs[0] * xs[1] * xs[2],
            "kinds": len(set(xs)),
            "same": xs[0] + xs[1] == xs[2] + xs[3],
            "even": sum(xs) % 2 == 0,
            "three": 3 in xs,
        }
        listed = ", ".join(f"r{r + 1}c{k + 1}" for r, k in cells)
        lines.append(f"for xs in [digit[[{listed}]]]: assert {chance.choice(CLAIMS).format(**values)}")
    body = "".join(
        f"      {line}\n" for line in [*lines, f"assert digit[r1c1] == {digits[(rows[0] + columns[0]) % 5] + 1}"]
    )
    return f"size: 5x5\nrules: [latin, mine]\ndefine: |\n  def mine():\n{body}"


@pytest.mark.parametrize("seed", [*range(13), 14, 15, 16, 17, 18, 20, 21])  # the others have thousands of answers
def test_random_claims(seed):
    model = load(puzzle(seed)).model()
    assert by_kernel(model) == by_solver(model)


@pytest.mark.parametrize("claim", SCATTERED)
def test_sums_of_numbers_that_lie_far_apart(claim):
    rule = f"def mine():\n      a, b, c = digit[grid]\n      assert {claim}"
    model = load(f"size: 1x3\ndigits: 1-4\nrules: [mine]\ndefine: |\n  {rule}").model()
    assert by_kernel(model) in (None, by_solver(model))


def test_learned_clauses_are_forgotten_without_losing_an_answer():
    """Eight pigeons do not fit seven holes, which takes more clauses to learn than the kernel can keep."""
    rule = "def mine():\n      assert all(digit[a] != digit[b] for a, b in pairs(grid))"
    search = Search.of(load(f"size: 1x8\ndigits: 1-7\nrules: [mine]\ndefine: |\n  {rule}").model(), Budget())
    assert search.kernel.find(0, -1, 10**8) is library.Outcome.EXHAUSTED
    assert search.kernel.state.conflicts > 4_000


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("gcc"), reason="needs gcc's sanitizers")
def test_under_the_sanitizers(tmp_path):
    """The tests above again. The gaps that this build leaves in the kernel's block of memory are poisoned.

    Poison outlasts a block, and would be blamed on whatever Python maps there next, so no block is given back.
    """
    built, sources = tmp_path / "kernel.so", Path(library.PATH).parent.glob("*.c")
    flags = ["-std=c11", "-O1", "-g", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
    sanitized = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    subprocess.run(["gcc", *flags, *sanitized, *sources, "-o", built], check=True)
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    script = f"""
from gridwright import load
from gridwright.solver.kernel import library
library.PATH = {str(built)!r}
assert library.library()
blocks, new_block = [], library.mmap.mmap
library.mmap.mmap = lambda *size, **how: blocks.append(new_block(*size, **how)) or blocks[-1]
from solver.kernel import test_kernel as tests
for seed in range(8):
    assert tests.by_kernel(load(tests.puzzle(seed)).model()) is not None
tests.test_learned_clauses_are_forgotten_without_losing_an_answer()
assert load("size: 4x4\\nrules: [sudoku]").count(3, estimate=True).estimate
"""
    environment = os.environ | {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
