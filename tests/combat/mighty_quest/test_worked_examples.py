import pytest

from combat.core.engine import Done
from combat.core.events import Attacked
from combat.games.mighty_quest import events, refusals
from tests.combat.mighty_quest.tables import Quest, one


@pytest.mark.parametrize(("die", "hearts"), [(4, 2), (3, 3)], ids=["MQ-E1", "MQ-E2"])
def test_an_orc_hits_a_skeleton_on_reaching_its_armour(die, hearts):
    quest = Quest(["Skeleton"], ["Orc"])
    quest.attack("Orc", "Skeleton", die)
    assert (quest.the(Attacked).total, quest["Skeleton"].health) == (die + 1, hearts)


def test_mq_e3_two_hits_remove_an_orc_however_high_the_roll():
    quest = Quest(["Ranger"], ["Orc"])
    quest.attack("Ranger", "Orc", 6)
    assert (quest.the(Attacked).total, quest["Orc"].health) == (8, 1)
    quest.do("end_turn")
    quest.attack("Ranger", "Orc", 2)
    assert not quest["Orc"].in_play


def test_mq_e4_the_higher_initiative_roll_starts():
    quest = Quest(["Knight"], ["Orc"])
    quest.do("initiative", dice=[3, 5])
    assert quest.turn == "monsters"


def test_mq_e5_only_arrows_and_darts_reach_the_second_row():
    quest = Quest([one("Knight", "Everbloom Dart"), "Ranger"], ["Orc", one("Skeleton", row=2)])
    quest.attack("Knight", "Skeleton")
    assert quest.refusal == refusals.RowInTheWay("Skeleton", ("Orc",), "Ranger", archer_is_ready=True)
    assert isinstance(quest.attack("Ranger", "Skeleton"), Done)
    quest.use("Knight", "Everbloom Dart", target="Skeleton")
    assert quest["Skeleton"].sheet.venom == 2


@pytest.mark.parametrize(
    ("items", "second_die", "stun"), [((), 6, 1), ((), 5, 0), (("Ring of Strength",), 5, 1)]
)
def test_mq_e6_shield_slam_needs_eight(items, second_die, stun):
    quest = Quest([one("Knight", *items), "Ranger"], ["Skeleton"])
    quest.attack("Knight", "Skeleton", 3, second_die)
    assert (quest["Skeleton"].health, quest["Skeleton"].sheet.stun) == (2, stun)


def test_mq_e7_a_potion_of_power_helps_the_attack_and_not_the_slam():
    """MQ-47"""
    quest = Quest([one("Knight", "Potion of Power")], ["Skeleton"])
    quest.use("Knight", "Potion of Power")
    quest.attack("Knight", "Skeleton", 2, 5)
    assert (quest.the(Attacked).total, quest.the(Attacked).hit) == (5, True)
    assert (quest.the(events.SlamRolled).total, quest["Skeleton"].sheet.stun) == (7, 0)


@pytest.mark.parametrize(("die", "hit"), [(4, False), (5, True)])
def test_mq_e8_the_paladin_raises_the_knights_armour(die, hit):
    quest = Quest(["Knight", "Paladin"], ["Skeleton"])
    quest.attack("Skeleton", "Knight", die)
    assert quest.the(Attacked).hit is hit


def test_mq_e9_venom_takes_one_off_and_wears_off_by_one():
    """MQ-34, MQ-35, MQ-36"""
    quest = Quest(["Ranger"], ["Skeleton"])
    quest.do("add_tokens", target="Ranger", token="venom", amount=2)
    quest.attack("Ranger", "Skeleton", 3)
    assert (quest.the(Attacked).total, quest.the(Attacked).hit) == (4, False)
    assert (quest["Ranger"].sheet.venom, quest["Ranger"].wounds) == (1, 0)


def test_mq_e10_a_rooted_knight_loses_his_potions_and_his_turn():
    """MQ-39, MQ-41"""
    quest = Quest([one("Knight", "Healing Potion"), "Ranger"], ["Treant"])
    quest.attack("Treant", "Knight", 2, 3)
    assert (quest["Knight"].health, quest["Knight"].sheet.stun) == (6, 1)
    quest.use("Knight", "Healing Potion")
    assert quest.refusal == refusals.HandsAreStunned("Knight")
    quest.attack("Knight", "Treant")
    assert quest.refusal == refusals.TooStunned("Knight", "Ranger")
    quest.attack("Ranger", "Treant", 1)
    assert (quest.turn, quest["Knight"].sheet.stun) == ("monsters", 0)


def test_mq_e10_a_four_resists_the_roots():
    quest = Quest(["Knight", "Ranger"], ["Treant"])
    quest.attack("Treant", "Knight", 2, 4)
    assert (quest.the(events.ResistRolled).passed, quest["Knight"].sheet.stun) == (True, 0)


def test_mq_e11_pixie_dust_costs_an_orc_two_turns():
    """MQ-H9"""
    quest = Quest([one("Knight", "Pixie Dust")], ["Orc"], monster_turns="auto")
    assert quest.use("Knight", "Pixie Dust", target="Orc").box_faces == ()
    attacks = []
    for _ in range(3):
        quest.do("skip")
        attacks.append(len(quest.told(Attacked)))
    assert (attacks, quest["Orc"].wounds) == ([0, 0, 1], 0)


def test_mq_e12_healing_stops_at_full_hearts():
    """MQ-H6, MQ-H8"""
    quest = Quest([one("Knight", "Health Potion")], ["Orc"])
    assert quest["Knight"].items == ("Healing Potion",)
    quest.leave_with("Knight", 5)
    quest.use("Knight", "Health Potion")
    assert (quest["Knight"].health, quest["Knight"].items) == (7, ())


def test_mq_e13_viper_elixir_is_only_for_a_hero_with_venom():
    quest = Quest([one("Knight", "Viper Elixir")], ["Orc"])
    quest.leave_with("Knight", 2)
    quest.use("Knight", "Viper Elixir")
    assert quest.refusal == refusals.NoVenom("Knight", "Viper Elixir")
    quest.do("add_tokens", target="Knight", token="venom", amount=2)
    quest.use("Knight", "Viper Elixir")
    assert (quest["Knight"].wounds, quest["Knight"].sheet.venom) == (1, 0)


@pytest.mark.parametrize(
    ("others", "before", "after"),
    [([], 3, 4), ([], 4, 4), (["Putrid Swarm"], 3, 3), (["Putrid Swarm"], 4, 4)],
)
def test_mq_e14_a_troll_regenerates_up_to_four(others, before, after):
    """MQ-56, MQ-57"""
    quest = Quest(["Knight"], ["Bridge Troll", *others])
    quest.leave_with("Bridge Troll", before)
    quest.attack("Bridge Troll", "Knight", 1)
    assert quest["Bridge Troll"].health == after


def test_mq_e15_a_ring_of_health_keeps_the_knight_in():
    quest = Quest(["Knight", one("Ranger", "Ring of Health")], ["Orc"])
    quest.leave_with("Knight", 1)
    quest.give("Ranger", "Ring of Health", "Knight")
    quest.attack("Orc", "Knight", 6)
    knight = quest["Knight"]
    assert (knight.wounds, knight.max_health, knight.in_play) == (7, 8, True)
    assert (quest["Ranger"].health, quest["Ranger"].max_health) == (7, 7)


def test_mq_e16_a_six_is_no_automatic_hit():
    """MQ-H4"""
    quest = Quest(["Aurora"], ["Blighted Stirge"])
    quest.attack("Aurora", "Blighted Stirge", 6)
    assert not quest.the(Attacked).hit
