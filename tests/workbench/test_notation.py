"""A player's marks, judged."""

import json

import gridwright

SUDOKU = "size: 4x4\nrules: [sudoku]\ncode: row 1\n"


def tokens(rows):
    return {(r, k): token for r, row in enumerate(rows, 1) for k, token in enumerate(row.split(), 1)}


def marks(kind, rows):
    return {f"{kind}:r{r}c{k}": token for (r, k), token in tokens(rows).items() if token != "."}


def borders(rows):
    labels = tokens(rows)
    pairs = [((r, k), other) for r, k in labels for other in ((r, k + 1), (r + 1, k)) if other in labels]
    return {"border:r{}c{} r{}c{}".format(*a, *b): "-" for a, b in pairs if labels[a] != labels[b]}


def test_any_solution_solves_and_no_near_miss_does(ask):
    right = marks("digit", ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"])
    assert ask("check", text=SUDOKU, marks=right) == {"solved": True, "broken": [], "code": "1234", "unread": False}
    assert ask("check", text=SUDOKU, marks=right | {"digit:r4c4": ""}, final=True) == {"solved": False, "broken": []}
    wrong = ask("check", text=SUDOKU, marks=right | {"digit:r4c4": "2"})
    assert not wrong["solved"]
    assert {"text": "Broken rule: no digit repeats in row 4.", "cells": "r4c3 r4c4", "sides": []} in wrong["broken"]


def test_groups_are_shown_by_borders_or_by_sizes(ask, examples):
    text = examples["trichroma"]
    verdict = gridwright.load(text).solve()
    drawn = borders(verdict.solution["groups"])
    assert ask("check", text=text, marks=drawn)["code"] == verdict.code
    assert ask("check", text=text, marks=marks("digit", verdict.solution["sizes"]))["code"] == verdict.code
    half = dict(list(drawn.items())[:9])
    assert ask("check", text=text, marks=half) == {"solved": False, "broken": []}, "a half-drawn grid breaks nothing"
    assert ask("check", text=text, marks=half, final=True)["lacking"]


def test_regions_need_not_be_drawn_but_must_exist(ask):
    text = "size: 4x4\nrules: [chaos-construction, same-region: r1c1 r2c2]\n"
    assert ask("check", text=text, marks=marks("digit", ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"]))["solved"]
    assert not ask("check", text=text, marks=marks("digit", ["1 2 3 4", "2 1 4 3", "3 4 1 2", "4 3 2 1"]))["solved"]


def test_a_loop_with_a_loose_end_is_not_solved(ask):
    text = "size: 1x2\nrules:\n  - slitherlink\n  - loop-sides: {r1c2: 1}\n"
    sides = ["r0c1 r1c1", "r1c0 r1c1", "r1c1 r1c2", "r1c1 r2c1"]
    square = {f"border:{side}": "-" for side in sides}
    assert ask("check", text=text, marks=square)["solved"]
    assert not ask("check", text=text, marks=square | {"border:r0c1 r1c1": ""})["solved"]
    assert not ask("check", text=text, marks=square | {"border:r0c2 r1c2": "-"})["solved"]


def test_pieces_of_borders_and_lines_count_before_they_close(ask):
    shikaku = "size: 1x4\nrules: [shikaku, group-size: {r1c1: 2, r1c4: 2}]\n"
    assert ask("hint", text=shikaku, marks={"border:r1c1 r1c2": "-"})["mistake"]
    assert not ask("hint", text=shikaku, marks={"border:r1c1 r1c2": "x"})["mistake"]
    masyu = "size: 4x4\nrules: [masyu, white-pearl: r2c2]\n"
    assert ask("check", text=masyu, marks={"line:r2c1 r2c2": "-"})["broken"] == []
    assert ask("check", text=masyu, marks={"line:r1c2 r2c2": "x", "line:r2c2 r2c3": "x"})["broken"]
    slitherlink = "size: 2x2\nrules: [slitherlink, loop-sides: {r1c1: 0}]\n"
    assert ask("check", text=slitherlink, marks={"border:r0c1 r1c1": "-"})["broken"]


def test_a_puzzles_own_layer_gets_its_own_keys(ask):
    rule = 'def dry():\n      assert ground[r1c1] == "sand" and ground[r1c2] != "sand"'
    ground = 'ground = unknown(["sand", "mud"], per=grid)'
    text = f"size: 1x2\nanswer: [ground]\nrules: [dry]\ndefine: |\n  {ground}\n  {rule}\n"
    (layer,) = ask("sheet", text=text)["layers"]
    assert (layer["name"], sorted(layer["tokens"])) == ("ground", ["mud", "sand"])
    assert ask("check", text=text, marks=marks("ground=", ["sand mud"]))["solved"]
    assert ask("check", text=text, marks=marks("ground=", ["mud ."]))["broken"]


def test_a_broken_rule_gives_nothing_in_the_fog_away(ask):
    text = "size: 4x4\nrules: [sudoku, white-dot: r1c2 r1c3]\ngivens: {r1c4: 3}\nfog: r1c1 r1c2\n"
    assert ask("check", text=text.replace("fog", "#"), marks={"digit:r1c1": "3"})["broken"]
    assert ask("check", text=text, marks={"digit:r1c1": "3"})["broken"] == []


def test_a_negative_rule_tells_nothing_of_a_dot_in_the_fog(ask):
    text = "size: 6x6\nrules: [sudoku, nonconsecutive]\ngivens: {r1c1: 1}\nfog: r1c1\n"
    assert ask("check", text=text, marks={"digit:r1c2": "2"})["broken"] == []
    assert ask("check", text=text.replace("fog: r1c1", "fog: r1c1 r1c2"), marks={"digit:r1c2": "2"})["broken"]


def test_a_hint_names_the_wrong_side_of_a_loop(ask):
    text = "size: 2x2\nrules: [slitherlink, loop-sides: {r1c1: 3, r1c2: 3, r2c1: 1}]\n"
    found = ask("hint", text=text, marks={"border:r1c1 r1c2": "-", "border:r0c1 r1c1": "-"})
    assert (found["mistake"], found["cells"], found["sides"]) == (True, "", ["border:r1c1 r1c2"])


def test_a_game_is_named_by_what_the_puzzle_means(ask):
    text = f"{SUDOKU}define: |\n  def low(c: Cell):\n      assert value[c] < 3\n"
    same = text.replace("< 3", "<3  # small").replace("rules: [sudoku]", "title: T\nrules:\n  - sudoku")
    others = [text.replace("< 3", "< 2"), text.replace("4x4", "6x6"), text + "givens: {r1c1: 1}", text + "fog: r1c1"]
    assert ask("identity", text=text) == ask("identity", text=same)
    assert len({ask("identity", text=each)["id"] for each in (text, *others)}) == 5


def test_a_piece_of_loop_is_judged_before_it_reaches_the_edge(ask):
    text = "size: 5x5\nrules: [slitherlink, loop-sides: {r3c3: 1}]\n"
    one, other = {"border:r2c3 r3c3": "-"}, {"border:r3c3 r3c4": "-"}
    assert ask("check", text=text, marks=one)["broken"] == []
    assert ask("check", text=text, marks=one | {"border:r3c3 r3c4": "x"})["broken"] == []
    assert [broken["cells"] for broken in ask("check", text=text, marks=one | other)["broken"]] == ["r3c3"]


def test_a_hint_speaks_of_a_loop_where_one_is_drawn(ask):
    text = "size: 2x2\nrules: [slitherlink, loop-sides: {r1c1: 3, r1c2: 3, r2c1: 1}]\n"
    assert "The loop takes the side" in ask("hint", text=text, marks={})["text"]


def test_hints_heed_pencil_marks_and_never_come_twice(ask):
    text = "size: 4x4\nrules: [sudoku, cage: {r1c1 r1c2: 3, r3c3 r3c4: 7, r2c2 r3c2: 5}, thermo: r1c1 r1c2]\n"
    first = ask("hint", text=text, marks={})
    assert first["grounds"] or first["cells"]
    pencil = {"centre:r1c1": "1", "centre:r1c2": "2"}
    assert "r1c1" not in ask("hint", text=text, marks=pencil)["cells"]
    assert "pencilled in r1c1" in ask("hint", text=text, marks={"centre:r1c1": "34"})["text"]
    told, heard = [], []
    while (found := ask("hint", text=text, marks={}, told=told, heard=heard))["heading"]:
        assert found["heading"] not in heard
        told, heard = told + json.loads(json.dumps(found["facts"])), [*heard, found["heading"]]
    assert len(heard) > 5


def test_a_given_that_a_found_given_lights_lifts_no_more_fog(ask):
    text = "size: 4x4\nrules: [sudoku]\ngivens: {r1c1: 1, r1c2: 2, r1c3: 3}\nfog: r4c4\n"
    assert "r1c4 is 4" not in ask("hint", text=text, marks={"digit:r1c1": "1"})["text"]
    assert "r1c4 is 4" in ask("hint", text=text, marks={"digit:r1c2": "2"})["text"]
