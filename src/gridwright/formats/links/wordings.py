"""The usual wordings of each rule, as patterns over the lexicon's words.

A clause has a wording when it names the subject, has everything in `says`, and has no word left over after `also`.
So a word that we do not know, such as the `except` or `odd` that changes a rule, never goes unnoticed.
"""

from __future__ import annotations

from typing import NamedTuple


class Wording(NamedTuple):
    meaning: str  # one or more keys of meanings.py; empty for a remark that changes no rule
    subject: str  # the mark that it speaks of, which an earlier clause may have named instead
    says: str  # patterns separated by commas; their groups are the rule's numbers
    also: str = ""  # further words that may appear, separated by spaces; _ joins two words


_HOUSE = r"\d+x\d+ [4-9] 1\d bold thick outlined rectangular irregular border empty same norepeat normal sudoku show"
_HOUSE += " rules apply"
_CHESS = "chess apart single from other one"
_CAGE = "killer clue corner show dotted dashed"
_DOT = "kropki if pair adjacent between show one other circle"
_LETTER = "between show pair adjacent if"
_OUT = "clue show row column side edge"
_BULB = r"from(?:_round)?_(?:bulb|circle)(?:_end)?(?:(?:_towards)?(?:_flat)?_(?:tip|end))?"
_BULB += " line move apart starting read"
_THIRDS = "low(?: 123| 1 2 3| 1to3)?, (?:centre|medium)(?: 456| 4 5 6| 4to6)?, high(?: 789| 7 8 9| 7to9)?"
_RUN = "one set group adjacent consecutive anyorder"
_MARKS = "dot kropki x v circle square line arrow cage diamond inequality sign clue or white black grey pair"
_INDEX = r"^{0} (\d)(?: (\d))?(?: (\d))? (?:show|index) (?:{0} |position )*\1(?: \2)?(?: \3)? {1}"
_FOG = """dynamic some most partially covered obscured hidden placing entering correct correctly clears? clearing lifts?
    removes? reveals? revealing surround adjacent possibly other more clue normal rules apply sudoku 3x3 3_3 region"""

WORDINGS = (
    # The board.
    Wording("sudoku", "", "sudoku", r"normal rules apply \d+x\d+ irregular"),
    Wording("sudoku", "", "irregular region", r"\d+x\d+"),
    Wording("sudoku", "", "normal rules", "apply"),
    Wording("sudoku", "", r"(\d+)to(\d+), row, column, box|region", _HOUSE),
    Wording("sudoku", "", "norepeat, row, column, box|region", _HOUSE),
    Wording("latin", "", r"(\d+)to(\d+), row, column", "norepeat latin square"),
    Wording("latin", "", "norepeat, row, column", "same"),
    Wording("digits", "", r"(\d+)to(\d+)", "empty sudoku"),
    Wording("digits", "", r"^(\d+)to(\d+) (?:3x3 )?(?:box|region)$|^(?:box|region) (\d+)to(\d+)$"),
    Wording("chaos-construction", "", "divide, region, orthogonal", r"\d+ not_overlapping"),
    Wording("chaos-construction", "", "region, orthogonal, determined|deduced|located", r"\d+ solver"),
    Wording("chaos-construction", "", r"region, orthogonal \d+|\d+ orthogonal"),
    Wording("deconstruction", "", "9 not overlapping, 3x3, region|box", "draw square 1to9 norepeat_row_column"),
    Wording("", "", "^outside (?:9 )?(?:region|box) (?:not|(?:left )?empty)$"),
    Wording("", "", "^(?:blank|empty) not count towards sum$"),
    # Rules about the whole grid.
    Wording("anti-knight", "", "knight move, not same|different|norepeat|not may see", _CHESS),
    Wording("anti-knight", "", "knight move, not, same", _CHESS),
    Wording("anti-king", "", "king move, not same|different|norepeat|not may see", _CHESS),
    Wording("anti-king", "", "king move, not, same", _CHESS),
    Wording("anti-king", "", "same not surround diagonal|meet diagonal point different"),
    Wording("nonconsecutive", "", "adjacent, not consecutive", "orthogonal pair"),
    Wording("no-ratio", "", "adjacent|pair, not, double", "orthogonal may"),
    Wording("no-sum", "", r"adjacent|pair, not, sum (\d+)(?: or (\d+))?", "orthogonal may"),
    Wording("disjoint-groups", "", "same(?: relative)? position, box|region, not same|norepeat|different",
            r"\d+x\d+ other disjoint set group relative than multiple normal"),
    Wording("column-indexers", "", _INDEX.format("column", "row"), "respectively"),
    Wording("row-indexers", "", _INDEX.format("row", "column"), "respectively"),
    Wording("column-indexers", "index|position|show", r"column (\d) (\d) same rules \1 \2", "respectively"),
    Wording("column-indexers", "index|position|show", r"same true column (\d) (\d)(?: regarding)? \1 \2",
            "respectively"),
    Wording("column-indexers", "index|position|show", r"same true column (\d) \1 column (\d) \2"),
    Wording("column-indexers", "index|position|show", r"column (\d) (?:operates|works) same way \1 column (\d) \2"),
    Wording("row-indexers", "index|position|show", r"row (\d) (?:operates|works) same way \1 row (\d) \2"),
    Wording("indexers", "", "(?:row )?column index|row index, everywhere|global"),
    Wording("dutch-flatmates", "", "5 1 directly above or 9 directly below"),
    Wording("", "", "^may but not need$"),
    Wording("global-entropy", "", f"2x2, {_THIRDS}", "one square region"),
    Wording("global-parity", "", "2x2, one even, one odd", "least square region adjacent"),
    Wording("magic-square", "", r"box (\d), magic square"),
    Wording("magic-square", "", r"box (\d), magic square, row column diagonal sum same", "sum"),
    # Lines.
    Wording("whisper", "line|whisper", r"diff(?: diff)? min(\d+)",
            "adjacent consecutive german dutch pair absolute between apart"),
    Wording("renban", "line|renban", "set, consecutive", "norepeat anyorder may different single"),
    Wording("renban", "line|renban", "consecutive, anyorder", "norepeat may different"),
    Wording("nabner", "line|nabner", "not(?: may)?(?: same or)? consecutive", "norepeat set may anywhere"),
    Wording("nabner", "line|nabner", "^not(?: same)?, (?:may )?(?:same or )?consecutive(?: or same)?", "anywhere"),
    Wording("palindrome", "line|palindrome", "read same, forward backward|backward forward|direction|end|way",
            "either set"),
    Wording("region-sum", "line|regionsum", "box|region, divide, segment, same, sum", r"border \d+x\d+"),
    Wording("region-sum", "line|regionsum", "box|region, visit, same, sum", r"n \d+x\d+ time new"),
    Wording("region-sum", "line|regionsum", "segment, different (?:3x3 )?(?:box|region), same, sum"),
    Wording("topic", "line|regionsum", "(?:box|region) border, divide, segment", r"\d+x\d+"),
    Wording("region-sum", "border|regionsum", "segment, same, sum", "line"),
    Wording("zipper", "line|zipper", "distance, centre, sum", "same circle dot pair"),
    Wording("index-line", "line", "nth|position n, show position, n, diamond", "index starting line position"),
    Wording("entropic", "line|entropic", f"3, {_THIRDS}", _RUN),
    Wording("modular", "line|modular", "147|1 4 7, 258|2 5 8, 369|3 6 9, 3", f"{_RUN} complete_residues"),
    Wording("modular", "line|modular", "complete set residues modular 3, 3", _RUN),
    Wording("parity-line", "line|parity", "alternate, odd even|even odd|parity", "adjacent between"),
    Wording("parity-line", "line|parity", "adjacent, (?:different|opposite) parity|one odd one even|one even one odd",
            "pair"),
    Wording("sum-line", "line", r"segment|group|set, sum (\d+)",
            "may divide one_or_more not_overlapping adjacent consecutive completely"),
    Wording("same-difference", "line", "adjacent, same diff", "pair one_line"),
    Wording("double-arrow", "line|doublearrow", "sum(?: line)?(?: between)?(?: circle)? (?:same )?sum, circle",
            "end either between"),
    Wording("between", "line", "amid, circle", "between end either 2 not_inclusive"),
    Wording("split-pea", "line", "sum, concatenation, circle, anyorder", "between same"),
    Wording("distinct-line", "line", "norepeat"),
    Wording("odd-line", "line", "odd$"),
    Wording("even-line", "line", "even$"),
    Wording("slow-thermo", "thermo|bulb", "increase or (?:stay|remain) same|not decrease", f"{_BULB} slow"),
    Wording("thermo", "thermo|bulb", "increase", _BULB),
    Wording("arrow", "arrow", "sum, circle|bulb|pill", "same show or originating"),
    # Cages.
    Wording("cage-sum", "cage", "sum", _CAGE),
    Wording("cage-sum", "cage", "sum(?: cage)? same (?:given )?(?:corner|clue)", _CAGE),
    Wording("cage-sum", "cage", r"sum (\d+)$", "killer"),
    Wording("cage-distinct", "cage", "norepeat|different", "killer"),
    Wording("cage-distinct diagonal", "cage", "norepeat, diagonal", "or"),
    Wording("cage-repeats", "cage", "may repeat", "lawful"),
    Wording("equal-cages", "cage", "same sum|sum same", "sum deduced determined"),
    Wording("cage-product", "cage", "product", _CAGE),
    Wording("cage-signs", "cage", "inequality sign, sum, relationships?|reflect", "same show between some sign"),
    Wording("cage-signs", "cage", "same sign same sum", "sum"),
    # Marks between cells.
    Wording("white-dot", "dot", "consecutive|diff 1", _DOT),
    Wording("black-dot", "dot", "double", _DOT),
    Wording("difference", "dot|circle", "show diff between", "between"),
    Wording("pair-sum", "dot|circle", "if, sum", "between"),
    Wording("x-pair v-pair", "", "x (?:or )?v sum 10 (?:or )?5|v (?:or )?x sum 5 (?:or )?10, respectively"),
    Wording("x-pair", "x", "sum 10", _LETTER),
    Wording("v-pair", "v", "sum 5", _LETTER),
    Wording("inequality", "inequality|sign", "point(?: towards)? smaller", "between adjacent"),
    Wording("inequality", "inequality|sign", "show, greater", "between adjacent"),
    Wording("all-dots", "dot|kropki", "all, given", "possible"),
    Wording("all-x all-v", "", "all, x (?:or )?v|v (?:or )?x, given", "possible"),
    Wording("all-x", "", "all, x, given", "possible"),
    Wording("all-v", "", "all, v, given", "possible"),
    Wording("quadruple", "circle|quad", "surround", "4 one 2x2 show clue"),
    Wording("quad-sum", "dot|circle", "surround, one sum other 3"),
    # Marks in cells.
    Wording("odd", "circle", "odd", "shaded opaque show"),
    Wording("even", "square", "even", "shaded opaque show"),
    Wording("odd even", "", "circle square odd even|square circle even odd, respectively", "grey"),
    Wording("counting-circles", "circle", "how many circle|time circle|n circle n time circle", "show how_many count"),
    Wording("maximum", "", "(?:grey|shaded) greater than, adjacent|surround", "orthogonal white"),
    Wording("maximum", "", "arrow (?:facing|point) outward, greater than, adjacent|surround", "orthogonal grey square"),
    Wording("minimum", "", "arrow (?:facing|point) inward, smaller than, adjacent|surround", "orthogonal grey square"),
    Wording("clone", "region|clone|shaded", "same (?:relative )?(?:position|arrangement)",
            "same not_rotation_or_reflection"),
    Wording("clone", "region|shaded", "clone", "one_another other"),
    Wording("extra-region", "region|shaded", r"\d+to\d+|norepeat, extra|additional|shaded|grey"),
    # Diagonals, and clues outside the grid.
    Wording("diagonal", "diagonal", r"norepeat|\d+to\d+", "either positive negative falling rising line"),
    Wording("anti-diagonal", "diagonal", "only 3 different"),
    Wording("little-killer", "diagonal|littlekiller", "sum", "outside arrow clue show point side next"),
    Wording("little-killer", "", "outside, sum, direction arrow", "clue show"),
    Wording("sandwich", "outside|sandwich", r"sum, (?:between|amid) (\d+) (\d+)", f"{_OUT} not_arrow"),
    Wording("x-sum", "outside|xsum|edge", "sum, first x, x (?:first|nearest|closest)",
            f"{_OUT} direction seen starting first"),
    Wording("skyscraper", "outside", "visible|seen, skyscraper|buildings",
            f"{_OUT} direction view how_many may vantage_point looking across"),
    Wording("", "", "heights?, skyscraper|buildings?", "show"),
    Wording("", "", "^(?:greater|taller), obscure|hide|obstruct, smaller|shorter",
            "skyscraper buildings ones view behind"),
    # Remarks.
    Wording("", "", "not(?: necessarily)? all|all not necessarily, given", f"necessarily possible colou?rs {_MARKS}"),
    Wording("", "", "^not negative rules", "apply"),
    Wording("", "", "^other(?: pair)? may (?:double(?: double)?|consecutive|sum (?:5|10)(?: or (?:5|10))?)"),
    Wording("", "", "may repeat", "lawful line arrow diagonal whisper"),
    Wording("", "", "may anyorder"),
    Wording("", "", "different line|between line, may, different|diff, sum|diff", "segment"),
    Wording("", "", "pill, read, left right", "top_bottom or"),
    Wording("", "", "^(?:if )?(?:more than one|multiple) arrow same circle (?:independently|separately) sum circle$"),
    Wording("", "", "all clue normal|^some given$|^not (?:require )?bifurcat(?:ion|ing)(?: required)?$"),
    Wording("", "", "^(?:show )?(?:all )?row column diagonal (?:all )?sum same(?: sum)?$"),
    Wording("", "", r"^if r\dc\d (?:= )?\d r\dc\d (?:= )?\d$"),
    Wording("", "", r"^find more puzzles (?:like )?\w+ (?:com|net|org)$"),
    Wording("", "", "fog", _FOG),
    Wording("", "", "correct|correctly, lifts?|clears?|reveals?", _FOG),
    Wording("", "", "not guess(?:ing)?", "required needed necessary"),
    Wording("", "", "^(?:fun|enjoy|good luck|happy solving|hello|thanks|rules)$"),
    Wording("idle-lines", "line", "decoration|decorative|cosmetic", "just only purely"),
    Wording("idle-colours", "", "colou?rs?|colou?ring|shading, decoration|decorative|cosmetic|aesthetic|theme",
            "just only purely emphasi[sz]e reasons purposes"),
)  # fmt: skip

# A rule's name, alone in a clause or a heading, with its usual meaning and numbers.
NAMES: tuple[tuple[str, str, tuple[int, ...]], ...] = (
    ("anti knight|knight move", "anti-knight", ()),
    ("anti king|king move", "anti-king", ()),
    ("not consecutive", "nonconsecutive", ()),
    ("disjoint(?: set| group)?", "disjoint-groups", ()),
    ("159(?: index)?", "column-indexers", (1, 5, 9)),
    ("dutch flatmates?", "dutch-flatmates", ()),
    ("global entropic", "global-entropy", ()),
    ("windoku", "windoku", ()),
    ("chaos construction", "chaos-construction", ()),
    ("deconstruction", "deconstruction", ()),
    ("latin square", "latin", ()),
    ("dutch whisper", "whisper", (4,)),
    ("(?:german )?whisper", "whisper", ()),
    ("renban", "renban", ()),
    ("nabner", "nabner", ()),
    ("palindrome", "palindrome", ()),
    ("regionsum", "region-sum", ()),
    ("zipper", "zipper", ()),
    ("entropic", "entropic", ()),
    ("(?:3 )?modular", "modular", ()),
    ("parity line", "parity-line", ()),
    ("10 line", "sum-line", (10,)),
    ("index line", "index-line", ()),
    ("same diff", "same-difference", ()),
    ("between line", "between", ()),
    ("lockout", "lockout", ()),
    ("doublearrow", "double-arrow", ()),
    ("slow thermo", "slow-thermo", ()),
    ("thermo", "thermo", ()),
    ("littlekiller(?: sum| cage)?", "little-killer", ()),
    ("arrow", "arrow", ()),
    ("killer(?: cage)?|cage", "cage-sum", ()),
    ("white (?:kropki(?: dot)?|dot)|consecutive pair", "white-dot", ()),
    ("black (?:kropki(?: dot)?|dot)|double pair", "black-dot", ()),
    ("kropki(?: dot)?", "white-dot black-dot", ()),
    ("x v", "x-pair v-pair", ()),
    ("quad(?: circle)?", "quadruple", ()),
    ("counting circle", "counting-circles", ()),
    ("odd even|even odd", "odd even", ()),
    ("fortress|max(?:imum)?", "maximum", ()),
    ("min(?:imum)?", "minimum", ()),
    ("clone(?: region)?", "clone", ()),
    ("extra region", "extra-region", ()),
    ("anti diagonal", "anti-diagonal", ()),
    ("diagonal", "diagonal", ()),
    ("sandwich(?: sum)?", "sandwich", ()),
    ("xsum", "x-sum", ()),
    ("skyscraper", "skyscraper", ()),
    ("numberedroom", "numbered-room", ()),
    ("full rank", "full-rank", ()),
    ("(?:row )?column index|row index", "indexers", ()),
)
BESIDE_NAMES = "normal rules apply sudoku line pair clue region outside edge"
