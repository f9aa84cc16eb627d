"""Several commands in one breath, checks that say what yes will do, and mended rolls."""

import pytest

from combat.core.binding import slots_of
from combat.core.events import Attacked
from combat.core.state import Order
from combat.games import game_names
from intents.meaning import Decision, Intent
from talebox.conversation.commands import BOX_COMMANDS
from talebox.conversation.proposals import proposal
from tests.support.duel import DUEL
from tests.support.talk import Talk

REAL_DICE = 'dice = "table"\n' + DUEL


def intent(action, **slots):
    return Intent(action, slots)


def hear(talk, first, *then, verdict="act", **fields):
    talk.reply = talk.session.hear(Decision(verdict, "some words", (first,), then=then, **fields))
    return talk.reply


def heroes_attacks(talk):
    return [(one.actor, one.target) for one in talk.told(Attacked) if talk[one.actor].side == "heroes"]


@pytest.mark.parametrize("rules", game_names())
def test_everyone_attacks_once(rules):
    talk = Talk(rules, dice=[1] * 99)
    target = talk.session.suggestion()[1] or talk.state.side("monsters")[0].name
    heroes = sorted(hero.name for hero in talk.state.side("heroes"))
    hear(talk, intent("attack", actor="@all", target=target))
    attacks = heroes_attacks(talk)
    for _ in heroes:
        if question := talk.question:
            hear(talk, intent("answer", value=question.fallback))
            attacks += heroes_attacks(talk)
    assert sorted(attacks) == [(hero, target) for hero in heroes]


def test_a_group_stops_when_its_target_has_gone():
    talk = Talk(toml=DUEL, dice=[6])
    reply = hear(talk, intent("attack", actor="@all", target="Goblin 1"))
    assert (reply.outcome, heroes_attacks(talk)) == ("done", [("Knight", "Goblin 1")])
    assert "Ranger" in reply.narration.passages[-1].text


def test_a_group_waits_for_each_real_die():
    talk = Talk(toml=REAL_DICE)
    hear(talk, intent("attack", actor="@all", target="Orc"))
    assert talk.question.by == "Knight"
    assert talk.say("one").outcome == "asked"
    assert talk.question.by == "Ranger"


def test_the_second_half_of_a_sentence_is_never_played_for_the_next_child():
    talk = Talk(toml=DUEL, dice=[1, 6])
    reply = hear(
        talk, intent("attack", actor="@me", target="Orc"), intent("attack", actor="@me", target="Goblin")
    )
    assert heroes_attacks(talk) == [("Knight", "Orc")]
    assert reply.outcome == "done"
    assert "Ranger" in reply.narration.passages[-1].text


def test_the_magic_word_guards_every_part_of_a_sentence():
    talk = Talk(toml='magic_word = "please"\n' + DUEL)
    before = talk.state
    assert hear(talk, intent("attack", target="Orc"), intent("leave", target="Orc")).outcome == "refused"
    assert talk.state == before


def test_words_that_were_left_over_are_owned_up_to_before_the_invitation():
    reply = hear(Talk(toml=DUEL), intent("attack", target="Orc"), left_over="and do the thing")
    assert "didn't catch" in reply.narration.passages[-2].text


@pytest.mark.parametrize(
    ("meant", "asked"),
    [
        (
            intent("attack", actor="@me", target="Goblin", roll=4),
            "Does the Knight attack Goblin 1, with a roll of four?",
        ),
        (intent("roll_dice", dice="1d20+4"), "Shall I roll 1 d 20 plus 4?"),
        (intent("switch_game", game="tales-and-tails"), "Shall we change to Tales and Tails?"),
        (intent("set_dice", mode="table"), "Will you roll real dice?"),
        (intent("heal", target="Ranger", amount=2), "Shall I heal the Ranger by two?"),
    ],
)
def test_a_check_says_what_yes_will_do(meant, asked):
    talk = Talk(toml=DUEL)
    reply = hear(talk, meant, verdict="ask")
    assert (reply.outcome, reply.said) == ("asked", asked)
    assert talk.say("yes").order == reply.order


def test_no_to_a_check_does_none_of_it():
    talk = Talk(toml=DUEL)
    before = talk.state
    asked = hear(talk, intent("attack", target="Orc"), intent("escape"), verdict="ask")
    assert "run away" in asked.said
    talk.say("no")
    assert (talk.state, talk.question) == (before, None)


@pytest.mark.parametrize("rules", game_names())
def test_every_slot_of_every_command_changes_its_check(rules):
    match = Talk(rules).session.match
    for action, kind in {**match.game.commands, **BOX_COMMANDS}.items():
        slots = dict.fromkeys(slots_of(kind).keys() - {"new", "described", "plain", "all"}, "one")
        asked = proposal(match, Order(action, slots))
        assert not set(asked) & set("{}[]*_@"), asked
        for slot in slots:
            assert proposal(match, Order(action, {**slots, slot: "other"})) != asked, (action, slot)


@pytest.mark.parametrize(
    "first", [("the ranger attacks the orc", "one"), ("the ranger attacks the orc with a one",)]
)
def test_a_roll_that_was_already_resolved_is_mended_in_one_step(first):
    talk = Talk(toml=REAL_DICE)
    before = talk.state
    talk.say(*first)
    assert hear(talk, intent("correct_roll", roll=6)).outcome == "done"
    assert talk["Orc"].health == 1
    talk.say("undo")
    assert talk.state == before


def test_the_boxs_own_roll_is_mended_only_with_the_magic_word():
    talk = Talk(toml='magic_word = "please"\n' + DUEL, dice=[1])
    talk.say("the ranger attacks the orc")
    assert hear(talk, intent("correct_roll", roll=6)).outcome == "refused"
    assert hear(talk, intent("correct_roll", roll=6), magic=True).outcome == "done"
    assert talk["Orc"].health == 1


def test_say_that_again_repeats_the_question_and_not_the_apology():
    talk = Talk(toml=REAL_DICE)
    question = talk.say("the ranger attacks the orc").said
    assert "Pardon" in talk.say("narrator, purple monkey dishwasher").said
    assert talk.say("say that again").said == question
