import pytest

from combat.games.chima import events, refusals
from combat.games.chima.events import Blow, SkillChecked
from combat.games.chima.questions import HowHard
from combat.shared.events import GoLost
from tests.combat.chima.support import (
    DUMMY,
    HERO_FIRST,
    HIT,
    MISS,
    PLAIN,
    blow,
    conditions,
    duel,
    first_blow,
    refusal,
    total,
    trio,
    whose_go,
)


def passes(fight, dice, **slots):
    fight.do("skill_check", actor="Ada", dice=dice, **slots)
    return fight.told(SkillChecked)[0].passed


def test_ch_43_ch_e21_a_check_must_beat_its_difficulty():
    assert [passes(duel(), dice, difficulty=7) for dice in ([3, 4], [4, 4])] == [False, True]


def test_the_storyteller_is_asked_for_a_difficulty_that_nobody_gave():
    assert isinstance(duel().do("skill_check", actor="Ada").question, HowHard)
    assert passes(duel(), [2, 2], answers=["3"])


def test_ch_44_doubles_are_epic_whatever_the_numbers():
    fight = duel("skills = { climbing = 3 }")
    assert not passes(fight, [1, 1], skill="climbing", difficulty=1)
    assert passes(fight, [6, 6], difficulty=20)


def test_ch_h10_the_skills_level_is_added():
    assert passes(duel("skills = { climbing = 3 }"), [2, 3], skill="climbing", difficulty=7)


def test_ch_1_ch_h21_some_skills_are_barred_once_the_battle_begins():
    fight = duel(rules='barred_skills = ["Swimming", "stealth"]')
    assert passes(fight, [4, 4], skill="swimming", difficulty=7)
    fight.do("roll_speed", dice=HERO_FIRST)
    assert refusal(fight, "skill_check", actor="Ada", skill="swimming") == refusals.BarredInBattle("swimming")
    assert refusal(fight, "hide", actor="Ada") == refusals.BarredInBattle("stealth")
    assert passes(fight, [4, 4], skill="swimming", difficulty=7, allowed=True)
    assert whose_go(fight) == "Imp"


def test_ch_2_ch_h21_stealth_lasts_into_battle_until_its_owner_attacks():
    fight = trio(turns="auto")
    fight.do("hide", actor="Ada")
    fight.do("roll_speed", dice=[3, 1, 6, *MISS])
    assert (fight.told(Blow)[0].target, conditions(fight, "Ada")) == ("Ben", ("hidden",))
    blow(fight, "attack", "Ada", "Imp", MISS)
    assert conditions(fight, "Ada") == ()


@pytest.mark.parametrize(("dice", "left"), [(MISS, ("hidden", "glowing")), ([4, 4], ("glowing",))])
def test_ch_h21_being_hit_breaks_stealth_and_other_effects_last_until_they_are_ended(dice, left):
    fight = duel(f'{PLAIN}, effects = ["Stealth", "Glowing"]')
    blow(fight, "attack", "Imp", "Ada", [1, 6, *dice])
    assert conditions(fight, "Ada") == left
    fight.do("end_effect", target="Ada")
    assert conditions(fight, "Ada") == ()


@pytest.mark.parametrize(("wounds", "left"), [(20, 13), (2, 0)])
def test_ch_h17_a_healing_potion_restores_two_dice_and_takes_the_go(wounds, left):
    fight = duel(f'{PLAIN}, items = "Healing Potion"')
    assert isinstance(refusal(fight, "use_item", actor="Ada", item="Healing Potion"), refusals.WouldBeWasted)
    fight.do("hurt", target="Ada", amount=wounds)
    fight.do("use_item", actor="Ada", item="Healing Potion", dice=[*HERO_FIRST, 3, 4])
    assert (fight["Ada"].wounds, fight["Ada"].items, whose_go(fight)) == (left, (), "Imp")


def test_a_potion_wakes_a_friend():
    fight = trio(f'{PLAIN}, items = "Healing Potion"')
    fight.do("set_health", target="Ben", amount=0)
    fight.do("use_item", actor="Ada", item="Healing Potion", target="Ben", dice=[*HERO_FIRST, 3, 4])
    assert (fight["Ben"].health, fight["Ben"].in_play) == (7, True)


def test_ch_h17_a_speed_potion_drunk_beforehand_lasts_for_one_battle():
    fight = duel(f'{PLAIN}, items = "Speed Potion"')
    fight.do("escape")
    fight.do("use_item", actor="Ada", item="Speed Potion")
    fight.do("return_to_fight")
    first_blow(fight, HIT)
    assert fight.told(events.SpeedRolled)[0].bonus == 2
    fight.do("escape")
    assert total(fight, "Ada", "speed") == 0


def test_a_stunt_that_stuns_costs_the_monster_one_go():
    fight = duel(turns="auto")
    fight.do(
        "try_something", actor="Ada", answers=["a bucket", "stun"], dice=[*HERO_FIRST, 4, 4, 1, 6, *MISS]
    )
    assert fight.told(GoLost) == [GoLost(("Imp",), "monsters")]
    assert len(fight.told(Blow)) == 1


def test_a_stunt_that_fails_asks_for_no_ruling():
    fight = duel()
    fight.do("try_something", actor="Ada", answers=["a bucket"], dice=[*HERO_FIRST, 3, 4])
    assert (fight.told(SkillChecked)[0].passed, whose_go(fight)) == (False, "Imp")


def test_ch_47_ch_h9_the_sheet_records_the_round_in_which_an_ability_was_used():
    fight = duel(f'{PLAIN}, tribe = "Lion", items = "Balloon"', DUMMY)
    first_blow(fight, MISS)
    fight.do("skip", actor="Imp", dice=HERO_FIRST)
    fight.do("use_ability", actor="Ada", ability="heroic_strike", answers=["wound"], dice=[5])
    assert fight["Imp"].wounds == 5
    fight.do("read_sheet", actor="Ada")
    sheet = fight.outcome.events
    assert (sheet[0], sheet[-1]) == (
        events.SheetRead("Ada", "lion"),
        events.AbilityRead("Ada", "heroic_strike", 2),
    )
    assert events.SkillRead("weapon", 3) in sheet
    assert sheet[-2].items == ("Balloon",)
