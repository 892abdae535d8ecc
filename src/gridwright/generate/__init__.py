"""New puzzles under any rules."""

from gridwright.generate.making import Generated, generate

__all__ = ["Generated", "generate"]
