import icepool
import pytest

from combat.core.engine import Done
from combat.core.events import Attacked, Checked
from combat.games.tales_and_tails import events, refusals
from talebox.errors import UserError
from tests.support.tales import begun, conditions, creature, hero, progress, refusal, skip_to, table


def blow(fight, action="attack", **keys):
    fight.do(action, **{"target": "Blob", **keys})
    return fight.told(Attacked)[0]


@pytest.mark.parametrize(("die", "hit"), [(10, True), pytest.param(9, True, id="TT-H1"), (8, False)])
def test_tt_9_tt_44_tt_e5_an_attack_is_a_d20_and_the_bonus_against_dodge(die, hit):
    assert blow(begun([hero(attack=3)]), dice=[die]).hit == hit


def test_a_table_can_rule_that_equal_is_not_enough():
    assert not blow(begun([hero(attack=3)], house_rules={"equal_succeeds": False}), dice=[9]).hit


@pytest.mark.parametrize("natural", [True, False])
def test_tt_h3_a_twenty_always_hits_and_a_one_always_misses(natural):
    rules = {"natural_rolls": natural}
    lucky = blow(begun(monsters=[creature(dodge=40)], house_rules=rules), dice=[20, 4])
    assert (lucky.hit, lucky.damage) == (natural, 3 * natural)
    assert blow(begun([hero(attack=30)], house_rules=rules), dice=[1]).hit != natural


@pytest.mark.parametrize(("style", "bonus"), [("melee", 1), ("ranged", 2), ("magic", 3)])
def test_tt_16_tt_20_each_style_adds_its_own_stat_to_the_attack_and_the_damage(style, bonus):
    attack = blow(begun([hero(might=1, swift=2, clever=3, style=style)]), dice=[15, 4])
    assert (attack.bonus, attack.damage_roll) == (bonus, 4 + bonus)


@pytest.mark.parametrize(
    ("might", "die", "mettle", "lost"),
    [
        pytest.param(2, 5, 3, 4, id="TT-E1"),
        pytest.param(0, 2, 3, 1, id="TT-E2"),
        pytest.param(0, 3, 3, 1, id="TT-E3-three"),
        pytest.param(0, 4, 3, 1, id="TT-E3-four"),
        pytest.param(0, 5, 3, 2, id="TT-E3-five"),
        pytest.param(-1, 1, 0, 1, id="TT-E8"),
    ],
)
def test_tt_21_mettle_comes_off_but_a_hit_costs_at_least_one(might, die, mettle, lost):
    fight = begun([hero(might=might)], [creature(mettle=mettle)])
    blow(fight, dice=[19, die])
    assert fight["Blob"].wounds == lost


@pytest.mark.parametrize(("first", "lost"), [(True, 11), (False, 8)])
def test_tt_23_tt_e7_tt_h4_a_weakness_doubles_the_roll_before_mettle(first, lost):
    rules = {"weakness_before_mettle": first}
    fight = begun([hero(might=2)], [creature(mettle=3, weakness="Sharp")], house_rules=rules)
    assert blow(fight, dice=[15, 5]).damage == lost


@pytest.mark.parametrize(
    "kind", ["blunt", "sharp", "fire", "ice", "lightning", "water", "earth", "air", "holy", "shadow"]
)
def test_tt_22_each_damage_type_is_a_weakness_of_its_own(kind):
    other = "ice" if kind == "fire" else "fire"
    monsters = [creature(weakness=kind), creature("Drip", weakness=other)]
    for target, lost in (("Blob", 7), ("Drip", 3)):
        assert blow(begun([hero(damage_type=kind)], monsters), target=target, dice=[15, 4]).damage == lost


@pytest.mark.parametrize(("die", "hit"), [(10, False), (12, True)])
def test_tt_13_tt_e6_defending_adds_two_until_the_defenders_next_go(die, hit):
    fight = begun([hero(attack=3)])
    skip_to(fight, "Blob")
    fight.do("defend")
    attack = blow(fight, dice=[die])
    assert (attack.needed, attack.hit, fight["Blob"].sheet.dodge) == (14, hit, 12)


@pytest.mark.parametrize(
    ("helped", "blinded", "total", "dice"),
    [(True, False, 18, 3), (False, True, 7, 2), (True, True, 7, 1)],
)
def test_tt_14_tt_e9_tt_h2_advantage_and_disadvantage_roll_two_dice_and_cancel(helped, blinded, total, dice):
    fight = begun([hero("Ben"), hero(attack=3)])
    fight.do("help_friend" if helped else "skip", **({"target": "Ann"} if helped else {}))
    if blinded:
        fight.do("set_condition", target="Ann", condition="blinded")
    assert blow(fight, dice=[4, 15]).total == total
    assert len(fight.outcome.box_faces) == dice


def test_tt_h6_help_lapses_when_the_givers_next_go_starts():
    fight = begun([hero("Ben"), hero()])
    fight.do("help_friend", target="Ann")
    fight.do("defend")
    assert fight["Ann"].sheet.helped_by == "Ben"
    fight.do("skip")
    assert fight["Ann"].sheet.helped_by is None


def test_tt_41_tt_e10_tt_h16_a_team_combo_and_inspired_add_up_and_are_used_up():
    fight = begun([hero(attack=3), hero("Ben")])
    fight.do("set_condition", target="Ann", condition="inspired")
    fight.do("team_combo", partner="Ben", answers=["Ben throws me", "yes"])
    attack = blow(fight, dice=[6, 4])
    assert (attack.total, attack.hit, attack.damage_roll, conditions(fight)) == (13, True, 4, ())
    assert blow(fight, dice=[6]).bonus == 2
    skip_to(fight, "Ann")
    assert blow(fight, dice=[6]).bonus == 3


def test_tt_41_a_combo_needs_a_plan_and_the_grown_ups_approval():
    fight = begun([hero(), hero("Ben")])
    assert refusal(fight.do("team_combo", partner="Ben", plain=1)) == refusals.NotACombo()
    assert fight.do("team_combo", partner="Ben", answers=["we both hit"]).question.for_grown_up
    fight.do("team_combo", partner="Ben", answers=["we both hit", "no"])
    assert blow(fight).bonus == 0


@pytest.mark.parametrize("helped", [False, True])
@pytest.mark.parametrize("dodge", [2, 12, 30])
def test_hit_rates_agree_with_the_exact_odds(dodge, helped):
    fight = begun([hero("Ben"), hero(attack=3)], [creature(dodge=dodge)])
    fight.do("help_friend" if helped else "skip", **({"target": "Ann"} if helped else {}))
    start, hits = fight.state, 0
    rolls = [(first, second) for first in range(1, 21) for second in (range(1, 21) if helped else [1])]
    for dice in rolls:
        fight.state = start
        hits += blow(fight, dice=dice).hit
    die = icepool.d20.highest(2) if helped else icepool.d20
    exact = die.map(lambda face: face == 20 or (face != 1 and face + 3 >= dodge)).probability(True)
    assert hits / len(rolls) == pytest.approx(float(exact))


def test_tt_10_cantrips_never_run_out_and_simply_work_with_no_target():
    fight = begun([hero(clever=2)])
    for _ in range(4):
        assert blow(fight, "cantrip", dice=[10, 4]).damage == 5
        skip_to(fight, "Ann")
    assert fight.do("work_magic").box_faces == ()
    assert fight.told(events.MagicWorked)


@pytest.mark.parametrize(("die", "works"), [(14, True), (12, False)])
def test_tt_11_tt_e11_a_spell_is_clever_against_a_dc(die, works):
    fight = begun([hero(clever=2)])
    fight.do("work_magic", casting="spell", difficulty="hard", dice=[die])
    assert bool(fight.told(events.MagicWorked)) == works


def test_tt_h11_a_failed_spell_does_half_and_there_are_two_for_each_story_rest():
    fight = begun([hero(clever=2)])
    assert blow(fight, "spell", condition="blinded", dice=[9, 4, 5]).damage == 4
    assert conditions(fight, "Blob") == ()
    skip_to(fight, "Ann")
    assert blow(fight, "spell", condition="blinded", dice=[10, 4, 5]).damage == 10
    assert conditions(fight, "Blob") == ("blinded",)
    skip_to(fight, "Ann")
    assert refusal(fight.do("spell", target="Blob")) == refusals.NoSpellsLeft("Ann")


def test_tt_12_tt_h21_a_potion_heals_a_d6_with_no_roll_and_magic_needs_one():
    fight = begun([hero(items=["Healing Potion", "Dream Dust"])])
    fight.do("hurt", target="Ann", amount=6)
    assert fight.do("use_item", item="Healing Potion", dice=[4]).box_faces == (4,)
    assert (fight["Ann"].wounds, fight["Ann"].items) == (2, ("Dream Dust",))
    skip_to(fight, "Ann")
    fight.do("use_item", item="Dream Dust", dice=[11])
    assert fight["Ann"].items == ("Dream Dust",)
    skip_to(fight, "Ann")
    fight.do("use_item", item="Dream Dust", dice=[12])
    assert (fight.told(events.Dozed), fight["Ann"].items) == ([events.Dozed("Blob")], ())


@pytest.mark.parametrize(("difficulty", "dc"), [("easy", 10), ("normal", 12), ("hard", 15), ("heroic", 18)])
def test_tt_39_tt_45_a_check_adds_a_stat_even_a_negative_one(difficulty, dc):
    fight = table([hero(keen=-1)], [])
    for die, passed in ((dc + 1, True), (dc, False)):
        fight.do("check", stat="keen", difficulty=difficulty, dice=[die])
        assert fight.told(Checked)[0].passed == passed


@pytest.mark.parametrize(
    ("effect", "wounds", "darkness", "dozed"),
    [("wound", 5, 2, 0), ("calm", 0, 1, 0), ("stun", 0, 2, 1), ("story", 0, 2, 0)],
)
def test_the_grown_up_picks_what_a_stunt_does(effect, wounds, darkness, dozed):
    fight = begun([hero(might=2)], [creature(dp=2)])
    fight.do("try_something", answers=["cheese", effect], dice=[10, 4])
    assert (fight["Blob"].wounds, fight["Blob"].sheet.darkness) == (wounds, darkness)
    assert len(fight.told(events.Dozed)) == dozed


def test_tt_42_tt_e19_tt_h17_a_hero_move_skips_the_d20_once_a_sitting():
    fight = begun(monsters=[creature(dodge=99)])
    fight.do("hero_move", answers=["I swing from a vine", "no"])
    assert not progress(fight).hero_move_used
    assert fight.do("hero_move", answers=["I ride a whale", "yes", "wound"], dice=[5]).box_faces == (5,)
    assert fight["Blob"].wounds == 4
    skip_to(fight, "Ann")
    assert refusal(fight.do("hero_move")) == refusals.HeroMoveSpent("Ann")
    fight.do("new_sitting")
    fight.do("new_sitting")
    assert isinstance(fight.do("hero_move", answers=["again", "yes", "story"]), Done)
    skip_to(fight, "Ann")
    assert refusal(fight.do("hero_move")) == refusals.HeroMoveSpent("Ann")


@pytest.mark.parametrize(
    ("option", "action", "slots"),
    [
        ("hero_moves", "hero_move", {}),
        ("team_combos", "team_combo", {"partner": "Ben"}),
        ("terrain", "set_terrain", {"terrain": "wind"}),
    ],
)
def test_optional_rules_can_be_turned_off(option, action, slots):
    fight = begun([hero(), hero("Ben")], house_rules={option: False})
    assert refusal(fight.do(action, **slots)) == refusals.OptionIsOff(option)


def test_tt_h5_tt_h23_an_unknown_hero_gets_ordinary_numbers():
    ann = table([{"name": "Ann", "keen": 3}])["Ann"]
    assert list(vars(ann.sheet.stats).values()) == [2, 2, 1, 1, 3, 0]
    build = ann.sheet.build
    assert (ann.health, ann.sheet.dodge, build.mettle, build.style, build.damage) == (
        13,
        12,
        1,
        "melee",
        "1d6",
    )


@pytest.mark.parametrize(
    ("keys", "numbers"),
    [
        ({}, (12, 12, 1, 3, "1d6", 0)),
        ({"tier": "easy", "corrupted": True}, (6, 10, 0, 2, "1d4", 1)),
        ({"corrupted": True}, (12, 12, 1, 3, "1d6", 2)),
        ({"tier": "Boss", "corrupted": True}, (24, 14, 2, 4, "2d6", 4)),
        ({"like": "Scarecrow", "health": "7"}, (7, 12, 1, 3, "1d6", 2)),
        ({"like": "Scarecrow", "corrupted": False}, (12, 12, 1, 3, "1d6", 0)),
    ],
)
def test_tt_h22_creatures_start_from_the_stand_ins(keys, numbers):
    blob = table(monsters=[{"name": "Blob", **keys}])["Blob"]
    build = blob.sheet.build
    assert (
        blob.health,
        blob.sheet.dodge,
        build.mettle,
        build.attack,
        build.damage,
        blob.sheet.darkness,
    ) == numbers


def test_a_hero_who_could_never_play_is_reported():
    with pytest.raises(UserError, match="Ann would sit out"):
        table([hero(specks=3)])


def test_an_exported_hero_comes_back_the_same():
    fight = table([{"name": "Ann", "like": "Wizard", "hope": 2, "dodge": 15}], [])
    fight.do("give_spark", amount=260, answers=["keen"])
    again = table([{"name": "Ann", **fight.game.exported_stats(fight["Ann"])}], [])["Ann"]
    assert (again.sheet, again.max_health) == (fight["Ann"].sheet, fight["Ann"].max_health)
