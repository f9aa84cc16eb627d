from dataclasses import replace
from fractions import Fraction
from itertools import product
from statistics import mean

import pytest
from icepool import d6

from combat.core.dice import DiceStream
from combat.core.engine import Paused
from combat.core.events import LeftPlay
from combat.games.chima import events, refusals
from combat.games.chima.events import Blow
from tests.combat.chima.support import (
    CHAMPION,
    DUMMY,
    HERO_FIRST,
    HIT,
    MISS,
    PLAIN,
    SWORDSMASTER,
    blow,
    conditions,
    duel,
    first_blow,
    refusal,
    table,
    total,
    whose_go,
)


@pytest.mark.parametrize(
    ("dice", "value", "hit", "critical"),
    [
        pytest.param([2, 4], 26, True, False, id="CH-E4"),
        pytest.param([2, 3], 25, False, False, id="CH-E5"),
        pytest.param([4, 5], 29, True, False, id="CH-E6"),
        pytest.param([4, 6], 30, True, True, id="CH-E7"),
    ],
)
def test_ch_13_ch_16_more_than_the_defense_hits_and_five_more_is_critical(dice, value, hit, critical):
    result = first_blow(duel(SWORDSMASTER, CHAMPION), dice)
    assert (result.total, result.hit, result.critical) == (value, hit, critical)


def test_ch_14_ch_e8_ch_h3_double_one_misses_and_harms_nobody():
    fight = duel("potential = 20", "defense = 11")
    result = first_blow(fight, [1, 1])
    assert (result.total, result.hit, result.epic) == (22, False, "failure")
    assert not fight["Ada"].wounds
    assert not fight["Imp"].wounds


def test_ch_15_ch_e9_ch_h3_double_six_is_a_critical_hit():
    result = first_blow(duel("potential = 5", "defense = 25"), [6, 6, 2, 3])
    assert (result.total, result.hit, result.critical, result.damage) == (17, True, True, 5)


def test_ch_4_ch_19_the_dice_are_speed_then_hit_then_damage_only_after_a_hit():
    hit, miss = duel(), duel()
    assert first_blow(hit, [*HIT, 4, 6]).damage == 4
    assert hit.outcome.box_faces == (*HERO_FIRST, *HIT, 4)
    first_blow(miss, [*MISS, 4])
    assert miss.outcome.box_faces == (*HERO_FIRST, *MISS)
    assert whose_go(miss) == "Imp"


@pytest.mark.parametrize(("dice", "hit"), [([3, 3], False), ([3, 4], True)])
def test_ch_12_opponents_attack_in_the_same_way(dice, hit):
    assert blow(duel(), "attack", "Imp", "Ada", [1, 6, *dice]).hit is hit


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        pytest.param('weapon_type = "heavy"', 3 + 4 + 5, id="CH-E15"),
        ('weapon_type = "light"', 3),
        ('weapon_type = "unarmed"', 3),
        ('weapon_type = "ranged"', 3),
        ('weapon_type = "magic"', 3 + 2),
        ('damage = "2d6+1"', 3 + 4 + 1),
        ("damage = 7", 7),
        ("gear = { left_hand = 2 }", 3),
    ],
)
def test_ch_41_ch_h4_the_weapon_decides_the_damage(weapon, damage):
    hero = f"strength = 15, intellect = 12, potential = 6, {weapon}"
    fight = duel(hero, f"{DUMMY}, gear = {{ armour = 3 }}")
    assert first_blow(fight, [*HIT, 3, 4]).damage == fight["Imp"].wounds == damage


def test_ch_h2_the_critical_dice_are_a_house_rule():
    assert first_blow(duel(), [5, 5, 4, 3, 2]).damage == 4 + 3
    assert first_blow(duel(rules='critical_dice = "2d6"'), [5, 5, 4, 3, 2]).damage == 4 + 3 + 2


@pytest.mark.parametrize(("potential", "defense"), [(4, 10), (8, 13), (20, 25), (20, 11), (2, 30)])
def test_hits_and_criticals_agree_with_exact_odds(potential, defense):
    fight = duel(f"potential = {potential}", f"defense = {defense}, health = 99")
    start, blows = fight.state, []
    for faces in product(range(1, 7), repeat=2):
        fight.state = start
        blows.append(first_blow(fight, list(faces)))

    def odds(margin):
        succeeds = (2 @ d6).map(
            lambda roll: roll == 12 or (roll != 2 and roll + potential - defense >= margin)
        )
        return succeeds.probability(True)

    assert Fraction(sum(one.hit for one in blows), 36) == odds(1)
    assert Fraction(sum(one.critical for one in blows), 36) == odds(5)


def test_the_boxs_own_dice_hit_as_often_as_they_should():
    fight = duel(f"{PLAIN}, speed = 9", "defense = 13, health = 99")
    start, hits = fight.state, []
    for seed in range(1500):
        fight.state = replace(start, dice=DiceStream(seed))
        hits.append(blow(fight, "attack", "Ada", "Imp", []).hit)
    assert mean(hits) == pytest.approx(float((2 @ d6 + 6 > 13).probability(True)), abs=0.04)


def test_ch_17_ch_h11_each_fast_attack_has_its_own_roll_even_after_a_miss():
    fight = duel(f"{PLAIN}, attacks = 3")
    first_blow(fight, [*MISS, *HIT, 4, *HIT, 2])
    assert [one.damage for one in fight.told(Blow)] == [0, 4, 2]


def test_ch_18_spare_attacks_go_to_a_second_target():
    fight = table({"Ada": f"{PLAIN}, attacks = 3"}, {"Imp": "defense = 10, health = 1", "Ogre": DUMMY})
    blow(fight, "attack", "Ada", "Imp", [6, 1, 1, *HIT, 1])
    assert fight.game.prompt(fight.state) == events.SpareAttackInvited("Ada", 2)
    assert refusal(fight, "charge", actor="Ada", target="Ogre") == refusals.OnlySpareAttacks("Ada")
    blow(fight, "attack", "Ada", "Ogre", [*HIT, 1, *HIT, 2])
    assert (fight["Ogre"].wounds, whose_go(fight)) == (3, "Ogre")


def test_the_storyteller_may_forbid_redirecting():
    monsters = {"Imp": "defense = 10, health = 1", "Ogre": DUMMY}
    fight = table({"Ada": f"{PLAIN}, attacks = 2"}, monsters, rules="redirect_attacks = false")
    blow(fight, "attack", "Ada", "Imp", [6, 1, 1, *HIT, 1])
    assert whose_go(fight) == "Ogre"


def test_the_box_redirects_a_monsters_spare_attack():
    heroes = {"Ada": "defense = 5, health = 1", "Ben": "defense = 5, health = 50"}
    fight = table(heroes, {"Imp": "attacks = 2, speed = 20"}, turns="auto")
    fight.do("roll_speed", dice=[1, 1, 1, *HIT, 1, *HIT, 1])
    assert [one.target for one in fight.told(Blow)] == ["Ada", "Ben"]
    assert fight.told(LeftPlay) == [LeftPlay("Ada", "Imp")]


def test_ch_11_a_secret_defense_is_only_for_the_grown_ups_view():
    fight = duel(monster="defense = 17, health = 99")
    result = first_blow(fight, [6, 5])
    assert (result.hit, result.needed, result.margin, result.defense) == (False, None, None, None)
    assert conditions(fight, "Imp") == ()
    assert refusal(fight, "show_stat", actor="Imp", stat="defense") == refusals.DefenseIsSecret("Imp")
    assert fight.game.secrets(fight.state, fight["Imp"]) == {"defense": 17}
    fight.do("set_stat", target="Imp", stat="defense", amount=12)
    assert fight.outcome.events == (events.SecretNoted("Imp"),)
    assert total(fight, "Imp", "defense", allowed=True) == 12


def test_defenses_can_be_open_for_one_monster_for_the_table_or_by_saying_so():
    spoken = duel()
    spoken.do("switch_rule", rule="secret_defenses", mode="off")
    for fight in (duel(monster=f"{DUMMY}, secret = false"), duel(rules="secret_defences = false"), spoken):
        assert first_blow(fight, HIT).needed == 11


def test_real_dice_are_asked_for_roll_by_roll():
    fight = duel(more='dice = "table"')
    answers, asked = [], []
    for numbers in [(6,), (1,), (10,), (4,), (3,)]:
        outcome = fight.do("attack", actor="Ada", target="Imp", answers=answers)
        assert isinstance(outcome, Paused)
        asked.append((outcome.question.by, outcome.question.purpose))
        answers.append(numbers)
    fight.do("attack", actor="Ada", target="Imp", answers=answers)
    assert asked == [
        ("Ada", "speed"),
        ("Imp", "speed"),
        ("Ada", "attack"),
        ("Ada", "damage"),
        ("Ada", "critical"),
    ]
    assert (fight["Imp"].wounds, fight.outcome.box_faces) == (7, ())


@pytest.mark.parametrize(("called", "epic"), [(2, "failure"), (12, "win"), (7, "none")])
def test_a_total_called_with_the_attack_can_be_epic(called, epic):
    assert first_blow(duel(), [], roll=called).epic == epic
