"""Input past each stated limit is refused in words, by a process with little memory and little time."""

import base64
import json
import subprocess
import sys
import zlib

import pytest

from gridwright import limits
from gridwright.formats.links import lz

resource = pytest.importorskip("resource", reason="needs POSIX limits on a process")

MEMORY = 500_000_000
SECONDS = 20  # of processor time, so a busy machine does not matter


def defining(*body):
    return "size: 9x9\nrules: [mine]\ndefine: |\n  def mine():\n" + "".join(f"      {line}\n" for line in body)


def aliases():
    levels = (f"  - a: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 20))
    return "size: 4x4\nrules:\n  - a: &a0 [r1c1]\n" + "".join(levels)


def inflating():
    packer = zlib.compressobj(9, wbits=-15)
    piece = packer.compress(bytes(10**7)) + packer.flush(zlib.Z_FULL_FLUSH)
    return f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={base64.b64encode(piece * 120).decode()}"


WIDE = "30x30\ndigits: 1-1000"
TOO_MUCH = {
    "file size": (lambda: "size: 4x4\nnotes: " + "a" * limits.FILE_BYTES, "2 MB"),
    "lines": (lambda: "size: 4x4\n" + "#\n" * 500_000, "50,000"),
    "file values": (lambda: "size: 4x4\nrules: [" + "a," * 900_000 + "]", "300,000"),
    "grid size": (lambda: "size: 100000x100000", "64x64"),
    "typed grid": (lambda: ("1" * 1000 + "\n") * 1000, "64x64"),
    "a link's grid": (lambda: "https://puzz.link/p?nurikabe/999/999/", "64"),
    "digits": (lambda: "size: 4x4\ndigits: 1-999999999", "4096"),
    "nested lists": (lambda: "size: 4x4\nrules: " + "[" * 500_000, "60"),
    "nested link": (lambda: '{"size": 4, "grid": ' + "[" * 500_000, "nested"),
    "nested brackets": (lambda: defining("assert " + "(" * 5000 + "1" + ")" * 5000), "nest"),
    "a long expression": (lambda: defining("assert 1" + " + 1" * 20_000), "nest"),
    "aliases": (aliases, "aliases"),
    "deflated link": (inflating, "8,000,000|8 MB"),
    "lz-string link": (lambda: "https://sudokupad.app/scl" + lz.compress('{"' + "a" * 8_100_000), "8,000,000|8 MB"),
    "numbers": (lambda: defining("assert 9 ** 9 ** 9 ** 9"), "large"),
    "lists": (lambda: defining("assert sum(range(10 ** 12))"), "1,000,000"),
    "values": (lambda: defining("assert unknown(range(100_000)) > 7"), "20,000"),
    "work": (lambda: defining("assert all(a + b + 1 for a in range(99999) for b in range(99999))"), "work|steps"),
    "wide sums": (
        lambda: defining("assert all((digit[a] + digit[b]) % 7 == 3 for a, b in edges)").replace("9x9", WIDE),
        "clauses|steps",
    ),
    "one long sum": (lambda: defining("assert sum(digit[grid]) == 450_000").replace("9x9", WIDE), "clauses|20,000"),
    "products": (
        lambda: defining("assert all(digit[a] * digit[b] != digit[r1c1] + 7 for a, b in edges)").replace(
            "9x9", "30x30\ndigits: 1-100"
        ),
        "steps",
    ),
    "all pairs": (
        lambda: defining("assert all(digit[a] + digit[b] != 61 for a, b in pairs(grid))").replace(
            "9x9", "20x20\ndigits: 1-60"
        ),
        "steps",
    ),
    "model": (lambda: "size: 64x64\ndigits: 1-4000\nrules: [latin, anti-knight]", "large|clauses"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


@pytest.mark.parametrize("name", TOO_MUCH)
def test_refused(name):
    make, words = TOO_MUCH[name]
    command = [sys.executable, "-m", "gridwright", "solve", "-", "--json"]
    done = subprocess.run(command, input=make(), capture_output=True, text=True, preexec_fn=capped, check=False)
    assert (done.returncode, done.stderr) == (2, "")
    message = json.loads(done.stdout)["message"]
    assert any(word in message for word in words.split("|")), message
    assert "not enough memory" not in message
