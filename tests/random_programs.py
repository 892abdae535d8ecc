"""Seeded random tests in the rule language, over every word and form."""

import random

FORMS = {
    "test": """
        {number} {cmp} {number} ; {number} {cmp} {number} ; {number} {cmp} {small} ; {number} == {small} ;
        ({test}) and ({test}) ; ({test}) or ({test}) ; not ({test}) ; ({test}) == ({test}) ; {cell} in {cells} ;
        {cell} not in {cells} ; {number} in {numbers} ; {small} not in {numbers} ; {cell} {cmp} {cell} ;
        distinct({numbers}) ; same({numbers}) ; distinct({parts}) ; same({cells}) ; not {cells} ; {number} is blank ;
        connected({cells}) ; connected({cells}, {moves}) ; rectangle({cells}) ; rectangle({parts}[{cell}]) ;
        shape({cells}) == shape({cells}) ; shape({parts}[{cell}]) != shape({parts}[{cell}]) ;
        {cells} == {cells} ; {numbers} {cmp} {numbers} ; {parts}[{cell}] != {parts}[{cell}] ;
        all({test+c} for {c} in {cells}) ; any({test+n} for {n} in {numbers}) ; all({test+p} for {p} in {parts}) ;
        any({p} & {cells} for {p} in {parts}) ; distinct(shape({p}) for {p} in {parts}) ;
        all({n} {cmp} {m} for {n}, {m} in steps({numbers})) ; any({n} {cmp} {m} for {n}, {m} in pairs({numbers})) ;
        sum({numbers}) {cmp} {medium} and distinct({numbers}) ; product({numbers}) {cmp} {medium} ;
        same(sum(digit[{p}]) for {p} in {parts}) ; all(distinct(digit[{p}]) for {p} in {parts}) ;
        accepts({numbers}, [(0, [1, 2], 0), (0, [2, 3], 1), (1, [1, 3], 1), (1, [2], 2)], [0], [{small}])""",
    "number": """
        digit[{cell}] ; digit[{cell}] ; ({number} + {number}) ; ({number} - {number}) ; ({number} * {number}) ;
        ({number} // {number}) ; ({number} % {number}) ; ({small} * {number}) ; abs({number} - {number}) ; (-{number}) ;
        len({cells}) ; len({numbers}) ; len({parts}) ; len({parts}[{cell}]) ; sum({numbers}) ; sum({numbers}) ;
        product(digit[{cells}]) ; min({numbers}) ; max({numbers}) ; max({number}, {number}) ; {numbers}[{index}] ;
        index({numbers}, {number}) ; index({cells}, {cell}) ; row({cell}) ; col({cell}) ;
        ({number} if {test} else {number}) ; (({test}) + ({test})) ; sum({test+c} for {c} in {cells})""",
    "index": "0 ; 0 ; 1 ; -1 ; 2 ; -2 ; {number} ; ({number} - 2)",
    "cell": "{cells}[{index}] ; cell({number}, {number}) ; ({cell} if {test} else {cell}) ; min({cells})",
    "numbers": """
        digit[{cells}] ; digit[{cells}] ; digit[{cells}] ; [{number}, {number}, {number}] ; sorted({numbers}) ;
        list(set({numbers})) ; reversed({numbers}) ; {numbers}[{index}:] ; {numbers}[{index}:{index}] ; {numbers}[::2] ;
        ({numbers} + {numbers}) ; ({numbers} - {numbers}) ; ({numbers} & {numbers}) ; range(digit[{cell}]) ;
        [{number+c} for {c} in {cells}] ; [{n} for {n} in {numbers} if {test+n}] ; [len({p}) for {p} in {parts}] ;
        [{n} * {m} for {n}, {m} in zip({numbers}, {numbers})] ; [{n} + {m} for {n}, {m} in enumerate({numbers})] ;
        [digit[{c}] for {p} in {parts} for {c} in {p}] ; ({numbers} if {test} else {numbers}) ; digit[{maybe}]""",
    "cells": """
        ({cells} & {cells}) ; ({cells} - {cells}) ; ({cells} + {cells}) ; near({cell}) ; near({cells}, {moves}) ;
        sight({cell}, {cells}) ; sight({cell}, {cells}, {moves}) ; {parts}[{cell}] ; {parts}[{cell}] ;
        {parts}[{index}] ; {cells}[:{index}] ; {cells}[{index}:] ; reversed({cells}) ; list(set({cells})) ;
        [{cell}, {cell}] ; [{c} for {c} in {cells} if {test+c}] ; ({cells} if {test} else {cells}) ; {maybe}""",
    "parts": """
        areas({cells}) ; areas({cells}, {moves}) ; areas({cells}, key=digit) ; runs({cells}, shaded) ;
        runs({cells}, digit) ; sorted({parts}, key=len) ; [{p} for {p} in {parts} if {test+p}] ; reversed({parts})""",
}
FORMS = {kind: [" ".join(form.split()) for form in text.split(";")] for kind, text in FORMS.items()}
VARIABLES = {"c": "cell", "n": "number", "m": "number", "p": "cells"}


class Programs:
    """`lists` and `partitions` name the puzzle's own lists of cells, and lists of those."""

    def __init__(self, seed, height, width, lists=(), partitions=()):
        self.random, self.made = random.Random(seed), 0
        cells = [f"r{r}c{k}" for r in range(1, height + 1) for k in range(1, width + 1)]
        known = [f"[{', '.join(self.random.sample(cells, 3))}]" for _ in range(2)]
        self.leaves = {
            "cmp": ["==", "!=", "<", "<=", ">", ">="],
            "small": ["0", "1", "2", "3"],
            "medium": [str(n) for n in range(1, 10)],
            "moves": ["ORTHOGONAL", "DIAGONAL", "KING"],
            "cell": cells,
            "index": ["0", "1", "-1"],
            "number": [f"digit[{c}]" for c in cells] + ["1", "2"],
            "test": [f"{c} in shaded" for c in cells],
            "cells": ["grid", "shaded", "unshaded", *known, *lists, *lists],
            "numbers": [f"digit[{some}]" for some in (*known, "shaded", *lists)],
            "maybe": [f"grid[:0][:index(shaded, {c})]" for c in cells],  # empty, or blank
            "parts": ["areas(shaded)", "areas(unshaded)", *partitions, *partitions],
        }

    def make(self, kind="test", depth=3, scope=()):
        own = [name for name, its_kind in scope if its_kind == kind]
        if own and self.random.random() < 0.6:
            return self.random.choice(own)
        stop = {"cell": 0.75, "test": 0.0}.get(kind, 0.3)
        if kind not in FORMS or depth <= 0 or self.random.random() < stop:
            return self.random.choice(self.leaves[kind])
        self.made += 1
        names, text = {letter: f"{letter}{self.made}" for letter in VARIABLES}, ""
        for i, piece in enumerate(self.random.choice(FORMS[kind]).replace("}", "{").split("{")):
            inner, _, letter = piece.partition("+")
            if i % 2 and piece not in names:
                piece = self.make(inner, depth - 1, (*scope, *[(names[x], VARIABLES[x]) for x in letter]))
            text += names.get(piece, piece) if i % 2 else piece
        return text
