"""The lz-string codec."""

import random

import pytest

from gridwright import limits
from gridwright.errors import PuzzleError
from gridwright.formats.links import lz

# What JavaScript's lz-string 1.5.0 makes of each text: in Base64, and in its alphabet for addresses.
VECTORS = [
    ("", "Q===", "Q"),
    ("a", "IZA=", "IZA"),
    ("aaaaaaaaaaaaaaaaaaaa", "IY1/kA==", "IY1-kA"),
    ('{"size":9}', "N4IgzglgXgpiBcBOAvkA", "N4IgzglgXgpiBcBOAvkA"),
    ("Größe 数独 🧩", "OIJwbw+wpgBIDqaBunGg+DcJe7Q=", "OIJwbw+wpgBIDqaBunGg+DcJe7Q"),
    ("???>>>~~~???>>>~~~ÿÿÿ", "Pwh84PylnUogf+UA", "Pwh84PylnUogf+UA"),
]


@pytest.mark.parametrize(("text", "base64", "uri"), VECTORS)
def test_agrees_with_the_original(text, base64, uri):
    assert lz.compress(text) == base64
    assert lz.decompress(base64) == lz.decompress(uri) == text


def test_round_trips():
    chance = random.Random(1)
    for _ in range(200):
        letters = chance.choice(["ab", "0123456789{}[],:", "aé数🧩\0\uffff"])
        text = "".join(chance.choices(letters, k=chance.randrange(400)))
        assert lz.decompress(lz.compress(text)) == text


@pytest.mark.parametrize(("packed", "cause"), [("N4Ig", "stops short"), ("", "stops short"), ("N4I*", "'\\*'")])
def test_damage_is_named(packed, cause):
    with pytest.raises(PuzzleError, match=cause):
        lz.decompress(packed)


def test_unpacking_stops_at_the_limit(monkeypatch):
    packed = lz.compress("a" * 50_000)
    monkeypatch.setattr(limits, "LINK_BYTES", 10_000)
    assert len(packed) < 1000
    with pytest.raises(PuzzleError, match="more than 10,000 characters"):
        lz.decompress(packed)
