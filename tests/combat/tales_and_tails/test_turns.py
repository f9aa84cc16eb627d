import pytest

from combat.core.engine import Done, Paused
from combat.core.events import Attacked, FightEnded
from combat.core.refusals import NotYourGo
from combat.games.tales_and_tails import events, questions, refusals
from tests.support.tales import begun, conditions, creature, hero, refusal, skip_to, table, whose_go

PAIR = [hero(), hero("Ben")]


def test_tt_1_every_hero_has_a_go_in_every_round():
    fight = begun(PAIR)
    goes = []
    for _ in range(6):
        goes.append((fight.state.record.round, whose_go(fight)))
        fight.do("skip")
    assert goes == [(number, name) for number in (1, 2) for name in ("Ann", "Ben", "Blob")]


@pytest.mark.parametrize(("cutest", "order"), [("A", ("B", "A", "C")), ("C", ("B", "C", "A"))])
def test_tt_2_tt_3_tt_e4_initiative_adds_swift_and_a_tie_goes_to_the_cutest(cutest, order):
    fight = table([hero("A", swift=2), hero("B"), hero("C", swift=1)])
    asked = fight.do("roll_initiative", dice=[11, 15, 12, 1])
    assert asked.question == questions.WhoIsCutest(choices=("A", "C"), fallback="A")
    fight.do("roll_initiative", dice=[11, 15, 12, 1], answers=[cutest])
    assert fight.told(events.InitiativeRolled) == [events.InitiativeRolled((*order, "Blob"), (15, 13, 13, 1))]


def test_tt_h19_an_unanswered_tie_puts_heroes_first():
    assert table().do("roll_initiative", dice=[9, 9]).question.fallback == "Ann"
    fight = table(house_rules={"ties": "heroes first"})
    fight.do("roll_initiative", dice=[9, 9])
    assert fight.state.record.order == ("Ann", "Blob")


def test_a_tie_among_the_boxs_own_creatures_is_not_asked_about():
    fight = table(monsters=[creature(count=2)], monster_turns="auto")
    assert isinstance(fight.do("roll_initiative", dice=[20, 5, 5]), Done)


def test_tt_4_alternating_sides_roll_no_initiative_and_heroes_go_in_any_order():
    fight = table(PAIR, house_rules={"turn_order": "alternating"})
    assert fight.do("skip", actor="Ben").box_faces == ()
    assert isinstance(refusal(fight.do("skip", actor="Ben")), NotYourGo)
    assert isinstance(refusal(fight.do("defend", actor="Blob")), NotYourGo)
    fight.do("defend", actor="Ann")
    assert whose_go(fight) == "Blob"
    fight.do("defend", actor="Blob")
    assert isinstance(fight.do("defend", actor="Ben"), Done)


def test_the_turn_order_can_be_changed_in_mid_fight():
    fight = table(PAIR)
    fight.do("roll_initiative", dice=[5, 20, 10])
    fight.do("set_turn_order", mode="alternating")
    assert fight.state.record.order == ("Ann", "Ben", "Blob")
    fight.do("set_turn_order", mode="initiative", dice=[1, 2, 3])
    assert fight.state.record.order == ("Blob", "Ben", "Ann")


def test_the_first_command_takes_initiative_then_attack_then_damage_dice():
    fight = table()
    assert fight.do("attack", actor="Ann", target="Blob", dice=[15, 3, 12, 5]).box_faces == (15, 3, 12, 5)
    assert fight["Blob"].health == 46


def test_the_first_command_is_kept_until_its_fighters_go():
    fight = table(PAIR)
    fight.do("attack", actor="Ann", target="Blob", dice=[10, 15, 3])
    assert (fight.told(events.PlanKept), whose_go(fight)) == ([events.PlanKept("Ann")], "Ben")
    assert isinstance(refusal(fight.do("attack", actor="Ann", target="Blob")), refusals.PlanIsWaiting)
    fight.do("defend", actor="Ben", dice=[12, 5])
    assert (fight["Blob"].health, whose_go(fight)) == (46, "Blob")


def test_a_kept_command_that_no_longer_makes_sense_gives_the_go_back():
    fight = table(PAIR, [creature(hp=1), creature("Drip")])
    fight.do("attack", actor="Ann", target="Blob", dice=[10, 15, 3, 2])
    fight.do("attack", actor="Ben", target="Blob", dice=[15, 3])
    assert (fight.told(events.PlanDropped), whose_go(fight)) == ([events.PlanDropped("Ann")], "Ann")


def test_the_grown_up_can_allow_a_go_out_of_turn_which_is_then_used_up():
    fight = begun(PAIR)
    assert refusal(fight.do("defend", actor="Ben")) == NotYourGo("Ben", "Ann")
    fight.do("defend", actor="Ben", allowed=True)
    fight.do("defend", actor="Ann")
    assert whose_go(fight) == "Blob"


def test_somebody_can_be_skipped_ahead_of_their_go():
    fight = begun(PAIR)
    fight.do("skip", actor="Ben")
    assert whose_go(fight) == "Ann"
    fight.do("defend")
    assert whose_go(fight) == "Blob"


def test_a_newcomer_goes_last():
    fight = begun()
    fight.do("appear", creature="Magpie")
    assert fight.state.record.order == ("Ann", "Blob", "Magpie")


def test_tt_5_tt_8_tt_h24_a_go_has_one_move_and_one_quick_action_and_ends_with_its_action():
    fight = begun([hero(items=["Muffin"]), hero("Ben")])
    fight.do("move")
    fight.do("quick_action", deed="door")
    assert whose_go(fight) == "Ann"
    assert refusal(fight.do("move")) == refusals.TooFar("Ann", 0)
    assert isinstance(refusal(fight.do("give_item", item="Muffin", target="Ben")), refusals.QuickActionSpent)
    fight.do("defend")
    assert whose_go(fight) == "Ben"
    skip_to(fight, "Ann")
    fight.do("give_item", item="Muffin", target="Ben")
    assert (fight["Ben"].items, whose_go(fight)) == (("Muffin",), "Ann")


def test_tt_7_a_move_can_be_split_up_to_the_speed():
    fight = begun()
    fight.do("move", feet=15)
    assert refusal(fight.do("move", feet=20)) == refusals.TooFar("Ann", 15)
    fight.do("move", feet=15)
    assert fight.told(events.Moved) == [events.Moved("Ann", 0)]


@pytest.mark.parametrize(
    ("action", "slots"),
    [
        ("attack", {"target": "Blob"}),
        ("cantrip", {"target": "Blob"}),
        ("spell", {"target": "Blob"}),
        ("break_darkness", {"target": "Blob"}),
        ("use_item", {"item": "Magic Berry"}),
        ("help_friend", {"target": "Ben"}),
        ("defend", {}),
    ],
)
def test_tt_6_each_action_uses_the_go(action, slots):
    fight = begun([hero(items=["Magic Berry"]), hero("Ben")], [creature(dp=3)])
    fight.do(action, **slots)
    assert whose_go(fight) == "Ben"


def test_tt_17_tt_19_the_boxs_creatures_go_for_a_different_hero_each_round():
    fight = begun(PAIR, monster_turns="auto")
    targets = []
    for _ in range(2):
        fight.do("skip")
        fight.do("skip")
        targets += [(attack.actor, attack.target) for attack in fight.told(Attacked)]
    assert sorted(targets) == [("Blob", "Ann"), ("Blob", "Ben")]


def test_tt_18_an_ordinary_special_works_once_a_fight():
    fight = begun(monsters=[creature(special={"name": "Goo", "condition": "stuck"})])
    skip_to(fight, "Blob")
    fight.do("special", dice=[11])
    assert conditions(fight) == ("stuck",)
    for _ in range(5):
        skip_to(fight, "Blob")
        assert refusal(fight.do("special")) == refusals.SpecialNotReady("Blob", None)
        fight.do("skip")


def test_tt_h18_a_boss_has_its_special_every_third_round_in_place_of_its_attack():
    fight = begun([hero(hp=99)], [creature(boss=True, special="Roar")], monster_turns="auto")
    rounds = []
    for _ in range(7):
        fight.do("skip")
        rounds.append((len(fight.told(events.SpecialUsed)), len(fight.told(Attacked))))
    assert rounds == [(1, 0), (0, 1), (0, 1)] * 2 + [(1, 0)]


def test_a_special_on_everyone_rolls_its_damage_once_for_those_who_fail():
    special = {"name": "Stomp", "defence": "Brace", "damage": "1d6", "everyone": True}
    fight = begun([hero(might=2), hero("Ben")], [creature(special=special)])
    skip_to(fight, "Blob")
    fight.do("special", dice=[10, 10, 5])
    assert (fight["Ann"].wounds, fight["Ben"].wounds) == (0, 4)


def test_real_dice_are_asked_for_each_roll_of_a_hero_but_not_of_the_boxs_creatures():
    fight = table(dice="table", monster_turns="auto")
    answers, purposes = [], []
    while isinstance(asked := fight.do("attack", target="Blob", answers=answers, dice=[1]), Paused):
        purposes.append((asked.question.by, asked.question.purpose))
        answers.append((6,) if asked.question.sides == 6 else (15,))
    assert purposes == [("Ann", "initiative"), ("Ann", "attack"), ("Ann", "damage")]


def test_a_party_of_box_played_companions_is_handed_back_to_the_table():
    fight = begun([hero(companion=True)], companions="auto", monster_turns="auto")
    assert (fight.state.record.round, whose_go(fight)) == (1, "Ann")


def test_a_hero_cannot_be_kept_asleep_for_ever():
    lullaby = {"name": "Lullaby", "condition": "sleepy", "every": 2}
    monsters = [creature(special=lullaby), creature("Drip", special=lullaby)]
    fight = begun([hero(hp=999)], monsters, monster_turns="auto")
    fight.do("set_condition", target="Drip", condition="sleepy")
    fight.do("skip", dice=[2] * 99)
    assert (whose_go(fight), fight.state.record.round) == ("Ann", 4)


def test_tt_h8_heroes_may_always_retreat_and_come_back():
    fight = begun()
    fight.do("attack", target="Blob", dice=[15, 4])
    fight.do("escape")
    assert fight.told(FightEnded) == [FightEnded("escaped")]
    fight.do("return_to_fight")
    assert (fight["Blob"].health, fight.state.record.order) == (47, ())


def test_tt_7_tt_h24_the_rest_of_a_move_may_follow_the_attack_until_the_next_hero_acts():
    fight = begun([hero(), hero("Ben")])
    fight.do("move", actor="Ann", feet=15)
    fight.do("attack", actor="Ann", target="Blob", dice=[2])
    fight.do("move", actor="Ann", feet=10)
    assert (fight.told(events.Moved), whose_go(fight)) == ([events.Moved("Ann", 5, has_acted=True)], "Ben")
    assert refusal(fight.do("move", actor="Ann", feet=10)) == refusals.TooFar("Ann", 5, has_acted=True)
    fight.do("quick_action", actor="Ann")
    assert fight.told(events.QuickActionTaken)
    fight.do("defend", actor="Ben")
    assert refusal(fight.do("move", actor="Ann", feet=5)) == NotYourGo("Ann", "Blob")
