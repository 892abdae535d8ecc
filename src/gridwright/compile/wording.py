"""The words of a claim that an `assert` made."""

from __future__ import annotations

from collections.abc import Callable

from gridwright.compile.run import Asserted
from gridwright.compile.values.choices import known_value
from gridwright.compile.values.value import Value
from gridwright.language.clue import Clue
from gridwright.puzzle.claim import Claim
from gridwright.puzzle.wording import filled_in, rule_text, slot_words


class AssertedClaim(Claim):
    """Few claims are ever shown, so their words are put together only then."""

    def __init__(self, clue: Clue, asserted: Asserted, in_words: Callable[[Value], str]) -> None:
        super().__init__(clue, asserted.guard, asserted.test, "")
        self.asserted, self._in_words = asserted, in_words

    @property
    def words(self) -> str:
        """The words of its `assert`, else its rule's text, else the rule's name."""
        asserted, clue = self.asserted, self.clue
        assert clue

        def words_for(name: str) -> str | None:
            typed = slot_words(clue, name) if asserted.rule is clue.definition else None
            is_changed = clue.definition and asserted.rule in clue.definition.made_from and name in clue.arguments
            if is_changed and not known_value(asserted.names.get(name)):
                return f"what {slot_words(clue, name)} stands for"
            if typed is None and name in asserted.names:
                return self._in_words(asserted.names[name])
            return typed

        text = asserted.words or (asserted.rule.text if asserted.rule else "")
        return filled_in(text, words_for) or rule_text(clue) or f"the rule '{clue.rule}' holds"
