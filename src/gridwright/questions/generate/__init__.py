"""New puzzles under any rules."""

from gridwright.questions.generate.making import Generated, generate

__all__ = ["Generated", "generate"]
