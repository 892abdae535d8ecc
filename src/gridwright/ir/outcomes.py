"""The values that something could still have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from gridwright.ir.nodes import Scalar

Outcomes: TypeAlias = Sequence[Scalar]
YES, NO, EITHER = (True,), (False,), (False, True)


def outcome(surely: bool, possibly: bool) -> Outcomes:
    return YES if surely else EITHER if possibly else NO
