import pytest

from combat.games.chima import events, refusals
from combat.games.chima.events import Blow, FlightChecked, OrderSettled, SpeedRolled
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
    table,
    total,
    trio,
    whose_go,
)

SEVEN = f"{PLAIN}, damage = 7"
EAGLE = f'{SEVEN}, tribe = "Eagle"'
RHINO = f'{SEVEN}, tribe = "Rhino"'
CHARGER = f"{DUMMY}, charger = true, damage = 3"
MONSTER_HITS = [4, 4]


@pytest.mark.parametrize("rush", ["charge", "swoop"])
def test_ch_20_ch_34_ch_e12_a_charger_goes_first_with_no_speed_roll(rush):
    fight = duel(EAGLE, f"{DUMMY}, speed = 6")
    assert blow(fight, rush, "Ada", "Imp", [6, *HIT]).hit
    assert fight.told(SpeedRolled) == [SpeedRolled("Imp", 6, 6)]


@pytest.mark.parametrize(
    ("speeds", "order"), [([2, 6, 1], ("Ada", "Imp", "Ben")), ([1, 6, 2], ("Imp", "Ada", "Ben"))]
)
def test_ch_21_ch_h6_chargers_roll_speed_among_themselves_ahead_of_the_rest(speeds, order):
    fight = trio(PLAIN, CHARGER, turns="auto")
    fight.do("charge", actor="Ada", target="Imp", dice=speeds)
    assert fight.told(OrderSettled)[0].names == order
    assert tuple(one.actor for one in fight.told(Blow)) == order[:2]


@pytest.mark.parametrize("rush", ["charge", "swoop"])
def test_ch_22_ch_35_the_hit_roll_is_unchanged(rush):
    result = blow(duel(EAGLE), rush, "Ada", "Imp", [1, 2, 2])
    assert (result.total, result.hit) == (10, False)


@pytest.mark.parametrize(
    ("own", "foes", "damage"),
    [
        pytest.param("attack", "attack", 7, id="CH-E13"),
        pytest.param("charge", "attack", 14, id="CH-23"),
        pytest.param("attack", "charge", 14, id="CH-24"),
        pytest.param("charge", "charge", 28, id="CH-25"),
        pytest.param("swoop", "attack", 14, id="CH-36"),
        pytest.param("attack", "swoop", 14, id="CH-36-taken"),
        pytest.param("swoop", "charge", 28, id="CH-E14"),
        pytest.param("swoop", "swoop", 28, id="CH-37"),
        pytest.param("reckless_charge", "attack", 21, id="CH-26"),
        pytest.param("reckless_charge", "charge", 42, id="CH-H9"),
    ],
)
def test_the_doublings_multiply(own, foes, damage):
    fight = duel(f"{EAGLE}, reckless = true", f"{DUMMY}, flying = 4")
    fight.do("roll_speed", dice=[1, 6])
    blow(fight, foes, "Imp", "Ada", MISS)
    assert blow(fight, own, "Ada", "Imp", HIT).damage == damage


def test_ch_e16_the_critical_die_is_added_before_doubling():
    assert blow(duel(), "charge", "Ada", "Imp", [1, 5, 5, 4, 3]).damage == 14


def test_ch_h8_a_charger_is_open_to_everybody_until_the_round_ends_even_after_a_miss():
    fight = table({"Ada": PLAIN}, {"Imp": DUMMY, "Ogre": "damage = 3"})
    blow(fight, "charge", "Ada", "Imp", [1, 6, *MISS])
    assert conditions(fight, "Ada") == ("charging",)
    assert blow(fight, "attack", "Ogre", "Ada", MONSTER_HITS).damage == 6
    fight.do("skip", actor="Imp", dice=[1, 1, 6])
    assert blow(fight, "attack", "Ogre", "Ada", MONSTER_HITS).damage == 3


def test_ch_h11_only_the_first_attack_of_a_charge_is_doubled():
    fight = duel(f"{SEVEN}, attacks = 2")
    blow(fight, "charge", "Ada", "Imp", [1, *HIT, *HIT])
    assert [one.damage for one in fight.told(Blow)] == [14, 7]


def test_ch_h7_in_quick_rounds_a_charge_jumps_the_queue_and_is_always_melee():
    fight = trio(f'{PLAIN}, weapon_type = "ranged"')
    fight.do("roll_speed", dice=[1, 6, 3])
    assert blow(fight, "charge", "Ada", "Imp", HIT).mode == "melee"
    assert whose_go(fight) == "Ben"


def test_ch_h7_in_full_rounds_a_charge_is_announced_as_the_round_opens():
    fight = trio(rules='rounds = "full"', turns="auto")
    fight.do("charge", actor="Ada", target="Imp")
    assert (fight.told(events.Declared | Blow), fight.outcome.box_faces) == (
        [events.Declared("Ada", "charge", "Imp")],
        (),
    )
    fight.do("roll_speed", dice=[6, 1])
    assert refusal(fight, "charge", actor="Ben", target="Imp") == refusals.TooLateToCharge("Ben")
    fight.do("attack", actor="Ben", target="Imp")
    assert [(one.actor, one.rush) for one in fight.told(Blow)] == [
        ("Ada", "charge"),
        ("Ben", "none"),
        ("Imp", "none"),
    ]


@pytest.mark.parametrize(
    ("monster", "wounds", "rush"),
    [
        (DUMMY, 1, "none"),
        (CHARGER, 1, "charge"),
        (f"{CHARGER}, flying = 4", 1, "swoop"),
        (CHARGER, 50, "none"),
    ],
)
def test_ch_h7_the_box_charges_only_with_a_charger_that_is_still_strong(monster, wounds, rush):
    fight = duel(monster=f"{monster}, speed = 9", turns="auto")
    fight.do("hurt", target="Imp", amount=wounds)
    fight.do("roll_speed")
    assert fight.told(Blow)[0].rush == rush


def test_ch_26_ch_h9_reckless_charge_is_a_rhinos_once_a_battle_and_costs_nothing():
    assert refusal(duel(), "reckless_charge", actor="Ada", target="Imp") == refusals.NotReckless("Ada")
    fight = duel(RHINO, f"{DUMMY}, damage = 3")
    blow(fight, "reckless_charge", "Ada", "Imp", [1, *MISS])
    assert blow(fight, "attack", "Imp", "Ada", MONSTER_HITS).damage == 3
    spent = refusals.AbilitySpent("Ada", "reckless_charge", 1)
    assert refusal(fight, "reckless_charge", actor="Ada", target="Imp") == spent
    fight.do("escape")
    fight.do("return_to_fight")
    assert blow(fight, "reckless_charge", "Ada", "Imp", [1, *HIT]).damage == 21


@pytest.mark.parametrize(
    ("tribe", "level"), [("Eagles", 4), ("raven", 3), ("Phoenix", 3), ("Vulture", 3), ("BAT", 3)]
)
def test_ch_27_ch_h15_five_tribes_are_born_flying(tribe, level):
    fight = duel(f'tribe = "{tribe}"')
    fight.do("take_off", actor="Ada")
    assert (fight["Ada"].sheet.skills.flying, conditions(fight, "Ada")) == (level, ("flying",))


@pytest.mark.parametrize("item", ["Jetpack", "Mechanical Wings", "Balloon", "Fire Harness"])
def test_ch_28_other_tribes_fly_with_gear_and_training(item):
    fight = duel('tribe = "Lion"')
    assert refusal(fight, "take_off", actor="Ada") == refusals.NoWings("Ada")
    fight.do("find_item", target="Ada", item=item)
    for _ in range(3):
        assert isinstance(refusal(fight, "take_off", actor="Ada"), refusals.FlyingTooLow)
        fight.do("train", target="Ada", skill="flying")
    fight.do("use_item", actor="Ada", item=item)
    assert (conditions(fight, "Ada"), fight["Ada"].items) == (("flying",), (item,))


@pytest.mark.parametrize(
    ("level", "fights", "swoops"), [(2, False, False), (3, True, False), (4, True, True)]
)
def test_ch_30_ch_33_ch_e17_fighting_takes_flying_three_and_swooping_four(level, fights, swoops):
    flyer, swooper = (duel(f'tribe = "Wolf", flying = {level}') for _ in range(2))
    flyer.do("take_off", actor="Ada")
    swooper.do("swoop", actor="Ada", target="Imp")
    assert (flyer["Ada"].sheet.airborne, swooper["Ada"].sheet.airborne) == (fights, swoops)


def test_ch_29_flying_changes_neither_speed_nor_damage():
    fight = duel(EAGLE)
    fight.do("take_off", actor="Ada")
    assert first_blow(fight, HIT).damage == 7
    assert fight.told(SpeedRolled)[0].total == HERO_FIRST[0]


@pytest.mark.parametrize(
    ("level", "damage", "dice", "stays_up"),
    [
        pytest.param(3, 9, [3, 4], True, id="CH-E18-up"),
        pytest.param(3, 9, [2, 4], False, id="CH-E18-down"),
        pytest.param(4, 28, [6, 6], True, id="CH-E19"),
    ],
)
def test_ch_31_a_hit_on_a_flyer_sets_the_difficulty_of_staying_up(level, damage, dice, stays_up):
    fight = duel(f"{PLAIN}, flying = {level}", f"damage = {damage}")
    fight.do("take_off", actor="Ada")
    blow(fight, "attack", "Imp", "Ada", [1, 6, *MONSTER_HITS, *dice])
    assert (fight["Ada"].sheet.airborne, fight["Ada"].wounds) == (stays_up, damage)


def test_ch_h10_the_doubled_damage_counts_and_taking_off_again_is_free_on_the_next_go():
    fight = duel(EAGLE, f"{DUMMY}, damage = 5")
    blow(fight, "swoop", "Ada", "Imp", [1, *MISS])
    assert conditions(fight, "Ada") == ("swooping", "flying")
    blow(fight, "attack", "Imp", "Ada", [*MONSTER_HITS, 3, 3, 1, 6])
    assert [(check.difficulty, check.passed) for check in fight.told(FlightChecked)] == [(10, False)]
    assert refusal(fight, "take_off", actor="Ada") == refusals.StillDowned("Ada")
    fight.do("skip", actor="Imp")
    fight.do("take_off", actor="Ada")
    assert (conditions(fight, "Ada"), whose_go(fight)) == (("flying",), "Ada")


def test_ch_32_flying_adds_to_defense_only_with_room_to_fly():
    fight = duel('tribe = "Eagle"')

    def defenses():
        return [total(fight, "Ada", "defense", mode=mode) for mode in ("melee", "ranged", "magical")]

    melee, ranged, magical = defenses()
    fight.do("take_off", actor="Ada")
    assert defenses() == [melee + 4, ranged + 4, magical]
    fight.do("switch_rule", rule="room_to_fly", mode="off")
    assert defenses() == [melee, ranged, magical]
    assert refusal(fight, "swoop", actor="Ada", target="Imp") == refusals.NoRoomToFly()


def test_ch_h15_a_table_can_put_flyers_out_of_melees_reach():
    fight = duel(EAGLE, rules="melee_reaches_flyers = false")
    fight.do("take_off", actor="Ada")
    assert refusal(fight, "attack", actor="Imp", target="Ada") == refusals.FlyerOutOfReach("Imp", "Ada")
    fight.do("set_monster_turns", mode="auto")
    fight.do("roll_speed", dice=[1, 6])
    assert fight.told(Blow)[0].mode == "ranged"


@pytest.mark.parametrize("rules", ["", 'rounds = "full"'])
@pytest.mark.parametrize(("speeds", "order"), [([6, 1], ["Ada", "Imp"]), ([1, 6], ["Imp", "Ada"])])
def test_ch_21_ch_25_a_charge_that_is_answered_is_four_times_both_ways(rules, speeds, order):
    fight = duel(monster=PLAIN, rules=rules)
    fight.do("charge", actor="Ada", target="Imp", answers=["yes"], dice=[*speeds, *HIT, 1, *HIT, 1])
    assert [(one.actor, one.multiplier) for one in fight.told(Blow)] == [(name, 4) for name in order]


def test_ch_25_a_charge_can_be_answered_in_the_middle_of_a_round():
    fight = duel(monster=PLAIN)
    fight.do("roll_speed", dice=[6, 1])
    fight.do("charge", actor="Imp", target="Ada", answers=["charge"], dice=[*HIT, 1, *HIT, 1])
    assert [(one.actor, one.multiplier) for one in fight.told(Blow)] == [("Ada", 4), ("Imp", 4)]
