import pytest

from combat.core.engine import Done
from combat.core.events import Attacked, Checked, FightEnded
from combat.games.tales_and_tails import events, refusals
from tests.support.tales import begun, conditions, creature, hero, progress, refusal, skip_to, table, whose_go

NO_LOOT = 1


@pytest.mark.parametrize(("wounds", "die", "left"), [(0, 11, 1), (0, 10, 2), (25, 9, 1), (24, 9, 2)])
def test_tt_15_tt_h7_a_warm_roll_breaks_darkness_and_is_easier_at_half_hit_points(wounds, die, left):
    fight = begun([hero(warm=1)], [creature(dp=2)])
    fight.do("set_health", target="Blob", amount=50 - wounds)
    fight.do("break_darkness", target="Blob", dice=[die])
    assert fight["Blob"].sheet.darkness == left


def test_tt_37_tt_48_freeing_a_creature_earns_hope_for_all_who_had_a_hand_in_it():
    fight = begun([hero(name) for name in ("Ann", "Ben", "Cy", "Di")], [creature(dp=1)])
    fight.do("attack", target="Blob", dice=[15, 3])
    fight.do("attack", target="Blob", dice=[2])
    fight.do("help_friend", target="Di")
    fight.do("break_darkness", target="Blob", dice=[2, 12, NO_LOOT])
    assert fight.told(events.Freed) == [events.Freed("Blob", "Di")]
    assert fight.told(FightEnded) == [FightEnded("won")]
    assert [progress(fight, name).hope for name in ("Ann", "Ben", "Cy", "Di")] == [1, 0, 1, 1]


def test_tt_38_tt_e17_tt_h10_hope_stops_at_five_and_lasts_into_the_next_sitting():
    fight = begun([hero(hope=5)], [creature(dp=1)])
    fight.do("break_darkness", target="Blob", dice=[15, NO_LOOT])
    assert refusal(fight.do("give_hope", target="Ann")) == refusals.FullOfHope("Ann")
    fight.do("new_sitting")
    assert progress(fight).hope == 5


def test_tt_47_the_grown_up_gives_hope_to_one_hero_or_to_all():
    fight = table([hero(), hero("Ben")], [])
    fight.do("give_hope", target="Ann")
    fight.do("give_hope")
    assert (progress(fight).hope, progress(fight, "Ben").hope) == (2, 1)


def test_tt_h8_an_ordinary_creature_gives_up_and_has_no_darkness_to_break():
    fight = begun(monsters=[creature(hp=2)])
    assert isinstance(refusal(fight.do("break_darkness", target="Blob")), refusals.NoDarkness)
    fight.do("attack", target="Blob", dice=[15, 6, NO_LOOT])
    assert (fight.told(events.GaveUp), fight.state.phase) == ([events.GaveUp("Blob", "Ann")], "between")
    assert progress(fight).hope == 0


def test_tt_h8_a_worn_out_corrupted_creature_waits_to_be_freed_with_no_roll():
    fight = begun(monsters=[creature(hp=2, dp=3)], monster_turns="auto")
    fight.do("attack", target="Blob", dice=[15, 6])
    assert (len(fight.told(Attacked)), fight.state.phase, whose_go(fight)) == (1, "fighting", "Ann")
    assert refusal(fight.do("attack", target="Blob")) == refusals.NeedsAHug("Blob")
    assert fight.do("break_darkness", target="Blob", dice=[NO_LOOT]).box_faces == (NO_LOOT,)
    assert fight.state.phase == "between"


def test_hugging_a_friend_costs_nothing():
    fight = begun([hero(), hero("Ben")])
    before = fight.state
    assert fight.do("break_darkness", target="Ben").state == before


def brought_to_zero(dice, answers=(), **keys):
    fight = begun([hero(warm=1, mettle=0, **keys), hero("Ben")])
    fight.do("set_health", target="Ann", amount=3)
    skip_to(fight, "Blob")
    fight.do("attack", target="Ann", dice=[15, 5, *dice], answers=answers)
    return fight


def test_tt_26_tt_e12_at_zero_a_hero_gains_a_speck_bounces_back_and_holds_fast():
    fight = brought_to_zero([4, 13])
    (held,) = fight.told(Checked)
    assert (progress(fight).specks, fight["Ann"].health, held.total, held.passed) == (1, 4, 14, True)
    assert (conditions(fight), whose_go(fight)) == ((), "Ann")


def test_tt_h9_failing_to_hold_fast_costs_a_go():
    assert whose_go(brought_to_zero([4, 10])) == "Ben"


def test_tt_49_tt_51_tt_h9_three_specks_sit_out_until_hope_clears_one_on_anybodys_go():
    fight = brought_to_zero([4, 13], specks=2, hope=1)
    assert not fight["Ann"].in_play
    assert refusal(fight.do("defend", actor="Ann")) == refusals.SittingOut("Ann")
    fight.do("spend_hope", actor="Ann")
    assert (fight["Ann"].in_play, progress(fight).specks, progress(fight).hope) == (True, 2, 0)
    assert whose_go(fight) == "Ben"
    assert refusal(fight.do("spend_hope", actor="Ann")) == refusals.NoHope("Ann")


def test_tt_h9_when_every_hero_sits_out_the_party_retreats_and_must_rest():
    fight = begun([hero(specks=2)])
    fight.do("hurt", target="Ann", amount=99)
    assert fight.told(FightEnded) == [FightEnded("lost")]
    assert fight.game.prompt(fight.state) == events.RestNeeded()
    assert refusal(fight.do("return_to_fight")) == refusals.PartyNeedsRest()
    fight.do("snack_break")
    assert isinstance(fight.do("return_to_fight"), Done)


def test_tt_50_tt_e18_a_reroll_stands_even_when_it_is_worse():
    fight = brought_to_zero([4, 9, 4], answers=["yes"], hope=2)
    assert [roll.total for roll in fight.told(Checked)] == [10, 5]
    assert progress(fight).hope == 1


@pytest.mark.parametrize("stat", ["might", "swift", "brave", "clever", "keen", "warm"])
def test_tt_46_tt_50_each_stat_has_a_defensive_roll_that_hope_can_reroll(stat):
    fight = table([hero(hope=1, **{stat: 3})], [])
    assert fight.do("defensive_roll", stat=stat, dice=[8]).question.fallback == "no"
    fight.do("defensive_roll", stat=stat, dice=[8, 9], answers=["yes"])
    assert [roll.passed for roll in fight.told(Checked)] == [False, True]


def test_hope_does_not_reroll_an_attack():
    fight = begun([hero(hope=1)])
    fight.do("attack", target="Blob", dice=[2])
    assert refusal(fight.do("spend_hope", actor="Ann", use="reroll")) == refusals.NothingToReroll()


def test_the_grown_up_can_set_darkness_and_bring_a_hero_back():
    fight = brought_to_zero([4, 13], specks=2)
    fight.do("heal", target="Ann")
    assert (fight["Ann"].in_play, progress(fight).specks) == (True, 2)
    fight.do("set_darkness", target="Blob", amount=2)
    assert fight["Blob"].sheet.darkness == 2
    fight.do("set_darkness", target="Blob", amount=0)
    assert fight.state.phase == "between"


@pytest.mark.parametrize(("action", "meant"), [("attack", "Blob 2"), ("break_darkness", "Blob 1")])
def test_among_like_creatures_a_worn_out_one_gets_the_hug_and_not_the_attack(action, meant):
    fight = begun(monsters=[creature(dp=1, count=2)])
    fight.do("set_health", target="Blob 1", amount=0)
    assert fight.do(action, target="Blob").order.slots["target"] == meant


def test_a_creature_that_the_grown_up_frees_shows_as_freed():
    fight = begun(monsters=[creature(dp=2)])
    fight.do("set_darkness", target="Blob", amount=0)
    assert fight.game.conditions(fight.state, fight["Blob"]) == ("freed",)
