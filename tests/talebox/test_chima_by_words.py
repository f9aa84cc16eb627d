"""CHIMA through the whole app, as typed sentences."""

import pytest

from combat.core.command import commands_in
from combat.games.chima import events
from combat.games.chima.events import Blow, SkillChecked
from tests.support.talk import Talk

DUEL = """
monster_turns = "leader"
heroes = [{ name = "Rogo", agility = 10, intellect = 10, potential = 6, health = 50 }]
monsters = [{ name = "Wolf", defense = 17, health = 90 }]
"""

SENTENCES = [
    ("attack", ["Rogo attacks the crab"]),
    ("charge", ["Rogo charges at the crab"]),
    ("reckless_charge", ["Rogo does a reckless charge on the crab"]),
    ("swoop", ["Amber swoops down on the weasel"]),
    ("skip", ["skip Rogo"]),
    ("roll_speed", ["roll for speed"]),
    ("take_off", ["Amber takes off"]),
    ("land", ["Amber flies up", "Amber lands"]),
    ("use_item", ["Amber drinks the speed potion"]),
    ("try_something", ["Felix tries something"]),
    ("skill_check", ["Rogo makes a climbing check difficulty eight"]),
    ("use_ability", ["Felix uses his tribal ability"]),
    ("hide", ["Felix hides"]),
    ("end_effect", ["Felix uses stealth", "Felix is spotted"]),
    ("switch_rule", ["there is no room to fly"]),
    ("roll_up", ["roll up Felix"]),
    ("join_tribe", ["Felix joins the bat tribe"]),
    ("set_stat", ["set Rogo's strength to fifteen"]),
    ("train", ["Rogo trains in flying"]),
    ("show_stat", ["what's my defense?"]),
    ("read_sheet", ["read Amber's sheet"]),
    ("show_order", ["roll for speed", "what round is it?"]),
]


def test_every_command_has_a_sentence_here():
    assert {action for action, _ in SENTENCES} == {
        *commands_in("combat.games.chima"),
        "try_something",
        "skip",
    }


@pytest.mark.parametrize(("action", "sentences"), SENTENCES, ids=[action for action, _ in SENTENCES])
def test_the_sentence_reaches_its_command(action, sentences):
    reply = Talk("chima").say(*sentences)
    assert (reply.order.action, reply.outcome in ("done", "asked")) == (action, True)
    assert reply.said


def test_ch_8_rogos_attack_is_explained():
    said = Talk("chima").say("What is Rogo's attack?").said
    assert said.startswith("Rogo's melee attack is eight. Three for Strength. One for Agility.")


@pytest.mark.parametrize(
    ("sentence", "mode"),
    [
        ("Rogo shoots the wolf", "ranged"),
        ("Rogo casts a spell on the wolf", "magical"),
        ("Rogo hits the wolf", "melee"),
    ],
)
def test_the_verb_picks_the_kind_of_attack(sentence, mode):
    talk = Talk("chima", DUEL, dice=[6, 1])
    talk.say(sentence)
    assert talk.told(Blow)[0].mode == mode


def test_ch_11_a_secret_defense_is_never_spoken():
    talk = Talk("chima", DUEL, dice=[6, 1, 4, 5])
    sentences = [
        "Rogo attacks the wolf",
        "why",
        "how is the wolf",
        "what is the wolf's defense",
        "read the wolf's sheet",
    ]
    said = " ".join(talk.say(sentence).said for sentence in sentences)
    assert "fifteen" in said
    assert "seventeen" not in said
    assert "eighteen" not in said
    talk.say("reveal the defenses")
    assert "seventeen" in talk.say("what is the wolf's defense").said


def test_why_explains_a_critical_charge():
    talk = Talk("chima", DUEL, dice=[1, 6, 6, 4, 3])
    said = talk.say("Rogo charges the wolf", "no", "why").said
    assert "The damage was four, plus three for the critical, times two for charging: fourteen." in said


@pytest.mark.parametrize(
    ("words", "difficulty"),
    [
        ("trivial", 2),
        ("routine", 3),
        ("very easy", 4),
        ("medium", 7),
        ("challenging", 9),
        ("impossible", 12),
        ("fourteen", 14),
    ],
)
def test_ch_45_a_difficulty_is_a_word_or_a_number(words, difficulty):
    talk = Talk("chima", DUEL)
    talk.say("Rogo makes a check", words)
    assert talk.told(SkillChecked)[0].difficulty == difficulty


def test_ch_39_a_hero_is_rolled_up_with_real_dice():
    talk = Talk("chima", 'dice = "table"' + DUEL)
    talk.say("roll up a new hero", *["five four one six"] * 5, "Zoe", "the raven tribe")
    zoe = talk["Zoe"]
    assert (zoe.sheet.spirit, zoe.max_health, zoe.sheet.tribe, zoe.sheet.wings) == (15, 30, "Raven", True)


@pytest.mark.parametrize(
    "answer", ["his name is Zed", "um, she's called Zed.", "it is called zed", "call him Zed"]
)
def test_a_new_hero_is_not_named_after_a_sentence(answer):
    talk = Talk("chima", DUEL)
    before = {one.name for one in talk.session.match.state.fighters}
    talk.say(
        "roll up a new hero", "Felix casts a spell at the weasel", "I don't know", answer, "the raven tribe"
    )
    assert {one.name for one in talk.session.match.state.fighters} - before == {"Zed"}


@pytest.mark.parametrize("rounds", ["quick rounds", "full rounds"])
def test_a_fight_from_its_start_to_the_treasure(rounds):
    talk = Talk("chima")
    talk.say(rounds, "start a fight")
    for _ in range(80):
        if monsters := talk.state.standing("monsters"):
            assert talk.say(f"I attack {monsters[0].name}").outcome == "done"
    assert [taken.item for taken in talk.told(events.TreasureTaken)] == ["Shell Shield", "Healing Potion"]
    assert "Shell Shield" in talk.reply.said


def test_a_swoop_in_another_game_is_an_attack_or_an_idea():
    reply = Talk("mighty-quest").say("the knight swoops on the goblin")
    assert (reply.outcome, reply.order.action in ("attack", "try_something")) == ("done", True)


def test_ch_h22_the_order_keeps_like_monsters_in_their_places():
    talk = Talk("chima", DUEL.replace('"Wolf"', '"Wolf", count = 2'), dice=[3, 6, 1])
    said = talk.say("tell us the sums", "roll for speed").said
    assert "Wolf 1, Rogo, then Wolf 2" in said


def test_ch_25_the_grown_up_answers_a_charge_by_charging():
    talk = Talk("chima", DUEL, dice=[6, 1, 6, 6, 1, 1, 6, 6, 1, 1])
    talk.say("set the wolf's full health to ninety", "Rogo charges the wolf", "the wolf charges Rogo")
    assert [(blow.actor, blow.multiplier) for blow in talk.told(Blow)] == [("Rogo", 4), ("Wolf", 4)]
