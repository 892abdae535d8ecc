"""The grammar of random programs: for each type, the ways to write a value of it.

`{number}` stands for any number, and `{test+c}` for a test that may mention the cell `{c}`. The simplest form is first.
"""

_FORMS = {
    "test": """
        {number} {cmp} {number} ; {number} {cmp} {small} ; {number} == {number} ; {small} < {number} <= {number} ;
        ({test} and {test}) ; ({test} or {test}) ; (not {test}) ; ({test}) == ({test}) ; (({test}) & ({test})) ;
        ({cells} and {test}) ; ({test} or {cells}) ; ({number} and {parts}) ; ({test} if {test} else {test}) ;
        {cell} in {cells} ; {cell} not in {cells} ; {number} in {numbers} ; {number} not in {numbers} ;
        {cell} {cmp} {cell} ; {text} {cmp} {text} ; {pair} {cmp} {pair} ; {pair} in {pairs} ; {pair} not in {pairs} ;
        {cells} {cmp} {cells} ; {numbers} {cmp} {numbers} ; {parts} {cmp} {parts} ; {pairs} {cmp} {pairs} ;
        {cells} == {cells} ; {cells} in {parts} ; set({numbers}) {cmp} set({numbers}) ; set({cells}) {cmp} {cells} ;
        {parts}[{cell}] != {parts}[{cell}] ; {shape} == {shape} ; {shape} != {shape} ; {shape} in [{shape}, {shape}] ;
        distinct({list}) ; same({list}) ; (not {list}) ; ({anything}) is blank ; ({anything}) is not blank ;
        consecutive({numbers}) ; connected({cells}) ; connected({cells}, {moves}) ; connected({cells}, {onward}) ;
         rectangle({cells}) ;
        joined({parts}, {cell}, {cell}) ; joined({cells}, {cell}, {cell}) ; any({list}) ; all({list}) ;
        all({test+c} for {c} in {cells}) ; any({test+n} for {n} in {numbers}) ; all({test+p} for {p} in {parts}) ;
        any({p} & {cells} for {p} in {parts}) ; distinct(shape({p}) for {p} in {parts}) ;
        same({number+p} for {p} in {parts}) ; same({pair+p} for {p} in {parts}) ; same({shape+p} for {p} in {parts}) ;
        any({number+c} or {cells} for {c} in {cells}) ; all({test+nm} for {n}, {m} in {pairs}) ;
        product({numbers}) {cmp} {number} ; sum({numbers}) {cmp} 2 * {small} ;
        ({number} * {number}) {cmp} 3 * {small} ; distinct({layer}[{parts}[{cell}]]) ;
        all(distinct({layer}[{p}]) for {p} in {parts}) ;
        accepts({numbers}, [(0, [1, 2], 0), (0, [0, 2, 3], 1), (1, 1, 1), (1, [2], 2)], [0], [{small}]) ;
        cell({number}, {number}) in {cells} ;
        all(distinct({layer}[{p}]) and {test+p} for {p} in {parts}) ;
        {place} {cmp} {place} ; {place} - {place} {cmp} {index} ; {place} {cmp} {small} ;
        {formula:test} ; {rule}""",
    "place": "index({cells}, {cell}) ; (index({cells}, {cell}) + {small}) ; (index({cells}, {cell}) - 1)",
    "number": """
        {layer}[{cell}] ; ({number} + {number}) ; ({number} - {number}) ; ({number} * {number}) ;
        ({number} // {number}) ; ({number} % {number}) ; ({number} ** {index}) ; ({small} * {number}) ; abs({number}) ;
        (-{number}) ; (+{number}) ; len({list}) ; len({list}) ; sum({numbers}) ; sum({layer}[{cells}]) ;
        product({numbers}) ; min({numbers}) ; max({numbers}) ; max({number}, {number}) ;
        min({number+p} for {p} in {parts}) ;
        {numbers}[{index}] ; {pair}[{index}] ; {layer}[{cells}[0]] ; {layer}({cell}) ; index({numbers}, {number}) ;
        index({cells}, {cell}) ; index({parts}, {cells}) ; row({cell}) ; col({cell}) ; len({parts}[{cell}]) ;
        ({number} if {test} else {number}) ; (({test}) + ({test})) ; sum({test+c} for {c} in {cells}) ;
        ({number} or {number}) ; ({test} and {number}) ; ({test} or {number}) ; ({cells} and {number}) ;
        ({number} if {test} else blank) ; {formula:number}""",
    "index": "0 ; 1 ; -1 ; 2 ; -2 ; {number} ; ({number} - 2)",
    "cell": """
        {cells}[{index}] ; cell({number}, {number}) ; ({cell} if {test} else {cell}) ; min({cells}) ;
        max({cells}, key={key}) ; min({cells}, key={key}) ; min({cell}, {cell}) ; {formula:cell} ;
        middle({cell}, {cell}) ; mirrored({cell}, {cell}) ; corners[{index}]""",
    "text": '("a" if {test} else "b") ; ["", "a", "b"][{index}] ; letters(["ab", "b", ""][{index}])[{index}]',
    "shape": """
        shape({cells}) ; shape({parts}[{cell}]) ; shape([(0, 0), (0, 1)]) ; ({shape} if {test} else {shape}) ;
        shape(polyomino(["2", "xx/x", "?"][{index}]))""",
    "pair": """
        ({number}, {number}) ; ({number}, {number}) ; {pairs}[{index}] ; ({pair} if {test} else {pair}) ;
        min({pairs}) ; max({pair}, {pair}) ; ({pair} if {test} else [{number}, {number}]) ; {formula:pair}""",
    "pairs": """
        [{pair}, {pair}] ; steps({numbers}) ; pairs({numbers}) ; zip({numbers}, {numbers}) ; enumerate({numbers}) ;
        enumerate({numbers}, {number}) ; [{pair+c} for {c} in {cells}] ; sorted({pairs}) ; reversed({pairs}) ;
        list(set({pairs})) ; ({pairs} - {pairs}) ; {pairs}[{index}:] ; ({pairs} if {test} else {pairs})""",
    "numbers": """
        {layer}[{cells}] ; {layer}[{cells}] ; [{number}, {number}, {number}] ; {pair} ; sorted({numbers}) ;
        sorted({numbers}, key=abs, reverse=True) ; set({numbers}) ; list({numbers}) ; reversed({numbers}) ;
        ring({numbers}) ; {numbers}[{index}:] ; {numbers}[{index}:{index}] ; {numbers}[::2] ; {numbers}[::-1] ;
        {numbers}[{index}:{index}:-1] ; {numbers}[::{number}] ; ({numbers} + {numbers}) ; ({numbers} - {numbers}) ;
        ({numbers} & {numbers}) ; ({numbers} * {count}) ; range({count}) ; range({count}, {index}, -1) ;
        range(0, 4, {count}) ; digit_range({count}) ; [{number+c} for {c} in {cells}] ;
        [{n} for {n} in {numbers} if {test+n}] ; [{number+p} for {p} in {parts}] ;
        [{number+nm} for {n}, {m} in {pairs}] ;
        [{number+c} for {p} in {parts} for {c} in {p}] ; ({numbers} if {test} else {numbers}) ;
        [[{n} for {n} in possible({v}) if {n} in {v}] for {v} in [{numbers}]][0] ;
        [sum({v}) for {v} in steps({numbers}, {count})] ;
        [len({v}) for {v} in runs({numbers}, {numbers})] ; {formula:numbers} ;
        stacked(usual, spare)[{cells}]""",
    "cells": """
        ({cells} & {cells}) ; ({cells} - {cells}) ; ({cells} + {cells}) ; near({cell}) ; near({cells}, {moves}) ;
        sight({cell}, {cells}) ; sight({cell}, {cells}, {moves}) ; ray({cell}, {move}) ; {parts}[{cell}] ;
        {parts}[{cell}] ; {parts}[{index}] ; {cells}[:{index}] ; {cells}[{index}:] ;
        {cells}[{place}:{place}] ; {cells}[{index}:{index}:-1] ; reversed({cells}) ; set({cells}) ;
        list({cells}) ; ring({cells}) ; ring({cells} + {cells}[:1]) ; [{cell}, {cell}] ; ({cell}, {cell}) ;
        sorted({cells}) ; sorted({cells}, key={key}) ; [{c} for {c} in {cells} if {test+c}] ;
        [{cell+c} for {c} in {cells}] ; ({cells} if {test} else {cells}) ; ({cells} if {test} else blank) ;
        max({parts}, key=len) ; {formula:cells} ; around({cell}) ; corners_of({cell})""",
    "parts": """
        areas({cells}) ; areas({cells}, {moves}) ; areas({cells}, {onward}) ; areas({cells}, {onward}, key={key}) ;
        segments({cells}, {parts}) ; segments({cells}, edges[:1]) ;
        grids ; usual_boxes() ; areas({cells}, key={key}) ; areas({cells}, key={cells}) ;
        runs({cells}, {cells}) ; runs({cells}, {key}) ; sorted({parts}, key=len) ; reversed({parts}) ;
        [{p} for {p} in {parts} if {test+p}] ; [{cells}, {cells}] ; [{cells+p} for {p} in {parts}] ; steps({cells}) ;
        steps({cells}, 3) ; pairs({cells}) ; zip({cells}, {cells}) ; ({parts} + {parts}) ; {parts}[{index}:] ;
        ({parts} if {test} else {parts}) ; blocks(1, {count}) ; placements([(0, 0), (0, 1)], {cells}) ;
        usual_boxes({count} * 2) ; list(set({parts}))""",
    "count": "2 ; 1 ; len({cells}) ; digit[{cell}]",
    "move": """
        RIGHT ; LEFT ; UP ; DOWN ; (1, 1) ; UP_LEFT ; UP_RIGHT ; DOWN_LEFT ; DOWN_RIGHT ;
        (RIGHT if {test} else DOWN) ; (0, digit[{cell}] - 1)""",
    "onward": "{formula:onward}",
    "moves": """
        ORTHOGONAL ; DIAGONAL ; KING ; KNIGHT ; CLOCKWISE ; {move} ; [{move}, {move}] ; [(0, 2), RIGHT] ;
        [{v} for {v} in [UP, RIGHT] if {test}]""",
    "key": "{layer} ; col ; {parts} ; {formula:layer}",
    "list": "{cells} ; {numbers} ; {parts} ; {pairs}",
    "anything": "{number} ; {cell} ; {list} ; {pair} ; {shape} ; {text} ; {test}",
    # What the solver chooses. These stand only where a program has room for more fillings.
    "new number": """
        unknown([1, 2]) ; unknown({numbers}) ; unknown([0, 2], empty=True) ; 2 * unknown(range(2)) ;
        {formula:late number}""",
    "new cell": "unknown({cells}) ; {formula:late cell}",
    "new text": 'unknown(["a", "b"])',
    "new layer": """
        unknown([0, 1], per={cells}) ; unknown([1, 2], per={parts}) ; unknown([1], per={cells}, empty=True) ;
        unknown({numbers}, per=rows)""",
    "new cells": """
        path() ; path({walk}) ; path({walk}, closed=True) ; path(closed=True) ; path()[1:] ;
        path({walk}, over=grid[1:]) ; path(over=corners_of(grid[0])) ; links(over=grid[:3])[{cell}] ;
        links({walk}, over=grid[:2], most=2)[grid[0]]""",
    "new parts": """
        split({cells}) ; split({parts}) ; split({cells}, size=2) ; split(grid, most=2) ; split({cells}, {walk}) ;
        split({cells}, parts=2) ; split(grid, {walk}, parts=4) ;
        split({parts}, parts=1) ; split({cells}, parts=2, connected=False) ;
        choose(blocks(1, 2)) ; choose([reversed({p}) for {p} in edges] + rows) ; choose(placements([(0, 0)], {cells})) ;
        choose([{p} for {p} in rows + columns if {test+p}]) ; [path(RIGHT), path(RIGHT)] ;
        {formula:late parts}""",
    "new numbers": "[unknown([0, {n}]) for {n} in {numbers}[:2]] ; [unknown([1, 2]) for {p} in {parts}[:2]]",
    # Unknowns that some lists v do not allow, for a formula that may have returned before it makes them.
    "late number": "unknown(digit[v])",
    "late cell": "unknown(v) ; unknown(v[1:])",
    "late parts": "split(v, size=2) ; split(v, parts=2)",
    "walk": "ORTHOGONAL ; KING ; [RIGHT, DOWN] ; [UP, RIGHT, DOWN, LEFT, (0, 2)] ; later",
    # Tests that make an unknown, and so may only be required.
    "there is": """
        {number} == {new number} ; len({new parts}) {cmp} {small} ; {cell} in {new cells} ; {new parts} ;
        ({there is} or {test}) ; ({test} or {there is}) ; ({test} and {there is}) ; any([{there is}, {test}]) ;
        any({test+p} for {p} in {new parts}) ; all({number+c} == unknown([1, 2]) for {c} in {cells}[:2]) ;
        ({there is} if {test} else {test}) ; any({test+c} and unknown([{c}]) for {c} in {cells}) ;
        all(unknown([len({p})]) < 3 for {p} in {parts}) ; {formula:there is} ; {rule:there is}""",
    # Claims on a clue's cells. Most see only their digits, and each of the others tells two clues apart in some way.
    "of xs": """
        digit[{in xs}] {cmp} digit[{in xs}] ; digit[{in xs}] {cmp} 2 ; value[{in xs}] {cmp} digit[{in xs}] ;
        sum(digit[xs]) {cmp} 2 * digit[{in xs}] ; distinct(digit[xs]) ; {in xs} {cmp} {in xs} ;
        digit[{in xs}] == col({in xs}) ; digit[{in xs}] {cmp} digit[r1c2] ; digit[xs] {cmp} digit[sorted(xs)] ;
        len(near(xs)) {cmp} digit[{in xs}] ; digit[{in xs}] {cmp} max(digits)""",
    "in xs": "xs[0] ; min(xs) ; xs[-1] ; sorted(xs)[1] ; max(xs, key=digit) ; xs[digit[xs[0]] - 1]",
    # Claims on a hidden number without an upper end. Past 50 they repeat, and they do so within 60.
    "of n": """
        n % {modulus} == {digit} ; (n + {digit}) % {modulus} {cmp} 1 ; (2 * n - {digit}) % {modulus} == 0 ;
        n % 4 == {digit} and n % 5 == {digit} + 2 and n % 3 == {digit} ; n {cmp} {large} ; n + {digit} {cmp} {large} ;
        n // 7 {cmp} 3 * {digit} ; {large} // n {cmp} {digit} ; {large} % n == {digit} ; n * {digit} {cmp} {large} ;
        n * n {cmp} 30 * {large} ; 2 ** min(n, 9) > {large} ; abs(n - {large}) {cmp} 2 ; max(n, {large}) {cmp} 35 ;
        min(n, {large}) {cmp} 25 ; any(k == {large} for k in range(n)) ; all(k != {large} for k in range(n, 0, -1)) ;
        digit[grid][n - 20] == 1 ; ({large} if n > 30 else {digit}) > 20""",
    "modulus": "3 ; 4 ; 5 ; ({digit} + 3)",
    "large": "20 * {digit} ; (30 + {digit}) ; 7 * sum(digit[grid]) ; 33",
    "digit": "digit[r1c1] ; digit[r1c2] ; digit[r1c3]",
}

# The compiler holds a value of one type in many ways, and a word may have a branch for each. These have one of each,
# so that every word meets them all. S and T are lists of cells, P is a list of those, and A and Z are cells.
_SPECIMENS = {
    "cells": """
        reversed(S) ; P[A] ; P[Z] ; P[0] ; S[1:] ; set(reversed(T)) ; sorted(grid, key=digit) ; sorted(S, key=col) ;
        ring(grid + [A]) ; (ring(grid + [A]) - T[1:]) ; (S if Z in T else [Z, A]) ; (S[1], T[-1]) ; [S[-1], Z] ;
        (S + [A]) ; sight(A, S)""",
    "numbers": """
        digit[reversed(S)] ; digit[P[A]] ; digit[P[Z]] ; digit[ring(grid + [A])] ; set(digit[S]) ; set(digit[T][1:]) ;
        sorted(digit[S]) ; (digit[A], digit[S[1]], 1) ; [2 * len(S), 1 - len(T)] ; [col(z) * (z in S) for z in grid] ;
        [len(z) for z in P] ; (set(digit[S]) if A in T else [1, 2])""",
    "number": """
        sum(digit[S]) ; sum(digit[P[A]]) ; (len(S) - 2) ; digit[S[0]] ; len(P) ; len(P[Z]) ; product(digit[S]) ;
        sum(col(z) for z in S) ; (3 * (A in S) - (Z in S) + 2 * (len(P) > 1)) ; 2 ; 4""",
    "cell": "S[0] ; T[-1] ; max(grid, key=digit)",
    "parts": """
        runs(S, digit) ; runs(ring(grid + [A]), S) ; reversed(P) ; sorted(P, key=len) ; [S, T, rows[0]] ; steps(S) ;
        [z for z in P if len(z) > 1] ; areas(grid, key=digit)""",
    "pair": "(digit[S[1]], len(T)) ; (len(S), len(P))",
    "pairs": "steps(digit[S]) ; [(digit[A], 1), (digit[S[1]], 2), (1, len(S))]",
    "test": "(len(S) > 1) ; (digit[A] < digit[Z]) ; connected(S)",
    "shape": "shape(P[A]) ; shape(P[-1]) ; shape(T)",
}
# For a local name X of one type, the simplest values of other types that depend on it.
_USES = {
    ("cell", "test"): "X in S ; (digit[X] > 1) ; (col(X) == 2)",
    ("cell", "number"): "digit[X] ; col(X) ; len(P[X])",
    ("cell", "cells"): "near(X) ; P[X]",
    ("cell", "pair"): "(digit[X], row(X))",
    ("number", "test"): "(X > 1) ; (X % 2 == 0)",
    ("number", "numbers"): "[X, 1]",
    ("cells", "test"): "(len(X) > 1) ; Z in X ; distinct(digit[X]) ; any(X & T)",
    ("cells", "number"): "len(X) ; sum(digit[X]) ; digit[X[0]]",
    ("cells", "cell"): "X[0] ; X[-1]",
    ("cells", "numbers"): "digit[X]",
    ("cells", "pair"): "(len(X), digit[X[1]])",
    ("cells", "shape"): "shape(X)",
    ("numbers", "number"): "sum(X) ; X[0]",
    ("parts", "number"): "len(X) ; len(X[A])",
    ("parts", "cells"): "X[Z] ; X[0]",
    ("pair", "number"): "X[0] ; X[1]",
}


def _listed(table):
    return {key: [" ".join(form.split()) for form in text.split(";")] for key, text in table.items()}


FORMS, SPECIMENS, USES = map(_listed, (_FORMS, _SPECIMENS, _USES))
VARIABLES = {"c": "cell", "n": "number", "m": "number", "p": "cells", "v": "unused"}
