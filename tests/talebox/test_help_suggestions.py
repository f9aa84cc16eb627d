"""Whatever the help suggests can be done, wherever in a fight it is asked for."""

import re

import pytest

from intents.meaning import Intent
from tests.support.talk import Talk

GLADE = """
monster_turns = "leader"
heroes = [{ name = "Pip" }]
monsters = [{ name = "Gloomy Bear", darkness = 2 }]
"""


@pytest.mark.parametrize(
    "order",
    [Intent("set_health", {"target": "Gloomy Bear", "amount": 0}), Intent("skip", {"actor": "Pip"})],
    ids=["the creature is worn out", "it is the creature's go"],
)
def test_in_tales_and_tails(order):
    talk = Talk("tales-and-tails", GLADE, dice=[19, 2])
    for step in (Intent("roll_initiative"), order):
        assert talk.session.tap(step).outcome == "done"
    before = talk.state
    suggestions = set(re.findall(r'"([^"]+)"', talk.say("what can I say").said)) - {"undo"}
    assert suggestions
    for words in sorted(suggestions):
        assert talk.say(words).outcome in ("done", "asked"), words
        while talk.question or talk.state != before:
            assert talk.session.tap(Intent("undo")).outcome == "done"
