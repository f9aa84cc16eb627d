"""Telling a sentence for the box from talk, in words that no weight was fitted to."""

import pytest

from bench.train.signs import Case, fit
from tests.intents.test_own_words import CHAT, REAL_DICE, fight


@pytest.mark.parametrize(
    ("rules", "remark"),
    [
        ("mighty-quest", "I adore goblins"),
        ("mighty-quest", "well that's one of us at least"),
        ("mighty-quest", "I'm not afraid of the skeleton"),
        ("mighty-quest", "the knight sometimes clobbers goblins"),
        ("mighty-quest", "Grandad told us to thump the goblin"),
        ("tales-and-tails", "ooh I like hedgehogs"),
        ("chima", "I saw crabs on holiday"),
    ],
)
def test_a_remark_is_let_pass(rules, remark):
    assert fight(rules).say(remark).outcome == "ignored"


@pytest.mark.parametrize("age", ["I'm four", "she's five now"])
def test_an_age_is_not_the_roll(age):
    game = fight("mighty-quest", *REAL_DICE)
    assert game.fighters == game.say(age).fighters


@pytest.mark.parametrize("wish", ["I want to be invisible", "I wanna turn into a bat"])
def test_a_wish_on_a_childs_go_is_heard(wish):
    assert fight().say(wish).command["action"] == "try_something"


def test_an_order_to_get_somebody_who_is_here_is_a_blow():
    assert fight().say("get the little green one").command["target"] == "Goblin 1"


@pytest.mark.parametrize(
    ("sentence", "action"),
    [("are we winning", "is_fair"), ("my go now", "whose_turn"), ("toss a coin", "flip_coin")],
)
def test_a_short_plain_request_is_taken_amid_chat(sentence, action):
    game = fight()
    for line in CHAT:
        game.say(line)
    assert game.say(sentence).command["action"] == action


def test_a_faint_idea_is_heard_when_it_is_said_again():
    game = fight("tales-and-tails")
    assert game.say("I wave hello").outcome == "ignored"
    assert game.say("I wave hello").command["action"] == "try_something"


def test_talk_that_counts_for_more_makes_its_sign_worth_less():
    def weights(talk):
        return fit(
            [Case({"shared": 1}, True, 9), Case({"shared": 1}, False, talk), Case({"own": 1}, True, 9)]
        )

    assert weights(3)["shared"] > 0 > weights(27)["shared"]
    assert weights(3)["own"] == weights(27)["own"] > weights(3)["shared"]
