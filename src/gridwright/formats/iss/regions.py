"""Constraints on the regions of a chaos construction, which ISS writes as constraints on their labels."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.formats.iss.calls import Custom, IssCall, NotUnderstood, Value, spots_in
from gridwright.formats.iss.geometry import GRID, REGIONS, Variable
from gridwright.formats.iss.items import Item
from gridwright.formats.iss.layout import IssBoard
from gridwright.formats.iss.machines import PairTable, ignores_labels
from gridwright.grid.cells import Cell

_OF_REGIONS = {"same_digit": "same_region", "all_different": "different_regions"}


def _options(item: Item) -> dict[str, Value]:
    return {"counts_itself": False} if item.argument(1) == "1" else {}


def chaos_arrow(item: Item, control: Variable, arms: Sequence[Sequence[Cell]]) -> IssCall:
    if len({arm[0] for arm in arms}) > 1:
        raise item.error("its arms must all start in one cell.")
    if not arms:
        return IssCall("chaos_sight", {"c": control, **_options(item)}, item.place)
    drawn = [arm for arm in arms if len(arm) > 1]
    if drawn and control == Variable(GRID, arms[0][0]):
        return IssCall("chaos_arrow", {"arms": drawn, **_options(item)}, item.place, "chaos_arrow")
    return IssCall("chaos_arrow", {"n": control, "arms": drawn, **_options(item)}, item.place, listed=False)


def chaos_count(item: Item, control: Variable, parts: Sequence[Sequence[Cell]]) -> IssCall:
    if not parts:
        return IssCall("chaos_count", {"c": control, **_options(item)}, item.place)
    cells = [cell for part in parts for cell in part]
    if control == Variable(GRID, cells[0]) and len(set(cells)) == len(cells) > 1:
        return IssCall("chaos_count", {"c": control, "cells": cells[1:], **_options(item)}, item.place)
    return IssCall("chaos_count", {"n": control, "cells": cells, **_options(item)}, item.place, listed=False)


def over_regions(call: IssCall, layout: IssBoard) -> IssCall:
    """The call, restated if it reads regions' labels. It must not matter which region has which."""
    spots = list(spots_in(list(call.arguments.values()))) if layout.chaos else []
    cells = [spot.cell for spot in spots if spot.group == REGIONS]
    if not cells:
        return call
    if isinstance(call.rule, Custom):
        if _is_symmetric(call.rule, call.arguments["line"], layout):
            return call
    elif len(cells) == len(spots) and call.rule in _OF_REGIONS:
        return IssCall(_OF_REGIONS[call.rule], {"cells": cells}, call.place)
    elif len(cells) == len(spots) and call.rule == "same_digits":
        return call
    elif call.rule == "count_distinct" and len(cells) == len(spots) - 1 and spots[0].group != REGIONS:
        return IssCall("region_count", {"c": spots[0], "cells": cells}, call.place)
    raise NotUnderstood("It may depend on how ISS numbers the regions, which the text does not say.")


def _is_symmetric(custom: Custom, line: Value, layout: IssBoard) -> bool:
    assert isinstance(line, Sequence)
    digits = layout.geometry.digits
    labels = digits[: len(layout.grid.cells) // layout.size]
    kinds = [
        ([at], False) if isinstance(at, int) else (labels, True) if at[0] == REGIONS else (digits, False) for at in line
    ]
    if not isinstance(custom.logic, PairTable):
        return ignores_labels(custom.logic, kinds, labels)
    ends = {(a, b) for i, a in enumerate(kinds) for b in kinds[i + 1 : None if custom.logic.every else i + 2]}
    return all(ignores_labels(custom.logic.as_machine(), pair, labels) for pair in ends)
