"""New puzzles under any rules."""

from gridwright.questions.generate.making import Generated, generate
from gridwright.questions.generate.wishes import wishes_of

__all__ = ["Generated", "generate", "wishes_of"]
