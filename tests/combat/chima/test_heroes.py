from dataclasses import asdict, replace

import pytest
import tomlkit

from combat.core.events import Forecast
from combat.games.chima import refusals
from combat.games.chima.events import AttributeRolled
from combat.games.chima.questions import NameTheHero
from combat.games.chima.sheet import ATTRIBUTES
from talebox.errors import UserError
from tests.combat.chima.support import duel, refusal, table, total
from tests.support.rules import Fight

TWENTY_DICE = [5, 4, 1, 6, 1, 1, 1, 1, 6, 6, 6, 6, 2, 3, 4, 2, 3, 3, 6, 3]
SCORES = [15, 3, 18, 9, 12]


def scores(fighter):
    return [getattr(fighter.sheet, attribute) for attribute in ATTRIBUTES]


def test_ch_38_ch_39_ch_e20_ch_h19_each_attribute_is_the_best_three_of_four_dice():
    fight = duel()
    fight.do("roll_up", dice=TWENTY_DICE, answers=["zed", "eagle"])
    told = [rolled.attribute for rolled in fight.told(AttributeRolled)]
    assert told == ["strength", "agility", "stamina", "intellect", "spirit"]
    zed = fight["Zed"]
    assert (scores(zed), zed.health, zed.sheet.skills.flying) == (SCORES, 36, 4)


def test_rolling_up_takes_real_dice_and_a_taken_name_does_not_lose_them():
    fight = duel(more='dice = "table"')
    answers = [tuple(TWENTY_DICE[start : start + 4]) for start in range(0, 20, 4)]
    assert fight.do("roll_up", answers=[*answers, "Ada"]).question == NameTheHero(again=True)
    fight.do("roll_up", answers=[*answers, "Ada", "Zed", "none"])
    assert (scores(fight["Zed"]), fight["Zed"].sheet.tribe) == (SCORES, "")


def test_ch_40_an_attribute_past_eighteen_takes_magic():
    fight = duel("stamina = 12")
    fight.do("set_stat", target="Ada", stat="stamina", amount=18)
    assert refusal(fight, "set_stat", target="Ada", stat="stamina", amount=20) == refusals.TakesMagic(18)
    fight.do("set_stat", target="Ada", stat="stamina", amount=20, allowed=True)
    assert (fight["Ada"].sheet.stamina, fight["Ada"].max_health) == (20, 40)


def test_ch_h20_an_unknown_hero_starts_with_eight_levels_a_light_weapon_and_armour():
    sheet = duel("")["Ada"].sheet
    assert (sheet.weapon_type, sheet.gear.right_hand, sheet.gear.armour, sheet.tribe) == ("light", 1, 1, "")
    fight = duel()
    kinds = [kind for kind in fight.game.catalogue.creatures if kind.side == "heroes"]
    for one in [sheet, *(fight.game.make_fighter(kind, "heroes").sheet for kind in kinds)]:
        levels = asdict(replace(one.skills, flying=0)).values()
        assert (sum(levels), max(levels) <= 3) == (8, True)


@pytest.mark.parametrize(
    ("monster", "numbers"),
    [
        ('like = "Minion"', (2, 10, 6, 1)),
        ('like = "Bandit"', (4, 13, 12, 1)),
        ('like = "Warlord"', (6, 16, 30, 2)),
        ("", (4, 13, 12, 1)),
    ],
)
def test_ch_h18_the_stand_ins_and_an_unknown_monster(monster, numbers):
    fight = duel(monster=monster)
    dice = fight.do("show_stat", actor="Imp", stat="damage").events[0].dice
    defense = fight.game.secrets(fight.state, fight["Imp"])["defense"]
    assert (total(fight, "Imp", "potential"), defense, fight["Imp"].health, dice) == numbers
    assert total(fight, "Imp", "speed") == 0


@pytest.mark.parametrize(
    "hero", ["", 'like = "Eagle"', 'like = "Rhino", health = 7, gear = { armour = 0 }', "defense = 9"]
)
@pytest.mark.parametrize(
    "changes",
    [
        [],
        [("roll_up", {})],
        [("join_tribe", {"tribe": "bat"})],
        [("join_tribe", {"tribe": "lion"}), ("train", {"skill": "flying"}), ("train", {"skill": "dodge"})],
    ],
)
def test_an_exported_hero_comes_back_the_same(hero, changes):
    fight = duel(hero)
    for action, slots in changes:
        fight.do(action, target="Ada", **slots)
    ada = fight["Ada"]
    entry = {
        "name": "Ada",
        **({"like": ada.kind} if ada.kind != "Ada" else {}),
        **fight.game.exported_stats(ada),
    }
    assert Fight("chima", tomlkit.dumps({"heroes": [entry]}))["Ada"] == ada


def test_a_table_file_may_spell_stats_as_it_likes():
    plain = duel('health = 9, defense = 8, damage = "2d6", weapon_type = "heavy", skills = { armour = 2 }')
    loose = duel('HP = "9", Defence = 8, damage = "2 D6", Weapon-Type = "Heavy", skills = { Armor = "2" }')
    assert plain["Ada"] == loose["Ada"]


@pytest.mark.parametrize(
    ("hero", "rules", "named"),
    [
        ('damage = "lots"', "", "1d6"),
        ("damage = 0", "", "1 to 999"),
        ("attacks = 500", "", "attacks"),
        ("skills = { dual_weild = 1 }", "", "dual_wield"),
        ('treasure = "Jetpak"', "", "Jetpack"),
        ("", 'treasure = "Jetpak"', "Jetpack"),
    ],
)
def test_a_bad_stat_is_named_with_its_cure(hero, rules, named):
    with pytest.raises(UserError, match=named):
        duel(hero, rules=rules)


def test_a_family_can_add_items_and_creatures():
    more = (
        'items = [{ name = "Mango", heals = 4, speed = 1 }]\n'
        'creatures = [{ name = "Yak", like = "Warthog", treasure = "Mango" }]'
    )
    fight = table({"Ada": ""}, {"Yak": ""}, more=more)
    assert fight["Yak"].sheet.charger
    fight.do("hurt", target="Ada", amount=9)
    fight.do("leave", target="Yak")
    fight.do("use_item", actor="Ada", item="Mango")
    assert (fight["Ada"].wounds, fight["Ada"].sheet.haste) == (5, 1)


@pytest.mark.parametrize("full", ["off", "on"])
def test_the_starter_fight_is_nearly_always_won_in_either_kind_of_round(full):
    fight = Fight("chima")
    fight.do("switch_rule", rule="full_rounds", mode=full)
    fight.do("is_fair")
    (forecast,) = fight.told(Forecast)
    assert forecast.won_in_ten == 10
    assert 5 <= forecast.minutes <= 8
