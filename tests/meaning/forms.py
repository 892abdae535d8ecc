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
        product({numbers}) {cmp} {number} ; all(distinct({layer}[{p}]) for {p} in {parts}) ;
        accepts({numbers}, [(0, [1, 2], 0), (0, [0, 2, 3], 1), (1, 1, 1), (1, [2], 2)], [0], [{small}]) ;
        {formula:test} ; {rule}""",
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
    "text": '("a" if {test} else "b") ; ["", "a", "b"][{index}]',
    "shape": "shape({cells}) ; shape({parts}[{cell}]) ; shape([(0, 0), (0, 1)]) ; ({shape} if {test} else {shape})",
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
        {parts}[{cell}] ; {parts}[{index}] ; {cells}[:{index}] ; {cells}[{index}:] ; reversed({cells}) ; set({cells}) ;
        list({cells}) ; ring({cells}) ; ring({cells} + {cells}[:1]) ; [{cell}, {cell}] ; ({cell}, {cell}) ;
        sorted({cells}) ; sorted({cells}, key={key}) ; [{c} for {c} in {cells} if {test+c}] ;
        [{cell+c} for {c} in {cells}] ; ({cells} if {test} else {cells}) ; ({cells} if {test} else blank) ;
        max({parts}, key=len) ; {formula:cells} ; around({cell}) ; corners_of({cell})""",
    "parts": """
        areas({cells}) ; areas({cells}, {moves}) ; areas({cells}, {onward}) ; areas({cells}, {onward}, key={key}) ;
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
    "new number": "unknown([1, 2]) ; unknown({numbers}) ; unknown([0, 2], empty=True) ; 2 * unknown(range(2))",
    "new cell": "unknown({cells})",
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
        split({cells}, parts=2) ; split({parts}, parts=1) ; split({cells}, parts=2, connected=False) ;
        choose(blocks(1, 2)) ; choose([reversed({p}) for {p} in edges] + rows) ; choose(placements([(0, 0)], {cells})) ;
        choose([{p} for {p} in rows + columns if {test+p}]) ; [path(RIGHT), path(RIGHT)]""",
    "new numbers": "[unknown([0, {n}]) for {n} in {numbers}[:2]] ; [unknown([1, 2]) for {p} in {parts}[:2]]",
    "walk": "ORTHOGONAL ; KING ; [RIGHT, DOWN] ; [UP, RIGHT, DOWN, LEFT, (0, 2)] ; later",
    # Tests that make an unknown, and so may only be required.
    "there is": """
        {number} == {new number} ; len({new parts}) {cmp} {small} ; {cell} in {new cells} ; {new parts} ;
        ({there is} or {test}) ; ({test} or {there is}) ; ({test} and {there is}) ; any([{there is}, {test}]) ;
        any({test+p} for {p} in {new parts}) ; all({number+c} == unknown([1, 2]) for {c} in {cells}[:2]) ;
        ({there is} if {test} else {test}) ; any({test+c} and unknown([{c}]) for {c} in {cells}) ;
        all(unknown([len({p})]) < 3 for {p} in {parts}) ; {formula:there is} ; {rule:there is}""",
}
FORMS = {kind: [" ".join(form.split()) for form in text.split(";")] for kind, text in _FORMS.items()}
VARIABLES = {"c": "cell", "n": "number", "m": "number", "p": "cells", "v": "unused"}
