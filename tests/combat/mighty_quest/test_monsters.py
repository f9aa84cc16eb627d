from collections import Counter

import pytest

from combat.core.engine import Done
from combat.core.events import Attacked, FightEnded
from combat.games.mighty_quest import events, refusals
from talebox.errors import UserError
from tests.combat.mighty_quest.tables import DUMMY, Quest, one

STAT_BLOCKS = {
    "Orc": (1, 4, 2),
    "Skeleton": (1, 5, 3),
    "Monstera": (2, 5, 3),
    "Blighted Stirge": (2, 7, 3),
    "Treant": (3, 6, 5),
    "Orc Warboss": (2, 4, 4),
    "Mind Flayer": (3, 5, 4),
    "Evil Faery": (2, 5, 2),
    "Ogre Doctor": (1, 5, 3),
    "Life Drainer": (3, 7, 5),
    "Bridge Troll": (2, 5, 5),
    "Putrid Swarm": (0, 4, 6),
    "Willow Prince": (1, 7, 7),
    "Ghost of Everbloom": (0, 9, 1),
    "Goblin": (0, 4, 1),
    "Twig Blight": (0, 4, 1),
    "Skeleton King": (2, 5, 4),
}
GHOST = "Ghost of Everbloom"


def numbers(fighter):
    return fighter.sheet.power, fighter.sheet.armour, fighter.health


def test_mq_55_mq_h18_stat_blocks():
    quest = Quest(["Knight"], list(STAT_BLOCKS))
    assert {name: numbers(quest[name]) for name in STAT_BLOCKS} == STAT_BLOCKS


def test_any_stat_can_be_set_and_a_stranger_gets_ordinary_ones():
    quest = Quest(["Knight"], [one("Goblin", armor=6, hp=9), "Sock Monster"])
    assert (numbers(quest["Goblin"]), numbers(quest["Sock Monster"])) == ((0, 6, 9), (1, 4, 2))


def test_a_hero_kind_keeps_its_ability_on_the_monsters_side():
    quest = Quest(["Ranger", "Buzz"], ["Knight"])
    quest.attack("Knight", "Ranger", 3, 6)
    assert (quest["Ranger"].wounds, quest["Ranger"].sheet.stun) == (1, 1)


def test_a_heros_own_stats_are_exported():
    quest = Quest([one("Zoë", "Ring of Health", like="Ranger", hearts=9, fear=4), "Knight"], ["Orc"])
    assert quest.game.exported_stats(quest["Zoë"]) == {"hearts": 9, "fear": 4}
    assert quest.game.exported_stats(quest["Knight"]) == {}


def test_a_misspelt_summons_is_reported_on_loading():
    with pytest.raises(UserError, match='did you mean "Goblin"'):
        Quest(["Knight"], [one("Witch", summons=["Gobblin"])])


@pytest.mark.parametrize(("monster", "tokens"), [("Monstera", 1), ("Blighted Stirge", 2)])
def test_mq_33_a_venomous_hit_allows_no_check(monster, tokens):
    quest = Quest(["Knight"], [monster])
    assert quest.attack(monster, "Knight", 6).box_faces == (6,)
    assert quest["Knight"].sheet.venom == tokens


def test_mq_33_mq_34_venom_at_the_start_of_a_fight_spoils_every_kind_of_roll():
    quest = Quest(["Knight", "Ranger"], [one("Treant", opening_venom=2)])
    quest.attack("Treant", "Knight", 6, 6)
    assert quest.the(events.ResistRolled).bonus == 0
    quest.attack("Knight", "Treant", 6, 6)
    assert (quest.the(Attacked).bonus, quest.the(events.SlamRolled).passed) == (1, False)
    assert quest["Ranger"].sheet.venom == 2


@pytest.mark.parametrize(
    ("monster", "attribute", "needed"),
    [(one("Orc Warboss"), "strength", 4), (one("Treant"), "agility", 5), (one("Bogle", fear=6), "smarts", 6)],
)
def test_mq_38_mq_39_each_threat_has_its_attribute_and_the_same_token(monster, attribute, needed):
    quest = Quest(["Knight", "Ranger"], [monster])
    quest.attack(monster["name"], "Knight", 6, 1)
    check = quest.the(events.ResistRolled)
    assert (check.attribute, check.needed, quest["Knight"].sheet.stun) == (attribute, needed, 1)


def test_mq_40_mq_42_a_stunned_hero_still_checks_and_tokens_come_off_one_a_turn():
    quest = Quest(["Knight", "Ranger"], [one("Treant", count=3)])
    for number, die in enumerate([1, 6, 1], start=1):
        quest.attack(f"Treant {number}", "Knight", 6, die)
    tokens = []
    for _ in range(3):
        tokens.append(quest["Knight"].sheet.stun)
        quest.pass_until("heroes")
    assert tokens == [2, 1, 0]


def test_mq_h10_a_stunned_troll_still_sheds_venom_and_regenerates():
    quest = Quest(["Knight"], ["Bridge Troll"])
    quest.leave_with("Bridge Troll", 2)
    for token in ("stun", "venom"):
        quest.do("add_tokens", target="Bridge Troll", token=token)
    quest.do("skip")
    troll = quest["Bridge Troll"]
    assert (troll.health, troll.sheet.venom, troll.sheet.stun, quest.turn) == (3, 0, 0, "heroes")


def test_mq_44_mq_h20_a_charmed_hero_makes_one_plain_attack_on_the_healthiest_friend():
    quest = Quest([one("Knight", "Ring of Strength", "Dagger of Venom"), "Buzz", "Ranger"], ["Evil Faery"])
    assert quest.attack("Evil Faery", "Knight", 6, 3, 3, 6).box_faces == (6, 3, 3)
    charmed = quest.told(Attacked)[1]
    assert (charmed.actor, charmed.target, charmed.bonus) == ("Knight", "Ranger", 2)
    assert (quest["Ranger"].wounds, quest["Ranger"].sheet.venom) == (1, 0)
    assert quest.game.can_act(quest.state, quest["Knight"])


@pytest.mark.parametrize(("heroes", "check"), [(["Knight"], 4), (["Knight", "Ranger"], 5)])
def test_mq_h20_nothing_comes_of_a_charm_that_is_resisted_or_finds_no_friend(heroes, check):
    quest = Quest(heroes, ["Mind Flayer"])
    quest.attack("Mind Flayer", "Knight", 6, check)
    assert quest.the(Attacked).actor == "Mind Flayer"


def test_mq_h21_life_drain_and_fangs_apply_after_a_last_blow():
    quest = Quest([one("Knight", "Fang Necklace", hearts=1), "Ranger"], ["Life Drainer"])
    quest.leave_with("Life Drainer", 2)
    quest.attack("Life Drainer", "Knight", 6)
    drainer = quest["Life Drainer"]
    assert (quest["Knight"].in_play, drainer.health, drainer.sheet.venom) == (False, 3, 1)


def test_the_doctors_brew_takes_the_place_of_an_attack():
    quest = Quest(["Knight"], ["Ogre Doctor", "Orc"])
    quest.leave_with("Orc", 1)
    quest.do("heal_friend", actor="Ogre Doctor")
    quest.attack("Ogre Doctor", "Knight")
    assert (quest["Orc"].health, quest.refusal) == (2, refusals.HadAGo("Ogre Doctor", "Orc"))


def test_the_box_brews_only_every_other_turn():
    quest = Quest([one("Knight", hearts=50)], ["Ogre Doctor", DUMMY], monster_turns="auto")
    quest.leave_with("Dummy", 1)
    for _ in range(4):
        quest.do("skip")
    assert quest["Dummy"].health == 3


def test_mq_57_mq_h24_under_sickness_healing_is_refused_and_the_elixir_only_cures():
    quest = Quest([one("Knight", "Apple", "Viper Elixir"), "Buzz"], ["Putrid Swarm", "Monstera"])
    quest.attack("Monstera", "Knight", 6)
    quest.use("Knight", "Apple")
    assert quest.refusal == refusals.TooSickToHeal("Putrid Swarm")
    quest.do("heal_friend")
    assert quest.refusal == refusals.TooSickToHeal("Putrid Swarm")
    quest.use("Knight", "Viper Elixir")
    assert (quest["Knight"].wounds, quest["Knight"].sheet.venom, quest["Knight"].items) == (1, 0, ("Apple",))
    quest.do("leave", target="Putrid Swarm")
    assert isinstance(quest.use("Knight", "Apple"), Done)


def test_mq_58_mq_h22_summons_stand_in_front_act_at_once_and_number_two():
    quest = Quest(["Knight"], [one("Willow Prince", row=2)])
    quest.do("summon", actor="Willow Prince", creature="Treant")
    assert (quest["Treant"].row, quest.invited) == (1, "Treant")
    quest.pass_until("monsters")
    quest.do("summon", actor="Willow Prince", creature="Twig Blight")
    quest.pass_until("monsters")
    quest.do("summon", actor="Willow Prince")
    assert quest.refusal == refusals.EnoughSummoned("Willow Prince", 2)


def test_mq_58_a_monster_that_arrives_in_the_heroes_turn_waits():
    quest = Quest(["Knight"], ["Orc"], monster_turns="auto")
    quest.do("initiative", side="heroes")
    quest.do("appear", creature="Goblin")
    assert quest.told(Attacked) == []
    quest.do("skip")
    assert [attack.actor for attack in quest.told(Attacked)] == ["Orc", "Goblin"]


@pytest.mark.parametrize(("hearts", "attacker"), [(7, "Twig Blight"), (3, "Willow Prince")])
def test_mq_59_the_box_summons_only_while_the_heroes_are_coasting(hearts, attacker):
    quest = Quest(["Knight"], ["Willow Prince"], monster_turns="auto")
    quest.leave_with("Knight", hearts)
    quest.do("skip")
    assert quest.the(Attacked).actor == attacker


def test_mq_60_mq_h24_a_ghost_cannot_be_hit_shields_nobody_and_goes_with_the_light():
    quest = Quest([one("Knight", "Bottled Light", power=9)], [GHOST, one("Orc", row=2)])
    quest.attack("Knight", GHOST, 6)
    assert quest.refusal == refusals.PassesThrough(GHOST, "Knight", "Bottled Light")
    assert quest.game.can_reach(quest.state, quest["Knight"], quest["Orc"])
    quest.use("Knight", "Bottled Light")
    assert (quest[GHOST].in_play, quest["Knight"].items) == (False, ("Bottled Light",))
    assert isinstance(quest.attack("Knight", "Orc"), Done)


def test_mq_60_a_plan_beats_a_ghost_if_the_grown_up_believes_it():
    quest = Quest(["Knight"], [GHOST])
    quest.do("make_plan", answers=["we tickle it", "no"])
    assert quest[GHOST].in_play
    quest.do("make_plan", answers=["mirrors", "yes"])
    assert quest.the(FightEnded).result == "won"


def test_mq_15_mq_h23_the_box_spreads_attacks_healthiest_first_and_rolls_only_to_attack():
    quest = Quest(["Knight", "Buzz", "Ranger", "Paladin"], [one("Goblin", count=6)], monster_turns="auto")
    quest.leave_with("Knight", 5)
    assert quest.do("initiative", side="monsters", dice=[1] * 9).box_faces == (1,) * 6
    targets = [attack.target for attack in quest.told(Attacked)]
    assert targets == ["Ranger", "Paladin", "Knight", "Buzz", "Ranger", "Paladin"]


def test_mq_32_the_box_sometimes_falls_for_the_illusion():
    quest = Quest(["Knight", "Aurora"], ["Orc"], monster_turns="auto")
    quest.do("summon", actor="Aurora")
    targets = Counter()
    for _ in range(4):
        quest.do("end_turn", dice=[1])
        targets[quest.the(Attacked).target] += 1
    assert targets == {"Illusion": 2, "Knight": 2}


def test_the_box_can_finish_one_turn_for_the_grown_up():
    quest = Quest(["Knight"], ["Orc", "Goblin"], dice="table")
    quest.attack("Orc", "Knight", roll=1)
    quest.do("play_monsters")
    assert (quest.the(Attacked).actor, quest.turn) == ("Goblin", "heroes")
    assert quest.state.options.monster_turns == "leader"


def test_mq_2_a_boss_added_aloud_stands_behind_the_others_whichever_came_first():
    quest = Quest(["Knight"], ["Goblin", one("Orc", row=2)])
    quest.do("appear", creature="Skeleton King")
    assert quest["Skeleton King"].row == 3
    quest = Quest(["Knight"], ["Skeleton King"])
    quest.do("appear", creature="Goblin", count=2)
    assert [monster.row for monster in quest.state.side("monsters")] == [2, 1, 1]


def test_the_box_never_picks_a_scary_fight_by_itself():
    catalogue = Quest(["Knight"], []).game.catalogue
    picked = {monster.name for name in catalogue.rotation for monster in catalogue.encounters[name].monsters}
    assert "Moonbeam" in picked
    assert not picked & {"Ghost of Everbloom", "Mind Flayer", "Evil Faery", "Life Drainer", "Putrid Swarm"}
