"""A short seeded run of the fuzzer: damaged input gives a result or our own error."""

import random

import pytest
from fuzz.seeds import SEEDS
from fuzz.targets import damaged, use


@pytest.mark.parametrize("target", SEEDS)
def test_the_seeds_are_sound(target):
    assert all(use(target, seed, 0) for seed in SEEDS[target])


@pytest.mark.parametrize("target", SEEDS)
def test_damaged_input(target):
    rng = random.Random(1)
    built = target in ("language", "attempt", "trial")
    inputs = [damaged(rng, target, SEEDS[target]) for _ in range(40 if built else 120)]
    accepted = [use(target, text, 0.5 * (built or number < 15)) for number, text in enumerate(inputs)]
    assert any(accepted)
