"""Kinds of sentence that are easy to take for something else."""

import pytest

from intents.decide.text import understand
from talebox.api import Game
from tests.intents.test_own_words import HURT, REAL_DICE, fight, health
from tests.support.talk import Talk

WON = ("we run away",)
FIRST_BLOW = ("the knight attacks goblin one",)


@pytest.mark.parametrize(
    ("rules", "before", "sentence", "wanted"),
    [
        ("mighty-quest", (), "let's leave the ranger out tonight", {"action": "away", "target": "Ranger"}),
        ("mighty-quest", (), "the knight wallops whichever's left", {"target": "Goblin 1"}),
        ("mighty-quest", (), "I bash, like, a goblin", {"action": "attack", "target": "Goblin 1"}),
        ("mighty-quest", (), "Buzz belongs to Isla", {"player": "Isla", "target": "Buzz"}),
        ("mighty-quest", (), "add a hero called Ned and he's a paladin", {"name": "Ned", "like": "Paladin"}),
        ("mighty-quest", (), "add a hero named Ada who's like the knight", {"name": "Ada", "like": "Knight"}),
        ("mighty-quest", (HURT,), "Buzz makes his injured friend better", {"target": "Knight"}),
        ("mighty-quest", FIRST_BLOW, "no not that one, the next goblin along", {"action": "attack"}),
        ("mighty-quest", (), "number two goblin", {"action": "attack", "target": "Goblin 2"}),
        ("mighty-quest", (), "an orc runs in to help them", {"action": "appear", "creature": "Orc"}),
        ("mighty-quest", (), "we don't want a battle we're all running away", {"action": "escape"}),
        ("mighty-quest", (), "the goblin next to Buzz I whack him", {"actor": "Knight"}),
        ("mighty-quest", ("the ranger attacks",), "him wearing the crown", {"target": "Skeleton King"}),
        ("mighty-quest", ("the ranger attacks",), "no one, I changed my mind", {"action": "cancel"}),
        ("mighty-quest", (), "the knight goes for whoever's nearest", {"target": "Goblin 1"}),
        ("mighty-quest", (), "shall we stop playing now", {"action": "quit"}),
        ("mighty-quest", WON, "we wanna fight the troll", {"encounter": "Troll Bridge"}),
        ("tales-and-tails", (), "Bruno is going to guard this go", {"action": "defend"}),
        ("tales-and-tails", (), "Hazel pulls the gloom off the scarecrow", {"action": "break_darkness"}),
        ("chima", (), "Amber can have Rogo's healing potion", {"actor": "Rogo", "target": "Amber"}),
        ("chima", (), "Amber wallops the crabbie thingy", {"target": "Crab"}),
    ],
)
def test_it_is_taken_as_meant(rules, before, sentence, wanted):
    assert wanted.items() <= fight(rules, *before).say(sentence).command.items()


def actions_in(sentence):
    talk = Talk()
    talk.say("start a fight", HURT)
    decision = understand(sentence, *talk.session.listening_for)
    return [one.action for one in (*decision.intents, *decision.then) if decision.verdict != "ignore"]


@pytest.mark.parametrize(
    ("sentence", "actions"),
    [
        ("there's a speed potion under the mat and the ranger grabs it", ["find_item"]),
        ("the ranger has gone for a bath, take her out", ["away"]),
        ("a fairy comes along and heals the knight", ["heal"]),
        ("the knight hits goblin three and goblin one runs away", ["attack", "leave"]),
        ("heal everybody and add an orc", ["heal_party", "appear"]),
    ],
)
def test_a_rulings_story_is_no_deed_and_a_deed_beside_a_ruling_is(sentence, actions):
    assert actions_in(sentence) == actions


@pytest.mark.parametrize(
    ("sentence", "actions"),
    [
        ("the knight thumps goblin two oh no that's silly", []),
        ("I drink my healing potion no wait I'll keep it", []),
        ("I tickle the goblin till he shouts oh no stop it", ["try_something"]),
    ],
)
def test_two_words_of_doubt_call_a_move_off_unless_they_are_quoted(sentence, actions):
    assert actions_in(sentence) == actions


def test_a_bare_ordinal_is_the_next_of_the_group_just_named():
    turn = fight().say("the knight bops the third goblin and the ranger shoots the first")
    assert [one.name for one in turn.fighters if not one.in_play] == ["Goblin 1", "Goblin 3"]


@pytest.mark.parametrize("correction", ["no, the next one", "not that one, the next one"])
def test_a_correction_never_means_the_same_one_again(correction):
    turn = fight("mighty-quest", *FIRST_BLOW).say(correction)
    assert [one.name for one in turn.fighters if not one.in_play] == ["Goblin 2"]


def test_a_roll_is_mended_by_saying_what_it_was_not():
    game = fight("mighty-quest", *REAL_DICE)
    missed, mended = game.say("one"), game.say("not a one, it was a five")
    assert health(mended, "Goblin") < health(missed, "Goblin")


def test_a_choice_is_put_right_in_the_same_breath():
    said = Talk().say("new game", "Mighty Quest", "Mia", "the ranger, sorry, the paladin").said
    assert "Mia is the Paladin" in said


@pytest.mark.parametrize(
    ("description", "name"),
    [("the one that's not an orc", "Ogre Doctor"), ("the one we've almost beaten", "Orc 1")],
)
def test_a_monster_is_found_by_what_it_is_not_or_nearly_is(description, name):
    game = Game("mighty-quest", seed=1, dice=[4] * 200)
    for line in ("start the orc camp", "the knight attacks orc one"):
        game.say(line)
    assert game.say(f"the ranger shoots {description}").command["target"] == name


def test_nobody_gives_a_thing_to_themselves():
    turn = fight("chima").say("I give Amber my healing potion")
    assert turn.command["target"] == "Amber" != turn.command.get("actor")


@pytest.mark.parametrize(
    ("heard", "name"), [("the herd one", "Skeleton 2"), ("the pig one", "Skeleton King")]
)
def test_a_misheard_describing_word_is_taken_for_one_at_the_table(heard, name):
    def aimed_at(*, spoken):
        talk = Talk()
        talk.say("start a fight", "skeleton two loses one heart")
        decision = understand(f"the ranger shoots {heard}", *talk.session.listening_for, spoken=spoken)
        reply = talk.session.hear(decision)
        return reply.order.slots["target"] if reply.outcome == "done" else reply.outcome

    assert (aimed_at(spoken=True), aimed_at(spoken=False)) == (name, "asked")


def test_a_coin_lands_both_ways_and_takes_nobodys_go():
    game = Game("mighty-quest", seed=1)
    said = [game.say("flip a coin").said for _ in range(12)]
    assert {("heads" in one, "tails" in one) for one in said} == {(True, False), (False, True)}
    assert all("Knight" in one for one in said)


def test_a_wish_to_be_something_is_said_back_in_good_english():
    assert "You are a teapot" in fight().say("narrator, I want to be a teapot").said
