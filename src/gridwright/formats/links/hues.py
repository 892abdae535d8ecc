"""Which colour word of a rule text goes with which colour of a drawing."""

from __future__ import annotations

import colorsys
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

# Each word's hue in degrees, and its lightness where the word implies one.
_HUES: dict[str, tuple[int, float | None]] = {
    "red": (0, None), "orange": (32, None), "yellow": (54, None), "green": (115, None), "teal": (170, None),
    "blue": (208, None), "purple": (288, None), "pink": (322, None), "peach": (24, 0.82), "brown": (26, 0.35),
    "gold": (46, None), "lime": (88, None), "mint": (152, None), "turquoise": (177, None), "cyan": (186, None),
    "indigo": (255, None), "lavender": (268, 0.85), "violet": (277, None), "magenta": (304, None),
}  # fmt: skip
_PLAIN = ("white", "grey", "black", *list(_HUES)[:8])
WORDS = frozenset({*_PLAIN, *_HUES})
_CSS = {
    "white": "fff", "black": "000", "grey": "888", "gray": "888", "lightgray": "ccc", "lightgrey": "ccc",
    "red": "f00", "green": "080", "blue": "00f", "yellow": "ff0", "orange": "fa0", "purple": "808", "pink": "fbc",
}  # fmt: skip
_FAR = 46


class Colour(NamedTuple):
    """A colour as it looks on white paper. Channels run from 0 to 1."""

    red: float
    green: float
    blue: float

    @lru_cache(maxsize=4096)  # noqa: B019
    def distance(self, word: str) -> float:
        hue, light, _ = colorsys.rgb_to_hls(*self)
        if max(self) - min(self) < 0.07:
            tone = "white" if light > 0.965 else "black" if light < 0.22 else "grey"
            return 0 if word == tone else _FAR - 1 if {word, tone} == {"grey", "black"} else 360
        if word not in _HUES:
            return 360
        degrees, lightness = _HUES[word]
        turn = abs(hue * 360 - degrees)
        return min(turn, 360 - turn) + (0 if lightness is None else 40 * abs(light - lightness))

    @property
    def word(self) -> str:
        return min(_PLAIN, key=self.distance)

    @property
    def code(self) -> str:
        return "#" + "".join(f"{round(channel * 255):02x}" for channel in self)


WHITE, GREY, BLACK = Colour(1, 1, 1), Colour(0.8, 0.8, 0.8), Colour(0, 0, 0)


@lru_cache(maxsize=1024)
def parse(css: str) -> Colour | None:
    """The colour that CSS text names; None for one that cannot be seen.

    >>> parse("#67f067ff").word, parse("#0003").word, parse("rgba(255, 0, 0, 0.2)").word, parse("#ff000000")
    ('green', 'grey', 'red', None)
    """
    css = css.strip().lower()
    if css in ("", "none", "transparent"):
        return None
    code = _CSS.get(css, css.lstrip("#"))
    if re.fullmatch(r"[0-9a-f]{3,4}", code):
        code = "".join(2 * letter for letter in code)
    if re.fullmatch(r"([0-9a-f]{2}){3,4}", code):
        channels = [byte / 255 for byte in bytes.fromhex(code)]
    elif css.startswith("rgb") and len(numbers := re.findall(r"[0-9]*\.?[0-9]+", css[:60])) in (3, 4):
        channels = [min(1, float(number) / (255 if i < 3 else 1)) for i, number in enumerate(numbers)]
    else:
        return GREY
    *light, alpha = (*channels, 1)[:4]
    return Colour(*(round(1 - alpha * (1 - channel), 2) for channel in light)) if alpha > 0.02 else None


def meant_by(word: str, drawn: Iterable[Colour], mentioned: Iterable[str]) -> set[Colour]:
    """Those of the drawn colours that `word` means, in a text that also mentions other colours.

    >>> pink, green = parse("#f067f0"), parse("#67f067")
    >>> meant_by("pink", [pink, green], []) == {pink}, meant_by("pink", [pink], ["magenta"])
    (True, set())
    """
    near = {colour for colour in drawn if colour.distance(word) < _FAR}
    rivals = [word, *mentioned]
    closest = {colour for colour in near if min(rivals, key=colour.distance) == word}
    plainly = {colour for colour in closest if colour.word == word}
    return plainly or set(sorted(closest, key=lambda colour: (colour.distance(word), colour))[:1])
