import pytest

from combat.core.engine import Done
from combat.core.events import Attacked, CameBack, FightEnded, LeftPlay
from combat.core.questions import RollWanted, WhoIsMeant
from combat.games.mighty_quest import events, refusals
from tests.combat.mighty_quest.tables import DUMMY, Quest, one
from tests.support.rules import Fight


def test_mq_1_mq_2_the_starter_table_is_two_sides_with_monsters_in_rows():
    state = Fight("mighty-quest").state
    assert [hero.name for hero in state.side("heroes")] == ["Knight", "Ranger", "Buzz"]
    rows = {monster.group: monster.row for monster in state.side("monsters")}
    assert rows == {"Goblin": 1, "Skeleton": 2, "Skeleton King": 3}


def test_mq_3_mq_h2_a_row_opens_as_soon_as_the_one_before_is_empty():
    quest = Quest(["Knight", "Buzz"], ["Goblin", one("Orc", row=3)])
    quest.attack("Buzz", "Orc")
    assert quest.refusal == refusals.RowInTheWay("Orc", ("Goblin",), None, archer_is_ready=False)
    quest.attack("Knight", "Goblin", 6)
    assert isinstance(quest.attack("Buzz", "Orc"), Done)


def test_the_grown_up_or_a_house_rule_can_open_the_rows():
    monsters = ["Goblin", one("Orc", row=2)]
    assert isinstance(Quest(["Knight"], monsters).attack("Knight", "Orc", allowed=True), Done)
    assert isinstance(
        Quest(["Knight"], monsters, house_rules={"rows_block": False}).attack("Knight", "Orc"), Done
    )


@pytest.mark.parametrize("target", ["Knight", "Buzz"])
def test_mq_4_mq_h5_a_monster_in_any_row_attacks_anyone(target):
    quest = Quest(["Knight", one("Buzz", row=2)], ["Goblin", one("Orc", row=3)])
    quest.attack("Orc", target, 6)
    assert quest[target].wounds == 1


def test_a_house_rule_keeps_back_rows_from_attacking():
    quest = Quest(["Knight"], ["Goblin", one("Orc", row=2)], house_rules={"back_rows_attack": False})
    quest.attack("Orc", "Knight")
    assert quest.refusal == refusals.StuckBehind("Orc")
    quest.do("play_monsters")
    assert quest.the(Attacked).actor == "Goblin"


@pytest.mark.parametrize("side", ["heroes", "monsters"])
def test_mq_5_the_story_settles_who_starts(side):
    quest = Quest(["Knight"], ["Orc"])
    assert quest.do("initiative", side=side).box_faces == ()
    assert quest.turn == side


def test_the_side_of_the_first_attack_starts_and_the_box_plays_the_rest():
    quest = Quest(["Knight"], ["Orc", "Goblin"], monster_turns="auto")
    quest.attack("Goblin", "Knight", 1, 1)
    assert [attack.actor for attack in quest.told(Attacked)] == ["Goblin", "Orc"]
    assert quest.turn == "heroes"


def test_mq_6_mq_h1_tied_initiative_is_rolled_again_and_only_once_a_fight():
    quest = Quest(["Knight"], ["Orc"])
    quest.do("initiative", dice=[4, 4, 5, 2])
    assert (len(quest.told(events.InitiativeRolled)), quest.turn) == (2, "heroes")
    quest.do("initiative")
    assert quest.refusal == refusals.AlreadyBegun("Knight")


def test_a_house_rule_gives_ties_to_one_side():
    quest = Quest(["Knight"], ["Orc"], house_rules={"initiative_ties": "monsters"})
    assert quest.do("initiative", dice=[4, 4]).box_faces == (4, 4)
    assert quest.turn == "monsters"


def test_mq_7_mq_13_a_side_goes_in_any_order_with_one_attack_each():
    quest = Quest(["Knight", "Ranger"], [DUMMY])
    quest.attack("Ranger", "Dummy")
    quest.attack("Ranger", "Dummy")
    assert quest.refusal == refusals.HadAGo("Ranger", "Knight")
    quest.attack("Dummy", "Knight")
    assert quest.refusal == refusals.OutOfTurn("heroes", "Knight")
    quest.attack("Knight", "Dummy", 1)
    assert quest.invited == "Dummy"


def test_an_attack_allowed_out_of_turn_costs_nobody_a_go():
    quest = Quest(["Knight", "Ranger"], [DUMMY])
    quest.attack("Ranger", "Dummy", 1)
    quest.attack("Dummy", "Knight", 6, allowed=True)
    assert (quest["Knight"].wounds, quest.invited) == (1, "Knight")
    quest.do("skip")
    assert quest.invited == "Dummy"


def test_the_first_invitation_rotates():
    quest = Quest(["Knight", "Ranger", "Buzz"], [DUMMY])
    first = []
    for _ in range(4):
        first.append(quest.invited)
        quest.pass_until("heroes")
    assert first == ["Knight", "Ranger", "Buzz", "Knight"]


def test_mq_8_the_target_is_named_before_the_die_is_rolled():
    quest = Quest(["Knight"], ["Orc", "Goblin"], dice="table")
    quest.do("attack", actor="Knight")
    assert isinstance(quest.question, WhoIsMeant)
    quest.do("attack", actor="Knight", answers=["Orc"])
    assert isinstance(quest.question, RollWanted)


@pytest.mark.parametrize(
    ("hero", "bonus"),
    [
        ("Knight", 2),
        ("Ranger", 2),
        ("Buzz", 1),
        ("Treant", 3),
        (one("Knight", power=0), 0),
        (one("Zoë", agility=4), 4),
        ("Zoë", 2),
    ],
)
def test_mq_9_an_attack_adds_power_or_the_primary_attribute(hero, bonus):
    quest = Quest([hero], [DUMMY])
    quest.attack(quest.invited, "Dummy", 1)
    assert quest.the(Attacked).total == 1 + bonus


def test_mq_10_mq_11_each_hit_is_one_wound_and_the_last_removes():
    quest = Quest([one("Ranger", power=9), "Buzz"], ["Orc", "Goblin"])
    quest.attack("Ranger", "Orc", 6)
    assert (quest["Orc"].health, quest.told(LeftPlay)) == (1, [])
    quest.attack("Buzz", "Orc", 3)
    assert quest.the(LeftPlay) == LeftPlay("Orc", "Buzz")


def test_house_rules_can_make_sixes_hit_and_ones_miss():
    rules = {"six_always_hits": True, "one_always_misses": True}
    quest = Quest(["Aurora", one("Ranger", power=9)], ["Blighted Stirge"], house_rules=rules)
    quest.attack("Aurora", "Blighted Stirge", 6)
    assert quest.the(Attacked).hit
    quest.attack("Ranger", "Blighted Stirge", 1)
    assert not quest.the(Attacked).hit


def test_mq_14_mq_h6_wounds_last_until_a_nights_rest():
    quest = Quest(["Knight"], ["Goblin"])
    quest.attack("Goblin", "Knight", 6)
    quest.attack("Knight", "Goblin", 6)
    quest.do("start_fight")
    assert quest["Knight"].wounds == 1
    quest.do("rest")
    assert quest["Knight"].wounds == 0


def test_mq_h6_a_friends_healing_brings_a_fallen_hero_back_with_a_go():
    quest = Quest(["Knight", one("Ranger", "Apple")], ["Orc"])
    quest.leave_with("Knight", 0)
    quest.give("Ranger", "Apple", "Knight")
    assert (quest.the(CameBack).target, quest["Knight"].health) == ("Knight", 1)
    assert isinstance(quest.attack("Knight", "Orc"), Done)


def test_a_house_rule_keeps_the_fallen_out_until_the_end():
    rules = {"healing_revives": False, "hearts_on_waking": 3}
    quest = Quest(["Knight", one("Ranger", "Apple")], ["Goblin"], house_rules=rules)
    quest.leave_with("Knight", 0)
    quest.use("Ranger", "Apple", target="Knight")
    assert quest.refusal == refusals.OutUntilTheEnd("Knight")
    quest.attack("Ranger", "Goblin", 6)
    assert quest["Knight"].health == 3


def test_mq_h7_with_every_hero_out_the_party_escapes_and_wakes():
    quest = Quest([one("Knight", hearts=1), "Eldrin"], ["Orc"])
    quest.attack("Orc", "Knight", 6)
    assert (quest.the(FightEnded).result, quest.state.phase) == ("lost", "escaped")
    assert (quest["Knight"].in_play, quest["Knight"].health) == (True, 1)


def test_mq_h7_tokens_potions_and_the_illusion_end_with_the_fight():
    quest = Quest([one("Knight", "Stoneskin Potion"), "Ranger", "Aurora"], ["Goblin"])
    quest.use("Knight", "Stoneskin Potion")
    quest.do("add_tokens", target="Knight", token="venom")
    quest.do("add_tokens", target="Knight", token="stun")
    quest.do("summon", actor="Aurora")
    assert quest.game.conditions(quest.state, quest["Knight"]) == ("stunned", "poisoned", "stone_skinned")
    quest.attack("Ranger", "Goblin", 6)
    assert quest.the(FightEnded).result == "won"
    assert (quest.game.conditions(quest.state, quest["Knight"]), quest["Illusion"]) == ((), None)


def test_mq_18_mq_h19_the_whole_party_escapes_unhurt_even_when_stunned():
    quest = Quest(["Knight", "Ranger"], ["Orc"])
    quest.do("add_tokens", target="Knight", token="stun")
    quest.do("escape")
    assert (quest.state.phase, quest["Knight"].wounds, quest["Knight"].sheet.stun) == ("escaped", 0, 0)


@pytest.mark.parametrize(("rules", "said"), [({"parting_scratch": True}, {}), ({}, {"scratch": 1})])
def test_mq_h19_a_parting_scratch_never_takes_the_last_heart(rules, said):
    quest = Quest(["Knight", "Ranger"], ["Orc"], house_rules=rules)
    quest.leave_with("Ranger", 1)
    quest.do("escape", **said)
    assert (quest["Knight"].health, quest["Ranger"].health) == (6, 1)


@pytest.mark.parametrize(
    ("rules", "said", "hearts"),
    [({}, {}, [0, 1]), ({}, {"recovered": 1}, [1, 2]), ({"monsters_recover": True}, {}, [1, 2])],
)
def test_mq_19_the_monsters_are_as_they_were_left_or_at_full_strength(rules, said, hearts):
    quest = Quest(["Ranger", "Buzz"], ["Goblin", "Orc"], house_rules=rules)
    quest.attack("Ranger", "Goblin", 6)
    quest.attack("Buzz", "Orc", 6)
    quest.do("escape")
    quest.do("return_to_fight", **said)
    assert [monster.health for monster in quest.state.side("monsters")] == hearts
    assert (quest.state.phase, quest.turn) == ("ready", None)


def test_mq_20_buzz_turns_up_and_heals():
    quest = Quest(["Knight", "Ranger"], ["Orc"])
    quest.leave_with("Knight", 0)
    quest.do("rescue_with_healer")
    assert (quest["Knight"].health, quest["Knight"].in_play, quest["Buzz"].side) == (2, True, "heroes")


@pytest.mark.parametrize("rings", [(), ("Ring of Health",)])
def test_mq_20_a_ring_saves_a_hero_who_has_just_fallen(rings):
    quest = Quest(["Knight", one("Ranger", *rings)], ["Orc"])
    quest.leave_with("Knight", 0)
    quest.do("rescue_with_ring")
    assert (quest["Knight"].health, quest["Knight"].in_play, quest["Ranger"].items) == (1, True, ())


def test_mq_20_the_monsters_are_called_away_and_the_heroes_win():
    quest = Quest(["Knight"], ["Orc", "Treant"])
    quest.do("call_monsters_away")
    assert (quest.the(FightEnded).result, quest.state.standing("monsters")) == ("won", [])


def test_mq_53_treasure_is_shared_out_and_no_magical_item_is_found_twice():
    goblin = one("Goblin", treasure=["Apple", "Elven Gloves", "Ancient Brooch"])
    quest = Quest([one("Knight", "Elven Gloves"), "Ranger", "Buzz"], [goblin])
    quest.attack("Ranger", "Goblin", 6)
    carried = [hero.items for hero in quest.state.side("heroes")]
    assert carried == [("Elven Gloves", "Ancient Brooch"), ("Apple",), ()]
