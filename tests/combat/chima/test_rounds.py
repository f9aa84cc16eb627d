import pytest

from combat.core.events import FightEnded
from combat.core.refusals import NoFight, NotYourGo
from combat.games.chima import events, refusals
from combat.games.chima.events import Blow, OrderSettled, SpeedRolled
from tests.combat.chima.support import (
    DUMMY,
    HIT,
    MISS,
    PLAIN,
    blow,
    duel,
    first_blow,
    refusal,
    table,
    trio,
    whose_go,
)

FULL = 'rounds = "full"'


def order_after(fight, dice):
    fight.do("roll_speed", dice=dice)
    return fight.told(OrderSettled)[0].names


def test_ch_1_there_is_no_battle_until_one_is_declared():
    fight = duel()
    fight.do("leave", target="Imp")
    assert refusal(fight, "attack", actor="Ada", target="Imp") == NoFight(escaped=False)
    fight.do("start_fight", encounter="Our Own Fight")
    assert first_blow(fight, HIT).hit


def test_ch_3_each_round_is_called_at_its_start_and_end_and_has_its_own_speed_roll():
    fight = duel()
    first_blow(fight, MISS)
    assert fight.outcome.events[0] == events.RoundBegan(1)
    blow(fight, "attack", "Imp", "Ada", [*MISS, 1, 6])
    assert fight.told(events.RoundEnded | events.RoundBegan) == [events.RoundEnded(1), events.RoundBegan(2)]
    assert fight.told(OrderSettled)[0].names == ("Imp", "Ada")


def test_ch_7_ch_e10_the_slowest_declares_first_and_the_fastest_acts_first():
    fight = trio("agility = 13, intellect = 11", f"{DUMMY}, speed = -9", rules=FULL, turns="auto")
    fight.do("roll_speed", dice=[2, 5, 1])
    assert [roll.total for roll in fight.told(SpeedRolled)][:2] == [6, 5]
    assert fight.game.prompt(fight.state) == events.DeclarationInvited("Ben")
    assert refusal(fight, "attack", actor="Ada", target="Imp") == refusals.SlowestDeclaresFirst("Ada", "Ben")
    fight.do("attack", actor="Ben", target="Imp")
    assert fight.outcome.events == (events.Declared("Ben", "attack", "Imp"),)
    fight.do("attack", actor="Ada", target="Imp")
    assert [one.actor for one in fight.told(Blow)] == ["Ada", "Ben", "Imp"]
    assert isinstance(fight.game.prompt(fight.state), events.ChargesInvited)


def test_ch_e11_a_low_attribute_does_not_slow_anybody():
    fight = duel("agility = 8, intellect = 12")
    fight.do("roll_speed", dice=[3])
    assert fight.told(SpeedRolled)[0].total == 5


@pytest.mark.parametrize(
    ("rules", "order"),
    [("", ("Ogre", "Ada", "Ben", "Imp")), ('speed_ties = "heroes"', ("Ada", "Ben", "Imp", "Ogre"))],
)
def test_ch_h6_ties_go_to_agility_then_heroes_then_table_order(rules, order):
    fight = table({"Ada": PLAIN, "Ben": PLAIN}, {"Imp": "", "Ogre": "agility = 11"}, rules=rules)
    assert order_after(fight, [4, 4, 4, 3]) == order


def test_ch_h22_a_first_command_is_held_until_its_fighters_go():
    fight = trio()
    fight.do("attack", actor="Ada", target="Imp", dice=[3, 6, 1])
    assert fight.told(events.PlanHeld | Blow) == [events.PlanHeld("Ada", "Ben")]
    assert whose_go(fight) == "Ben"
    fight.do("attack", actor="Ben", target="Imp", dice=[*MISS, *HIT, 4])
    assert [(one.actor, one.damage) for one in fight.told(Blow)] == [("Ben", 0), ("Ada", 4)]


def test_a_faster_monster_goes_before_the_first_command():
    fight = duel(turns="auto")
    fight.do("attack", actor="Ada", target="Imp", dice=[1, 6, *MISS, *HIT, 4, 6, 1])
    assert [one.actor for one in fight.told(Blow)] == ["Imp", "Ada"]


def test_going_out_of_turn_needs_the_grown_ups_leave_and_uses_the_go():
    fight = trio()
    fight.do("roll_speed", dice=[6, 3, 1])
    assert refusal(fight, "attack", actor="Ben", target="Imp") == NotYourGo("Ben", "Ada")
    fight.do("attack", actor="Ben", target="Imp", allowed=True)
    assert refusal(fight, "charge", actor="Ben", target="Imp") == refusals.NoGoLeft("Ben")
    fight.do("skip", actor="Ada")
    assert whose_go(fight) == "Imp"


def test_full_rounds_switched_on_aloud_begin_with_the_next_round():
    fight = duel()
    first_blow(fight, MISS)
    fight.do("switch_rule", rule="full_rounds", mode="on")
    assert not blow(fight, "attack", "Imp", "Ada", MISS).hit
    assert (fight.told(SpeedRolled), fight.game.prompt(fight.state)) == ([], events.ChargesInvited("Ada"))


def test_ch_h16_a_plan_whose_target_is_out_is_made_again():
    fight = table({"Ada": PLAIN, "Ben": PLAIN}, {"Imp": "defense = 10, health = 1", "Ogre": DUMMY})
    fight.do("attack", actor="Ada", target="Imp", dice=[3, 6, 1, 1])
    blow(fight, "attack", "Ben", "Imp", [*HIT, 1])
    assert (fight.told(events.PlanSpoiled), whose_go(fight)) == ([events.PlanSpoiled("Ada")], "Ada")
    assert blow(fight, "attack", "Ada", "Ogre", HIT).hit


def test_ch_h16_whoever_is_knocked_out_loses_their_action():
    fight = trio(PLAIN.replace("99", "1"))
    fight.do("attack", actor="Ada", target="Imp", dice=[3, 1, 6])
    blow(fight, "attack", "Imp", "Ada", [4, 4, 1])
    fight.do("heal", target="Ada")
    assert (fight.told(Blow), whose_go(fight)) == ([], "Ben")


def test_a_held_potion_that_was_given_away_does_not_block_the_round():
    fight = trio(f'{PLAIN}, items = "Speed Potion"')
    fight.do("use_item", actor="Ada", item="Speed Potion", dice=[3, 6, 1])
    fight.do("give_item", actor="Ada", item="Speed Potion", target="Ben")
    fight.do("skip", actor="Ben")
    assert (whose_go(fight), fight["Ada"].sheet.haste) == ("Ada", 0)


def test_a_monster_that_appears_joins_the_next_speed_roll():
    fight = duel()
    first_blow(fight, MISS)
    fight.do("appear", creature="Toad")
    fight.do("skip", actor="Imp", dice=[3, 1, 6])
    assert fight.told(OrderSettled)[0].names == ("Toad", "Ada", "Imp")


def test_the_box_shares_attacks_out_and_rolls_nothing_to_choose():
    fight = table({"Ada": PLAIN, "Ben": PLAIN}, {"Imp": "count = 2"}, turns="auto")
    dice = [1, 1, 6, 6, *MISS, *MISS]
    fight.do("roll_speed", dice=dice)
    assert [one.target for one in fight.told(Blow)] == ["Ada", "Ben"]
    assert list(fight.outcome.box_faces) == dice


def test_the_table_takes_over_when_only_companions_stand():
    fight = duel(f"{PLAIN}, companion = true", "defense = 99", turns="auto", more='companions = "auto"')
    fight.do("roll_speed", dice=[6, 1])
    assert (fight.told(Blow), whose_go(fight)) == ([], "Ada")


def test_the_box_can_roll_speed_at_a_table_with_real_dice():
    fight = duel(rules="box_rolls_speed = true", more='dice = "table"')
    assert order_after(fight, [1, 6]) == ("Imp", "Ada")


def test_ch_h1_a_hero_at_nought_wakes_with_one_and_a_night_restores_the_rest():
    fight = duel("stamina = 3, defense = 5")
    assert fight["Ada"].max_health == 6
    blow(fight, "attack", "Imp", "Ada", [1, 6, *HIT, 6])
    assert fight.told(FightEnded) == [FightEnded("lost")]
    assert (fight["Ada"].health, fight["Ada"].in_play) == (1, True)
    fight.do("rest")
    assert fight["Ada"].health == 6


def test_ch_h17_heroes_may_flee_out_of_turn_and_come_back_to_a_fresh_round():
    fight = duel()
    first_blow(fight, [*HIT, 4])
    fight.do("escape")
    assert fight.told(FightEnded | events.TreasureFound) == [FightEnded("escaped")]
    fight.do("return_to_fight")
    first_blow(fight, MISS)
    assert (fight.outcome.events[0], fight["Imp"].wounds) == (events.RoundBegan(1), 4)


def test_ch_46_the_storytellers_treasure_is_shared_out_after_a_win():
    fight = trio(f'{PLAIN}, tribe = "Bat"', 'treasure = ["jetpack", "Smoke Berry"]')
    fight.do("leave", target="Imp")
    assert (fight["Ada"].items, fight["Ben"].items) == (("Smoke Berry",), ("Jetpack",))


@pytest.mark.parametrize(("rules", "items"), [("", ("Healing Potion",)), ("treasure = []", ())])
def test_monsters_with_no_treasure_leave_the_house_rules_own(rules, items):
    fight = duel(rules=rules)
    fight.do("leave", target="Imp")
    assert fight["Ada"].items == items


def test_an_impossible_roll_is_queried_before_its_attack_is_held():
    fight = trio()
    assert fight.do("attack", actor="Ada", target="Imp", roll=13).question.misfit == (13,)
    fight.do("attack", actor="Ada", target="Imp", roll=13, answers=[(3,)], dice=[3, 6, 1])
    fight.do("skip", actor="Ben")
    assert fight.told(Blow)[0].die == 3
