"""The lz-string codec, in which f-puzzles, SudokuMaker and SudokuPad pack their links.

The libraries for Python 3.11 cannot stop at a size, and a short link can unpack to gigabytes.
Like the JavaScript original, this works on UTF-16 code units.
"""

from __future__ import annotations

import struct
from string import ascii_lowercase, ascii_uppercase, digits

from gridwright import limits
from gridwright.errors import PuzzleError

_BASE64 = ascii_uppercase + ascii_lowercase + digits + "+/"
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_BASE64)} | {"-": "111111"}
_BYTE, _WORD, _END = 0, 1, 2


def compress(text: str) -> str:
    """`text` packed in Base64.

    >>> compress("Hello"), decompress(compress("sudoku 🧩"))
    ('BIUwNmD2Q===', 'sudoku 🧩')
    """
    raw = text.encode("utf-16-le", "surrogatepass")
    codes: dict[tuple[int, int], int] = {}  # (a phrase's code, one more unit) -> code
    singles: dict[int, int] = {}
    unsent: dict[int, int] = {}  # code -> unit, for units that the reader has not met
    pieces: list[str] = []
    known = _END  # the highest code that the reader can expect

    def put(value: int, width: int) -> None:
        pieces.append(f"{value:0{width}b}"[::-1])

    def send(code: int) -> None:
        nonlocal known
        unit = unsent.pop(code, None)
        if unit is None:
            put(code, known.bit_length())
        else:
            put(_BYTE if unit < 256 else _WORD, known.bit_length())
            put(unit, 8 if unit < 256 else 16)
        known += 1 if unit is None else 2

    phrase = None
    for (unit,) in struct.iter_unpack("<H", raw):
        if unit not in singles:
            singles[unit] = _END + 1 + len(singles) + len(codes)
            unsent[singles[unit]] = unit
        if phrase is None:
            phrase = singles[unit]
        elif (phrase, unit) in codes:
            phrase = codes[phrase, unit]
        else:
            send(phrase)
            codes[phrase, unit] = _END + 1 + len(singles) + len(codes)
            phrase = singles[unit]
    if phrase is not None:
        send(phrase)
    put(_END, known.bit_length())
    bits = "".join(pieces)
    bits += "0" * (6 - len(bits) % 6)
    packed = "".join(_BASE64[int(bits[i : i + 6], 2)] for i in range(0, len(bits), 6))
    return packed + "=" * (-len(packed) % 4)


def decompress(packed: str) -> str:
    """The text in `packed`, which is in Base64 or in lz-string's alphabet for addresses."""
    if len(packed) > limits.FILE_BYTES:
        raise PuzzleError(f"The link is longer than {limits.FILE_BYTES:,} characters.")
    try:
        # Reversed, because each number comes low bit first.
        bits = "".join([_BITS[letter] for letter in packed.rstrip("=$")])[::-1]
    except KeyError as error:
        raise damaged(f"it holds the character {error.args[0]!r}") from None
    left = len(bits)

    def take(width: int) -> int:
        nonlocal left
        if left < width:
            raise damaged("it stops short")
        left -= width
        return int(bits[left : left + width], 2)

    phrases = ["", "", ""]
    out: list[str] = []
    size = 0
    while (code := take((len(phrases) - (not out)).bit_length())) != _END:
        if code in (_BYTE, _WORD):
            phrases.append(chr(take(8 if code == _BYTE else 16)))
            phrase = phrases[-1]
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and out:
            phrase = out[-1] + out[-1][0]
        else:
            raise damaged("it does not unpack")
        if out:
            phrases.append(out[-1] + phrase[0])
        out.append(phrase)
        size += len(phrase)
        if size > limits.LINK_BYTES:
            raise PuzzleError(f"The link unpacks to more than {limits.LINK_BYTES:,} characters.")
    return "".join(out).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def damaged(how: str) -> PuzzleError:
    return PuzzleError(f"The link is damaged: {how}.", suggestion="Copy the whole link again.")
