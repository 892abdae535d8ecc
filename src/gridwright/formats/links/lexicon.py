"""Rule text boiled down to a small vocabulary, in which the many wordings of one rule look alike."""

from __future__ import annotations

import re

_SMALL = {"one": 1, "two": 2}
_NUMBERS = {"zero": 0, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
_DIGITS = r"(?:digit|number|value|cell)s?"

# Rewritten in this order, before the text is cut into words.
_PHRASES = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"can't|cannot|won't", " not "),
        (r"n't\b", " not"),
        (r"'s\b|s'(?!\w)|'", ""),
        (r"\bnon[- ]?(?=[a-z]{3})", "not "),
        (r"\banti[- ]?(?=[a-z])", "anti "),
        (r"\b(?:may|can|must|do|does) (?:not|never)\b|\bnot (?:be )?(?:allowed|permitted) to", "not"),
        (r"\b(1 ?(?::|to) ?2|2 ?(?::|to) ?1)\b(?! ?[:\d])", " double "),
        (r"\b(\d+) ?(?:-|to|through|thru|\.\.) ?(\d+)\b", r" \1to\2 "),
        (r"\b(\d+) ?[x×] ?(\d+)\b", r" \1x\2 "),
        (r"\b1to5 ?- ?9\b", "159"),
        (r"\b(?:thick|thin|bold)(?:er|ner)? (?=[a-z]+ lines?)|\bof any colou?r", " "),
        (
            rf"\b(?:any|all|every) (?:two|pairs? of) {_DIGITS} (?=(?:on|along)(?: [a-z]+){{1,4}} "
            r"lines? (?:must )?(?:differ|have))",
            "anywhere ",
        ),
        (r"\bto the bulb", " towards bulb"),
        (r"regardless of (?:their )?positions?(?: on the line)?", "anywhere"),
        (r"(?:at least|exactly) once|at least one of|one of each(?: of)?|once each|\bonce\b", " "),
        (r"(?:at least|minimum(?: difference)? of|no less than) (?:by )?(\d+)(?: or more)?", r" diff min\1 "),
        (r"\b(\d+) or (?:more|greater|higher)", r" min\1 "),
        (
            r"\b(?:if|where|when) (?:one is |it is |any is |they are )?(?:given|shown|present|provided)|if it has one",
            " ",
        ),
        (
            r"(?:if|where|when|as long as|so long as|provided|unless)\b[^.,;()]{0,30}\b(?:rules|constraints)\b"
            r"(?: do not contradict it| not contradict it| allow(?: it)?| permit)?",
            " lawful ",
        ),
        (r"if (?:otherwise )?(?:allowed|permitted)", " lawful "),
        (r"(?:top|upper)[- ]?left(?:most)?(?:[- ]hand)?(?: corner| cell)?", " corner "),
        (r"leftmost cell of (?:its|the) (?:top|highest|topmost) row", " corner "),
        (r"(?:in )?(?:any|some|either) order|not necessarily in order", " anyorder "),
        (
            r"\b(rows?|columns?)(?:,? or |/| / )"
            r"(?=(?:the |that |a )?(?:marked |bold |\dx\d )?\s*(?:col|row|box|region))",
            r"\1 ",
        ),
        (r"\b(columns?),? or (?=[a-z\d -]{0,16}(?:box|region))", r"\1 "),
        (r"shar(?:e|es|ing) an edge|side[- ]by[- ]side|horizontally or vertically", " orthogonal adjacent "),
        (r"next to each other|on either side of", " adjacent "),
        (r"(?:add|adds|adding|sum|sums) up", "sum"),
        (r"(?:without|with no)(?: any)?", "not"),
        (
            rf"\b(?:no|not|none)(?: (?:contain|have|hold|any|a|{_DIGITS}|may|can|is|are|be))*"
            " (?:repe[a-z]+|duplicates?)",
            " norepeat ",
        ),
        (r"\bx[- ]?sums?\b(?! to)", "xsum"),
        (r"little[- ]killers?", "littlekiller"),
        (r"(?:region|equal)[- ]sums?(?= lines?|:|$| \(| -|,)", "regionsum"),
        (r"double[- ]arrows?", "doublearrow"),
        (r"numbered[- ]rooms?", "numberedroom"),
        (r"\bx ?/ ?v\b|\bxvs?\b", "x v"),
        (r"fog of war", "fog"),
        (r"mint green", "mint"),
        (r"(?<= )-(?=\d)", "minus "),
        ("&", "and"),
        (r"\b(?:are|be|is|lies?|falls?|contain digits|values?) (?:strictly |numerically )*(?:in[- ])?between", "amid"),
        (r"\b(\d)s\b", r"\1"),
        (r"\((\d), ?(\d), ?(\d)\)", r"\1\2\3"),
        (r"\bis (?:equal to|the same as)", "equals"),
        (r"\bas well(?: as)?|in this (?:puzzle|sudoku)|for clarity|note that|in addition|made up of", " "),
    )
]

_SAME = """
line: lines stripe stripes
thermo: thermos thermometer thermometers
arrow: arrows
cage: cages caged
dot: dots
circle: circles circled
square: squares
diamond: diamonds
pill: pills
bulb: bulbs
tip: tips
end: ends endpoints endpoint
diagonal: diagonals diagonally
row: rows
column: columns
box: boxes block blocks
region: regions area areas
segment: segments section sections
group: groups
set: sets sequence sequences run string strings series
sum: sums summing summed add adds total totals totalling totaling
product: products multiply multiplies multiplied
same: equal equals identical equally
diff: differ differs difference differences
different: distinct unique
adjacent: neighbour neighbours neighbouring neighbor neighbors neighboring successive sequential adjoining
orthogonal: orthogonally
consecutive:
double: twice ratio ratios
increase: increases increasing ascend ascending rise grow
decrease: decreases
repeat: repeats repeated repeating repetition
not: no never none
may: can could might
given: shown marked indicated provided written printed listed drawn displayed specified
clue: clues
show: shows give gives indicate indicates indicating tell tells represent represents says means denote denotes
normal: standard classic regular usual ordinary default
rules: rule constraint constraints
apply: applies
sudoku: sudoko
knight: knights
king: kings
apart: away
surround: surrounding surrounded around touching touches touch
centre: center central middle centres centers
greater: larger higher bigger largest highest greatest
smaller: lower less smallest lowest
grey: gray silver
gold: golden
shaded: coloured colored highlighted
whisper: whispers
renban: renbans
palindrome: palindromes palindromic
zipper: zippers
entropic: entropy
modular: modulo mod
kropki: kropkis
killer: killers
sandwich: sandwiches sandwiched
skyscraper: skyscrapers
quad: quads quadruple quadruples
clone: clones cloned
index: indexes indexer indexers indexing
position: positions location locations
direction: directions
divide: divides divided split splits cut cuts broken break breaks
border: borders boundaries boundary
visit: visits passes pass passing enters crosses travels
point: points pointed pointing
read: reads reading
forward: forwards
backward: backwards
alternate: alternates alternating
distance: equidistant
inequality: inequalities
sign: signs symbol symbols
pair: pairs domino dominoes
time: times
x: xs xes
v: vs
"""
_WORDS = {word: line.partition(":")[0] for line in _SAME.strip().split("\n") for word in line.replace(":", "").split()}

# Words that change no rule. Any word that is neither here nor in a wording makes its sentence unread.
_IDLE_WORDS = """
a an the of in on along within inside into onto upon to at by for with as and that which whose where it its itself
they their them there is are be being must should will shall do does have has having contain contains containing
contained hold holds form forms make consist consists consisting appear appears appearing occur occurs stands lie digit
digits number numbers value values cell cells each every any both two also additionally always exactly strictly placed
place put fill filled insert enter entered grid puzzle separated separate separates joined join joins joining
connected connect connects connecting attached linked those so such then you we small little ie this these shape
shapes corresponding respective using through main somewhere present existing constitutes however likewise already
putting
"""
_IDLE = frozenset(_IDLE_WORDS.split())


def words(text: str) -> str:
    """The text's meaningful words in their standard forms.

    >>> words("Neighbouring digits on a gray line can't repeat, and differ by five or more")
    'adjacent grey line norepeat diff min5'
    """
    text = re.sub(r"[a-z]+", lambda word: str(_NUMBERS.get(word[0], word[0])), text.lower())
    text = re.sub(
        r"(?<=\b(?:of|by|to) )(one|two)\b(?! (?:of|another|or|digits|cells))", lambda word: str(_SMALL[word[0]]), text
    )
    text = re.sub(r"\b(?<!least )two(?= of\b)", "2", text).replace("least two", "least 2").replace("one to 9", "1-9")
    for pattern, plain in _PHRASES:
        text = " ".join(pattern.sub(plain, text).split())
    found = re.findall(r"[^\W_]+|[^\w\s.,;:!()\[\]{}\"'/•·\ufe0f\0-]", text)
    return " ".join(_WORDS.get(word, word) for word in found if word not in _IDLE)
