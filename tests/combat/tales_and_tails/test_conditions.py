import pytest

from combat.core.engine import Done
from combat.core.events import Attacked, Checked
from combat.games.tales_and_tails import events, refusals
from combat.shared.events import HeldBack
from combat.shared.refusals import HasCondition
from tests.support.tales import begun, conditions, creature, hero, refusal, skip_to, whose_go


def suffering(condition, *more_heroes, **keys):
    fight = begun([hero(**keys), *more_heroes], [creature(), creature("Drip")])
    fight.do("set_condition", target="Ann", condition=condition)
    return fight


@pytest.mark.parametrize("condition", ["stuck", "frozen"])
def test_tt_24_tt_h20_without_moving_only_a_foe_already_in_melee_can_be_hit(condition):
    fight = begun(monsters=[creature(), creature("Drip")])
    fight.do("attack", target="Blob")
    skip_to(fight, "Ann")
    fight.do("set_condition", target="Ann", condition=condition)
    assert isinstance(refusal(fight.do("move")), refusals.CannotMove)
    assert isinstance(refusal(fight.do("attack", target="Drip")), refusals.CannotMove)
    assert isinstance(fight.do("attack", target="Blob"), Done)
    assert isinstance(suffering(condition, style="ranged").do("attack", target="Drip"), Done)


def test_tt_24_sleepy_loses_one_go():
    fight = suffering("sleepy")
    assert (fight.told(events.Dozed), whose_go(fight), conditions(fight)) == (
        [events.Dozed("Ann")],
        "Blob",
        (),
    )


def test_tt_24_the_charmed_leave_their_charmer_alone():
    fight = suffering("charmed")
    assert refusal(fight.do("attack", target="Blob")) == refusals.CharmedByTarget("Ann", "Blob")
    assert isinstance(fight.do("attack", target="Drip"), Done)


def test_tt_16_a_charm_is_a_warm_roll_and_the_box_respects_it():
    fight = begun([hero(warm=2)], monster_turns="auto")
    fight.do("charm", target="Blob", dice=[10])
    assert (fight.told(HeldBack), fight.told(Attacked)) == ([HeldBack("Blob")], [])
    fight.do("charm", target="Blob", dice=[9])
    assert fight.told(Attacked)


@pytest.mark.parametrize(
    ("condition", "lasts"),
    [("frozen", False), ("blinded", False), ("charmed", False), ("stuck", True), ("inspired", True)],
)
def test_tt_25_tt_h15_conditions_end_by_time_by_a_ruling_or_with_the_fight(condition, lasts):
    fight = suffering(condition)
    assert isinstance(refusal(fight.do("set_condition", target="Ann", condition=condition)), HasCondition)
    fight.do("defend")
    assert bool(conditions(fight)) == lasts
    for action, slots in (("end_condition", {"target": "Ann", "condition": condition}), ("escape", {})):
        fight = suffering(condition)
        fight.do(action, **slots)
        assert conditions(fight) == ()


def test_tt_h15_stuck_ends_with_anybodys_action_and_might_against_ten():
    fight = suffering("stuck", hero("Ben", might=1))
    fight.do("break_free", dice=[9])
    assert conditions(fight) == ("stuck",)
    fight.do("break_free", target="Ann", dice=[9])
    assert (conditions(fight), whose_go(fight)) == ((), "Blob")


def test_an_item_can_cure_and_be_kept():
    fight = suffering("stuck", items=["Silver Whistle"])
    fight.do("use_item", item="Silver Whistle")
    assert (conditions(fight), fight["Ann"].items) == ((), ("Silver Whistle",))


def on(terrain):
    fight = begun()
    fight.do("set_terrain", terrain=terrain)
    return fight


@pytest.mark.parametrize(
    ("action", "slots", "die", "stuck"),
    [
        ("move", {}, 9, True),
        ("move", {}, 10, False),
        ("attack", {"target": "Blob"}, 5, True),
        ("attack", {"target": "Blob"}, 6, False),
    ],
)
def test_tt_40_crossing_honey_may_leave_somebody_stuck(action, slots, die, stuck):
    fight = on("honey")
    fight.do(action, dice=[die], **slots)
    assert ("stuck" in conditions(fight)) == stuck


@pytest.mark.parametrize(("dice", "lost"), [([18, 3, 4, 4], 7), ([18, 2], 0), ([3], 0)])
def test_tt_40_mirrors_turn_aside_a_failed_spell_and_one_in_three_of_the_rest(dice, lost):
    fight = on("mirrors")
    fight.do("spell", target="Blob", dice=dice)
    assert (fight["Blob"].wounds, bool(fight.told(events.TurnedAside))) == (lost, not lost)


def test_tt_40_wind_hinders_jumps():
    fight = on("wind")
    for jump, die in ((1, 3), (0, 18)):
        fight.do("check", stat="swift", jump=jump, dice=[18, 3])
        assert fight.told(Checked)[0].die == die


def test_an_encounter_brings_its_terrain_and_takes_it_away_again():
    fight = begun()
    fight.do("start_fight", encounter="Sticky Hollow", answers=["yes"])
    assert fight.state.record.terrain == "honey"
    fight.do("escape")
    assert fight.state.record.terrain == "plain"
