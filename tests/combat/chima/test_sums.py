import pytest

from combat.games.chima import stats
from combat.games.chima.events import SumPart
from tests.combat.chima.support import CHAMPION, SWORDSMASTER, duel, total

FLAT = "strength = 10, agility = 10, stamina = 10, intellect = 10, spirit = 10"
ALL_ROUNDER = (
    "strength = 11, agility = 12, stamina = 13, intellect = 14, spirit = 15, "
    "skills = { weapon = 1, ranged = 2, spells = 3, willpower = 4, "
    "armour = 5, parry = 6, block = 7, dodge = 8 }, "
    "gear = { right_hand = 1, projectile = 2, staff = 3, armour = 4, special_weapon = 5, shield = 6 }"
)


@pytest.mark.parametrize(("attribute", "bonus"), [(15, 5), (13, 3), (10, 0), (8, 0)])
def test_ch_5_ch_h5_only_the_part_above_ten_counts(attribute, bonus):
    assert stats.bonus(attribute) == bonus


def test_ch_e1_ch_h12_the_swordsmasters_potential_is_explained_part_by_part():
    fight = duel(SWORDSMASTER, CHAMPION)
    assert total(fight, "Ada", "potential") == 20
    assert {part.source: part.amount for part in fight.told(SumPart)} == {
        "strength": 5,
        "agility": 3,
        "weapon_skill": 3,
        "dual_wield_skill": 3,
        "armour_pierce_skill": 2,
        "right_hand": 2,
        "left_hand": 2,
    }


def test_ch_e2_the_swordsmasters_melee_defense():
    assert total(duel(SWORDSMASTER), "Ada", "defense") == 11


def test_ch_e3_ch_h14_ranged_defense_counts_the_armour_skill_but_not_the_armour():
    assert total(duel(SWORDSMASTER), "Ada", "defense", mode="ranged") == 5


@pytest.mark.parametrize(
    ("weapon_type", "mode", "expected"),
    [
        ("light", "melee", 1 + 2 + 1 + 1),
        ("ranged", "ranged", 2 + 2 + 1 + 2),
        ("magic", "magical", 4 + 5 + 3 + 4 + 3),
    ],
)
def test_ch_8_each_kind_of_attack_has_its_own_sum(weapon_type, mode, expected):
    fight = duel(f'{ALL_ROUNDER}, weapon_type = "{weapon_type}"')
    assert total(fight, "Ada", "potential") == total(fight, "Ada", "potential", mode=mode) == expected


def test_a_sword_is_no_help_in_a_ranged_attack():
    assert total(duel(SWORDSMASTER), "Ada", "potential", mode="ranged") == 3


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("melee", 3 + 2 + 5 + 6 + 7 + 8 + 4 + 5 + 6), ("ranged", 2 + 5 + 7 + 8 + 6), ("magical", 4 + 5 + 4)],
)
def test_ch_9_each_kind_of_attack_meets_its_own_defense(mode, expected):
    assert total(duel(ALL_ROUNDER), "Ada", "defense", mode=mode) == expected


@pytest.mark.parametrize(
    ("skill", "stat", "hero", "monster"),
    [
        ("dual_wield", "potential", ("gear = {}", "gear = { left_hand = 1 }"), ("", "")),
        ("armour_pierce", "potential", ("gear = {}",) * 2, ("", "gear = { armour = 1 }")),
        ("shield_break", "potential", ("gear = {}",) * 2, ("", "gear = { shield = 1 }")),
        ("armour", "defense", ("gear = { armour = 0 }", "gear = { armour = 1 }"), ("", "")),
        ("parry", "defense", ('weapon_type = "ranged"', 'weapon_type = "heavy"'), ("", "")),
        ("block", "defense", ("gear = {}", "gear = { shield = 1 }"), ("", "")),
    ],
)
def test_ch_10_ch_h13_a_skill_counts_only_when_it_fits(skill, stat, hero, monster):
    counted = []
    for own, foes in zip(hero, monster, strict=True):
        fight = duel(f"skills = {{ {skill} = 3 }}, {own}", foes)
        total(fight, "Ada", stat)
        counted.append(SumPart(f"{skill}_skill", 3) in fight.told(SumPart))
    assert counted == [False, True]


def test_ch_42_agility_helps_speed_both_defenses_and_both_weapons():
    asked = [
        ("speed", "melee"),
        *((stat, mode) for stat in ("defense", "potential") for mode in ("melee", "ranged")),
    ]
    slow, quick = duel(FLAT), duel(FLAT.replace("agility = 10", "agility = 14"))
    gains = [
        total(quick, "Ada", stat, mode=mode) - total(slow, "Ada", stat, mode=mode) for stat, mode in asked
    ]
    assert gains == [4] * 5


def test_ch_6_speed_adds_agility_intellect_a_potion_and_a_fast_weapon():
    fight = duel('agility = 13, intellect = 11, items = ["Speed Potion", "Lightning Blade"]')
    fight.do("use_item", actor="Ada", item="Speed Potion", dice=[6, 1])
    assert total(fight, "Ada", "speed") == 3 + 1 + 2 + 1


@pytest.mark.parametrize("mode", ["melee", "ranged", "magical"])
def test_ch_h20_a_total_replaces_the_sums(mode):
    fight = duel(f"{SWORDSMASTER}, potential = 7, defence = 9")
    assert (total(fight, "Ada", "potential", mode=mode), total(fight, "Ada", "defense", mode=mode)) == (7, 9)


def test_gear_works_for_whoever_carries_it():
    fight = duel(FLAT)
    before = total(fight, "Ada", "defense")
    fight.do("find_item", target="Ada", item="Shell Shield")
    fight.do("find_item", target="Ada", item="Bronze Breastplate")
    assert total(fight, "Ada", "defense") == before + 1 + (2 - 1)
    fight.do("give_item", actor="Ada", item="Shell Shield", target="Imp", allowed=True)
    assert total(fight, "Ada", "defense") == before + 1
