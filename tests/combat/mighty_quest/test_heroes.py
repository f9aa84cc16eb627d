import pytest

from combat.core.engine import Done
from combat.core.events import Attacked, Checked
from combat.core.questions import Describe, PickEffect, WhoIsAffected
from combat.games.mighty_quest import events, refusals
from tests.combat.mighty_quest.tables import DUMMY, Quest, one


def armour_of(quest, name):
    quest.do("tell_stats", target=name)
    return quest.the(events.StatsTold).armour


@pytest.mark.parametrize(
    ("name", "attributes", "primary"),
    [("Knight", (2, 1, 0), "strength"), ("Ranger", (0, 2, 1), "agility"), ("Paladin", (2, 0, 1), "strength")],
    ids=["MQ-25", "MQ-26", "MQ-27"],
)
def test_mq_21_heroes_stats(name, attributes, primary):
    hero = Quest([name], ["Orc"])[name]
    sheet = hero.sheet
    assert (sheet.strength, sheet.agility, sheet.smarts) == attributes
    assert (sheet.primary, sheet.armour, hero.health) == (primary, 5, 7)


@pytest.mark.parametrize(
    ("name", "stats"),
    [("Buzz Thistlewick", (1, 5, 3)), ("Eldrin", (1, 4, 6)), ("Aurora", (0, 5, 3)), ("Illusion", (0, 4, 2))],
    ids=["MQ-29", "MQ-30", "MQ-31", "MQ-32"],
)
def test_companions_stats(name, stats):
    companion = Quest(["Knight", name], ["Orc"])[name]
    assert (companion.sheet.power, companion.sheet.armour, companion.health) == stats
    assert (companion.companion, companion.takes_the) == (True, name == "Illusion")


@pytest.mark.parametrize(
    ("difficulty", "needed"), [("very_easy", 3), ("easy", 4), ("average", 5), ("hard", 6), ("very_hard", 7)]
)
def test_mq_22_mq_23_a_check_passes_on_reaching_its_target(difficulty, needed):
    quest = Quest(["Ranger"], ["Orc"])
    for die in range(1, 7):
        quest.do("check", attribute="agility", difficulty=difficulty, dice=[die])
        assert quest.the(Checked).passed is (die + 2 >= needed)
    assert quest.state.phase == "ready"


def test_mq_h3_companions_check_at_plus_nothing_and_carry_nothing():
    quest = Quest([one("Knight", "Apple", "Elven Gloves"), "Buzz"], ["Orc"])
    quest.do("check", actor="Buzz", attribute="agility")
    assert quest.the(Checked).bonus == 0
    quest.give("Knight", "Elven Gloves", "Buzz")
    assert quest.refusal == refusals.CarriesNothing("Buzz")
    quest.leave_with("Buzz", 1)
    quest.give("Knight", "Apple", "Buzz")
    assert (quest["Buzz"].health, quest["Buzz"].items) == (2, ())


def test_mq_h21_there_is_no_slam_or_venom_after_a_miss_or_a_last_blow():
    quest = Quest([one("Knight", "Dagger of Venom")], ["Goblin", "Orc"])
    assert quest.attack("Knight", "Goblin", 1, 6).box_faces == (1,)
    quest.do("end_turn")
    assert quest.attack("Knight", "Goblin", 6, 6).box_faces == (6,)
    assert quest.told(events.Envenomed) == []


def test_real_dice_are_asked_for_the_attack_and_then_the_slam():
    quest = Quest(["Knight", "Ranger"], ["Skeleton"], dice="table")
    quest.attack("Knight", "Skeleton", roll=4)
    assert quest.question.purpose == "shield_slam"
    quest.attack("Knight", "Skeleton", roll=4, answers=[(6,)])
    assert (quest["Skeleton"].sheet.stun, quest.the(events.SlamRolled).by_hand) == (1, True)


def test_mq_h13_different_auras_and_stoneskin_add_up_and_like_auras_do_not():
    party = [one("Knight", "Stoneskin Potion"), one("Paladin", count=2), "Eldrin"]
    quest = Quest(party, ["Orc"])
    quest.use("Knight", "Stoneskin Potion")
    assert [armour_of(quest, name) for name in ("Knight", "Paladin 1", "Eldrin", "Orc")] == [8, 7, 6, 4]
    assert armour_of(Quest(party, ["Orc"], house_rules={"auras_stack": True}), "Knight") == 8


def test_mq_h10_an_aura_outlasts_a_stun_and_not_a_knock_out():
    quest = Quest(["Knight", "Paladin"], ["Orc"])
    quest.do("add_tokens", target="Paladin", token="stun")
    assert armour_of(quest, "Knight") == 6
    quest.leave_with("Paladin", 0)
    assert armour_of(quest, "Knight") == 5


def test_mq_29_mq_h16_buzz_heals_once_an_encounter_for_free():
    quest = Quest(["Knight", "Buzz"], [DUMMY])
    quest.leave_with("Knight", 3)
    quest.do("heal_friend", actor="Buzz", target="Knight")
    assert quest["Knight"].health == 4
    assert isinstance(quest.attack("Buzz", "Dummy"), Done)
    quest.do("heal_friend")
    assert quest.refusal == refusals.HealIsSpent("Buzz")
    quest.do("escape")
    quest.do("return_to_fight")
    quest.do("heal_friend")
    assert quest["Knight"].health == 5


def test_mq_h16_a_stunned_buzz_cannot_heal_and_nor_can_the_knight():
    quest = Quest(["Knight", "Buzz"], ["Orc"])
    quest.leave_with("Knight", 3)
    quest.do("add_tokens", target="Buzz", token="stun")
    quest.do("heal_friend", actor="Buzz")
    assert quest.refusal == refusals.TooStunned("Buzz", "Knight")
    quest.do("heal_friend", actor="Knight")
    assert quest.refusal == refusals.NotAHealer("Knight", "Buzz")


def test_mq_31_mq_32_aurora_attacks_or_summons_one_illusion_that_never_attacks():
    quest = Quest(["Knight", "Aurora"], [DUMMY])
    quest.do("summon", actor="Aurora")
    quest.attack("Aurora", "Dummy")
    assert quest.refusal == refusals.HadAGo("Aurora", "Knight")
    quest.attack("Illusion", "Dummy")
    assert quest.refusal == refusals.NeverAttacks("Illusion", "Knight")
    quest.pass_until("heroes")
    quest.do("summon", actor="Aurora")
    assert quest.refusal == refusals.EnoughSummoned("Aurora", 1)
    quest.leave_with("Illusion", 0)
    quest.do("summon", actor="Aurora")
    assert [hero.health for hero in quest.state.side("heroes")] == [7, 3, 2]


def test_mq_28_players_run_companions_unless_they_hand_them_to_the_box():
    quest = Quest(["Knight", "Buzz"], [DUMMY])
    quest.attack("Knight", "Dummy", 1)
    assert quest.invited == "Buzz"
    quest.leave_with("Knight", 2)
    quest.do("set_companions", mode="auto")
    assert (quest.the(Attacked).actor, quest["Knight"].health, quest.turn) == ("Buzz", 3, "monsters")


def test_a_stunt_is_described_then_rolled_then_ruled_on():
    quest = Quest(["Knight", "Ranger"], ["Goblin", one("Orc", row=2)])
    answers = []
    for question, answer in [(Describe, "cheese"), (PickEffect, "wound"), (WhoIsAffected, "Orc")]:
        quest.do("try_something", dice=[2], answers=answers)
        assert isinstance(quest.question, question)
        answers.append(answer)
    quest.do("try_something", dice=[2], answers=answers)
    assert (quest["Orc"].health, quest.invited) == (1, "Ranger")


@pytest.mark.parametrize(("die", "effect", "stun"), [(6, "stun", 1), (6, "story", 0), (1, "stun", 0)])
def test_a_stunt_takes_the_go_whatever_comes_of_it(die, effect, stun):
    quest = Quest(["Knight", "Ranger"], ["Orc"])
    quest.do("try_something", dice=[die], answers=["cheese", effect])
    assert (quest["Orc"].sheet.stun, quest["Orc"].wounds, quest.invited) == (stun, 0, "Ranger")
