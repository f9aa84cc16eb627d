"""The box's own questions are saved as the rules' are."""

from contextlib import closing

import pytest

from tests.support.talk import Talk

SET_UP = ("new game", "chima", "Mia", "@hero", "no", "silly", "real dice")


def say(talk, sentence):
    return talk.say(talk.question.choices[0] if sentence == "@hero" else sentence)


@pytest.mark.parametrize("restart_after", range(1, len(SET_UP)))
def test_a_restart_in_the_middle_of_set_up_loses_nothing(restart_after):
    with closing(Talk(None, saved=True)) as talk:
        for sentence in SET_UP[:restart_after]:
            say(talk, sentence)
        question = talk.question
    with closing(Talk(None, saved=True)) as talk:
        assert talk.question == question
        for sentence in SET_UP[restart_after:]:
            say(talk, sentence)
        assert talk.session.match.loaded.rules == "chima"
        assert (talk.state.side("heroes")[0].player, talk.state.options.dice) == ("Mia", "table")
    with closing(Talk("mighty-quest", saved=True)) as talk:
        assert talk.question is None


def test_a_goodbye_that_is_called_off_goes_back_to_set_up():
    talk = Talk()
    talk.say("new game", "mighty quest", "Mia")
    question = talk.question
    assert "Who will you be" in talk.say("goodbye", "no").said
    assert talk.question == question


def test_a_question_that_would_have_lapsed_is_not_asked_the_next_day():
    with closing(Talk(saved=True)) as talk:
        talk.say("goodbye")
    with closing(Talk(saved=True)) as talk:
        assert talk.question is None


def test_a_passing_question_does_not_come_back_after_set_up():
    talk = Talk()
    talk.say("the knight attacks", "new game", "never mind")
    assert talk.question is None


def test_a_real_roll_that_has_been_called_out_is_not_thrown_away_for_a_new_move():
    talk = Talk(
        "tales-and-tails", 'dice = "table"\nheroes = [{ name = "Bruno" }]\nmonsters = [{ name = "Blob" }]'
    )
    talk.say("Bruno attacks the blob")
    for _ in range(4):
        if talk.question.purpose != "damage":
            talk.say("nineteen")
    assert talk.say("Bruno attacks the blob").outcome == "refused"
    assert talk.question.purpose == "damage"
