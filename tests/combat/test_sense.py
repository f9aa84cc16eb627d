"""The box does not ask what goes without saying, or tell a thing twice."""

from dataclasses import replace

import pytest

from combat.core.events import Attacked
from combat.core.questions import WhoIsMeant
from combat.games import game_names
from combat.shared.events import ConditionGained
from combat.shared.items import least_laden
from tests.support.talk import Talk

every_game = pytest.mark.parametrize("rules", game_names())


def table(rules, *monsters):
    heroes = "".join(f'[[heroes]]\nname = "{name}"\n' for name in ("Zoe", "Max"))
    foes = "".join(f'[[monsters]]\nname = "{name}"\n' for name in monsters)
    return Talk(rules, f'rules = "{rules}"\n{heroes}{foes}')


@every_game
@pytest.mark.parametrize(("monsters", "asks"), [(("Blob", "Blob"), False), (("Blob", "Troll"), True)])
def test_an_attack_needs_no_target_when_the_foes_are_all_alike(rules, monsters, asks):
    talk = table(rules, *monsters)
    reply = talk.say("Zoe attacks")
    assert isinstance(talk.question, WhoIsMeant) == asks
    assert asks or reply.order.slots["target"] == "Blob 1"


@every_game
def test_a_hero_who_is_away_is_not_asked_whom_she_attacks(rules):
    talk = table(rules, "Blob", "Troll")
    assert talk.say("Zoe's gone to the toilet", "Zoe attacks").outcome == "refused"
    assert not talk.told(Attacked)


@every_game
def test_every_coin_that_is_found_can_be_spent(rules):
    talk = table(rules)
    talk.say("we find eleven coins")
    assert sum(map(talk.session.match.game.money_of, talk.state.side("heroes"))) == 11


def test_a_bear_hug_sends_a_creature_with_no_darkness_to_sleep_once():
    toml = 'rules = "tales-and-tails"\n[[heroes]]\nname = "Knight"\n[[monsters]]\nname = "Blob"\ndarkness = 0'
    talk = Talk("tales-and-tails", toml, dice=[20, 1])
    talk.say("the knight uses bear hug")
    assert talk.told(ConditionGained) == [ConditionGained("Blob", "sleepy")]


def test_treasure_goes_to_a_hero_that_somebody_plays():
    zoe, max_ = table("chima").state.side("heroes")
    assert least_laden([replace(zoe, by_box=True, items=()), replace(max_, items=("Rope",))]) == "Max"


def test_a_look_is_told_in_the_familys_words_and_not_the_games_key_words():
    said = Talk().say("the ranger wears a pink hat and red boots", "what does the ranger look like?").said
    assert "a pink hat and red boots." in said


@every_game
def test_banning_a_numbered_monster_bans_its_kind(rules):
    talk = table(rules, "Blob", "Blob")
    talk.say("never use Blob 2", "yes", "who is left?")
    assert [one.name for one in talk.state.side("monsters")] == ["Jelly 1", "Jelly 2"]
