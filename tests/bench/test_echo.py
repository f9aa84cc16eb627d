"""A slice of the echo benchmark, with synthetic people and rooms."""

import pytest

from bench.echo import Listener, Score
from bench.echo_scenes import Condition, Stage
from voice.asr.engines import load_recogniser
from voice.frontend.echo import EchoGuard

STAGE = Stage("tune", use_piper=False)
LATE_AND_LOUD = Condition(delay=1, louder_db=10)


@pytest.fixture(scope="module")
def listener():
    return Listener(load_recogniser("moonshine", None))


def test_people_are_heard_over_the_box_and_the_box_is_not(listener):
    score = Score()
    sitting = STAGE.sitting(1, LATE_AND_LOUD, ("trap", "stop", "trap", "answer"))
    listener.sit_through(sitting, score, EchoGuard().feed)
    assert (score.self_triggers, score.wrong) == ([], [])
    assert (score.taken["stop"], score.taken["answer"]) == (1, 1)
