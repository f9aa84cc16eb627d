"""Act, ask or ignore, given readings and their confidence."""

import pytest

from intents.decide.policy import decide
from intents.meaning import Context, Intent
from intents.parse.reading import Interpretation, Reading


def verdict(action, confidence, **reading):
    heard = Interpretation("", (Reading(Intent(action), confidence, **reading),), confidence)
    return decide(heard, Context()).verdict


@pytest.mark.parametrize(
    ("action", "confidence", "reading", "wanted"),
    [
        ("attack", 0.7, {}, "act"),
        ("attack", 0.6, {}, "ask"),
        ("attack", 0.4, {}, "ignore"),
        ("status", 0.6, {"only_tells": True}, "act"),
        ("undo", 0.7, {}, "ask"),
        ("undo", 0.9, {}, "act"),
        ("undo", 0.99, {"is_literal": False}, "ask"),
    ],
)
def test_the_box_asks_by_cost(action, confidence, reading, wanted):
    assert verdict(action, confidence, **reading) == wanted


@pytest.mark.parametrize(
    ("for_the_box", "misses", "is_answered"),
    [(0.99, 0, True), (0.1, 1, False), (0.1, 2, True), (0.001, 2, False)],
)
def test_a_child_who_was_missed_twice_gets_a_word(for_the_box, misses, is_answered):
    context = Context(just_invited=True, unanswered=misses, near_misses=misses)
    assert decide(Interpretation("", (), for_the_box), context).is_unclear == is_answered
