"""Links, after mail, chat and Markdown programs have had them."""

import quopri
import textwrap
from urllib.parse import quote

import pytest

from gridwright.errors import PuzzleError
from gridwright.formats.links import lz
from gridwright.formats.pasted import links_in
from gridwright.formats.penpa.envelope import encode
from gridwright.formats.read import read

GRID = '{"size":4,"title":"%s","grid":[[{"value":2,"given":true},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]}'
TITLES = [str(7**n) for n in range(40, 140)]
FPUZZLES = next(f"https://f-puzzles.com/?load={data}" for t in TITLES if "+" in (data := lz.compress(GRID % t)))
ISS = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4" + ".~R1C1_4~R1C2_2~R2C1_3" * 4 + ".~R4C4_4"
LINKS = [FPUZZLES, ISS, "https://puzz.link/p?nurikabe/15/14/" + "3h-10.t+12c" * 8, encode(TITLES[:4], "[]")]


def wrapped(link, width, joint):
    return joint.join(textwrap.wrap(link, width, break_on_hyphens=False))


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize(
    "sent",
    [
        lambda link: f"Try this: {link}, it is easy.",
        lambda link: f"Try {link} and tell me",
        lambda link: f"<{link}>",
        lambda link: f"[my puzzle]({link}).",
        lambda link: f"[{link}]({link})",
        lambda link: f"[{link[:45]}...]({link})",
        lambda link: f"[{link[8:60]}…]({link})",
        lambda link: f"(see {link})",
        lambda link: f'<a href="{link.replace("&", "&amp;").replace("+", "&#43;")}">play</a>',
        lambda link: f"[url={link}]play[/url]",
        lambda link: f"<{link}|my puzzle>",
        lambda link: f"<{link}|{link[8:50]}…>",
        lambda link: f"**{link}**",
        lambda link: f"_{link}_",
        lambda link: f"||{link}||",
        lambda link: f"`{link}`",
        lambda link: link.replace("_", r"\_").replace("~", r"\~").replace("+", r"\+").replace("-", r"\-"),
        lambda link: '"' + link.replace("/", r"\/").replace("&", r"\u0026") + '"',
        lambda link: f"{wrapped(link, 30, chr(10))}\nThanks",
        lambda link: "> " + wrapped(link, 72, "\n> ") + "\n\nEnjoy the puzzle",
        lambda link: wrapped(link, 60, " \n    "),
        lambda link: quopri.encodestring(f"Here it is: {link}\n".encode()).decode(),
        lambda link: f"https://www.google.com/url?q={quote(link, safe='')}&sa=D",
        lambda link: f"https://eur01.safelinks.protection.outlook.com/?url={quote(link, safe='')}&data=05%7C01",
        lambda link: f"https://a.example/?u={quote('https://b.example/l.php?u=' + quote(link, safe=''), safe='')}&h=1",
        lambda link: f"https://web.archive.org/web/2024/{link}",
        lambda link: f"https://urldefense.com/v3/__{link}__;!!AbC$",
    ],
)
def test_links_as_they_arrive(link, sent):
    assert links_in(sent(link)) == [link]


@pytest.mark.parametrize("title", TITLES)
def test_plus_signs_that_became_spaces(title):
    link = "https://f-puzzles.com/?load=" + lz.compress(GRID % title)
    assert read(f"See {link.replace('+', ' ')} by JohnDoe42 and Ann_B").title == title


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_link_in_pieces_is_never_judged_by_its_first(gap):
    assert links_in(wrapped(ISS, 70, gap)) == [ISS]


@pytest.mark.parametrize("link", [f"{ISS[:70]}…", f"{ISS[:70]}...", "https://puzz.link/p?cave/4/4/2g…"])
def test_a_link_that_was_cut_for_display(link):
    with pytest.raises(PuzzleError, match="cut short"):
        read(link)
