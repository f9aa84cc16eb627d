from dataclasses import replace
from statistics import mean

import pytest
from icepool import d6

from combat.core.engine import Done, apply
from combat.core.events import Attacked, Forecast
from combat.core.state import Order
from combat.games.mighty_quest import events
from combat.shared.forecast import play_out
from tests.combat.mighty_quest.tables import DUMMY, Quest, one
from tests.support.rules import Fight

ROLLS = 1000
STANDARD_ERRORS = 3.5


def first_attacks(quest, actor, target):
    order = Order("attack", {"actor": actor, "target": target})
    state = quest.state
    for _ in range(ROLLS):
        outcome = apply(quest.game, state, order)
        yield outcome.events
        state = replace(quest.state, dice=outcome.state.dice)


def assert_rate(results, exact):
    exact = float(exact.probability(True))
    assert mean(results) == pytest.approx(exact, abs=STANDARD_ERRORS * (exact * (1 - exact) / ROLLS) ** 0.5)


@pytest.mark.parametrize(
    ("actor", "target", "exact"),
    [
        ("Ranger", "Skeleton", d6 + 2 >= 5),
        ("Buzz", "Treant", d6 + 1 >= 6),
        ("Skeleton", "Ranger", d6 + 1 >= 5),
    ],
)
def test_hit_rates_agree_with_exact_odds(actor, target, exact):
    quest = Quest(["Ranger", "Buzz"], ["Skeleton", "Treant"])
    attacks = [
        next(one for one in told if isinstance(one, Attacked)) for told in first_attacks(quest, actor, target)
    ]
    assert_rate([attack.hit for attack in attacks], exact)


def test_shield_slams_agree_with_exact_odds():
    quest = Quest(["Knight", "Buzz"], ["Skeleton"])
    slams = [
        any(isinstance(event, events.SlamRolled) and event.passed for event in told)
        for told in first_attacks(quest, "Knight", "Skeleton")
    ]
    assert_rate(slams, (d6 + 2 >= 5) & (d6 + 2 >= 8))


def test_the_starter_fight_takes_five_to_eight_minutes_and_is_won():
    fight = Fight("mighty-quest")
    fight.do("is_fair")
    (forecast,) = fight.told(Forecast)
    assert (forecast.won_in_ten, forecast.verdict) == (10, "fair")
    assert 5 <= forecast.minutes <= 8


@pytest.mark.parametrize("name", [one.name for one in Fight("mighty-quest").game.catalogue.encounters])
def test_the_starter_party_usually_wins_every_encounter(name):
    fight = Fight("mighty-quest")
    fight.do("start_fight", encounter=name)
    assert sum(play_out(fight.game, fight.state, seed).won for seed in range(20)) >= 16


@pytest.mark.parametrize(
    ("heroes", "monsters"),
    [
        (["Buzz", "Aurora"], [DUMMY]),
        (["Illusion"], [one("Dummy", attacks=False)]),
        ([one("Boo", like="Ghost of Everbloom")], ["Ghost of Everbloom"]),
        ([one("Bridge Troll", regenerate=99)], [one("Dummy", power=9, stun=99)]),
        (["Knight"], [one("Echo", summons=["Echo"], most_summons=9)]),
    ],
    ids=["only companions", "nobody attacks", "nobody can be hit", "stunned for ever", "summons itself"],
)
def test_the_box_always_hands_back_to_the_table(heroes, monsters):
    echo = one("Echo", summons=["Echo"])
    quest = Quest(heroes, monsters, monster_turns="auto", companions="auto", creatures=[echo])
    assert isinstance(quest.do("initiative", side="monsters"), Done)
    assert quest[quest.invited].side == "heroes"
    quest.do("escape")
    assert quest.state.phase == "escaped"
