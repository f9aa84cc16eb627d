"""An answer that the recogniser is not sure of."""

import pytest

from intents.meaning import ANSWER, Decision, Intent
from tests.support.talk import Talk

ROLLING = ("we roll the dice", "start a fight", "the ranger attacks the king")


def doubtfully(talk, value):
    return talk.session.hear(Decision("ask", "mumble", (Intent(ANSWER, {"value": value}),)))


def after(*lines):
    talk = Talk("mighty-quest")
    talk.say(*lines)
    return talk


@pytest.mark.parametrize(
    ("lines", "value", "asked", "plainly"),
    [
        (ROLLING, (5,), "Did you say five?", "five"),
        (
            ("start a fight", "the ranger attacks"),
            "Skeleton King",
            "Did you say the Skeleton King?",
            "the king",
        ),
        (("new game",), "tales-and-tails", "Did you say Tales and Tails?", "tales and tails"),
    ],
)
@pytest.mark.parametrize("yes", ["yes", "uh huh", "that's right", "I think so"])
def test_it_is_said_back_and_yes_gives_it(lines, value, asked, plainly, yes):
    talk, plain = after(*lines), after(*lines, plainly)
    assert doubtfully(talk, value).said == asked
    talk.say(yes)
    assert (talk.state, talk.question) == (plain.state, plain.question)


def test_hearing_it_twice_is_enough():
    talk = after(*ROLLING)
    assert [doubtfully(talk, value).outcome for value in ((4,), (5,), (5,))] == ["asked", "asked", "done"]
    assert talk.state == after(*ROLLING, "five").state


@pytest.mark.parametrize("lines", [("one",), ("no, one",), ("no", "one"), ("no", "yes", "one")])
def test_another_answer_takes_its_place(lines):
    talk = after(*ROLLING)
    doubtfully(talk, (5,))
    talk.say(*lines)
    assert (talk.state, talk.question) == (after(*ROLLING, "one").state, None)


def test_no_brings_the_question_back():
    talk = after(*ROLLING)
    doubtfully(talk, (5,))
    assert "six-sided" in talk.say("no").said


def test_a_late_yes_settles_nothing():
    talk = after(*ROLLING)
    doubtfully(talk, (5,))
    talk.session.lapse()
    assert talk.say("yes").outcome != "done"
