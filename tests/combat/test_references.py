"""From "the big one at the back" to a fighter, or to a question."""

import pytest

from combat.core import events
from combat.core.descriptions import describing_words
from combat.core.engine import Done, Paused, Refused, settle
from combat.core.state import Order
from combat.games import game_names
from tests.support.rules import Fight

QUEST, TALES, CHIMA = "mighty-quest", "tales-and-tails", "chima"
every_game = pytest.mark.parametrize("rules", game_names())


def meant(fight, target):
    """A name, or the names that are asked about."""
    outcome = settle(fight.game, fight.state, Order("attack", {"target": target}))
    return outcome.question.likely if isinstance(outcome, Paused) else outcome.order.slots["target"]


@pytest.mark.parametrize(
    ("rules", "words", "name"),
    [
        (QUEST, "big,back:Skeleton", "Skeleton King"),
        (QUEST, "biggest", "Skeleton King"),
        (QUEST, "back", "Skeleton King"),
        (QUEST, "crown", "Skeleton King"),
        (QUEST, "middle", "Skeleton 1"),
        (QUEST, "little:Skeleton", "Skeleton 1"),
        (QUEST, "tiny,green", "Goblin 1"),
        (QUEST, "spoon", "Goblin 1"),
        (QUEST, "bony", "Skeleton 1"),
        (TALES, "healthy,any", "Hedgehog 1"),
        (QUEST, "last:Goblin", "Goblin 3"),
        (QUEST, "nasty:Goblin", "Goblin 1"),
        (QUEST, "middle:Goblin", "Goblin 2"),
        (QUEST, "swiped,cake", "Skeleton King"),
        (QUEST, "bony,not Skeleton King", "Skeleton 1"),
        (TALES, "spiky", "Hedgehog 1"),
        (TALES, "not Hedgehog", "Scarecrow"),
        (TALES, "crow", "Scarecrow"),
        (CHIMA, "walks,sideways", "Crab"),
        (TALES, "tall", "Scarecrow"),
        (CHIMA, "claw", "Crab"),
        (CHIMA, "purple:Crab", "Crab"),
    ],
)
def test_a_description_picks_the_one_that_fits(rules, words, name):
    assert meant(Fight(rules), f"@described:{words}") == name


@pytest.mark.parametrize(
    ("words", "likely"),
    [
        ("healthy", ("Goblin 1", "Skeleton 1", "Skeleton King")),
        ("purple:Goblin", ("Goblin 1", "Goblin 2", "Goblin 3")),
        ("big:Goblin", ("Goblin 1", "Goblin 2", "Goblin 3")),
        ("hurt:Skeleton", ("Skeleton 1", "Skeleton 2", "Skeleton King")),
    ],
)
def test_a_tied_or_unmatched_description_asks(words, likely):
    assert meant(Fight(QUEST), f"@described:{words}") == likely


def test_a_table_file_gives_its_own_looks():
    fight = Fight(QUEST, 'monsters = [{ name = "Sock", looks = ["Stripy", "woolly"] }, { name = "Orc" }]')
    assert meant(fight, "@described:stripy") == "Sock"
    assert {"woolly", "green", "huge"} <= describing_words(fight.game, fight.state)


@every_game
def test_every_creature_has_looks(rules):
    assert [one.name for one in Fight(rules).game.catalogue.creatures if not one.looks] == []


def test_the_one_who_hit_me_and_the_other_one():
    fight = Fight(
        QUEST,
        'monster_turns = "leader"\nheroes = [{ name = "Ranger" }]\nmonsters = [{ name = "Orc", count = 3 }]',
    )
    assert meant(fight, "@attacker") == ("Orc 1", "Orc 2", "Orc 3")
    for orc, face in [("Orc 1", 1), ("Orc 2", 6), ("Orc 3", 1)]:
        fight.do("attack", actor=orc, target="Ranger", dice=[face])
    assert meant(fight, "@attacker") == "Orc 2"
    fight.do("attack", actor="Ranger", target="Orc 1", dice=[6])
    fight.do("end_turn")
    assert meant(fight, "@other") == "Orc 2"


@every_game
def test_a_ruling_covers_a_whole_side_and_an_attack_asks(rules):
    fight = Fight(rules)
    fight.do("hurt", target="@all", amount=1)
    assert [hero.wounds for hero in fight.state.side("heroes")] == [1, 1, 1]
    fight.do("heal", target=fight.state.fighters[0].name)
    fight.do("who_is_hurt")
    assert len(fight.told(events.WhoIsHurt)) == 2
    assert isinstance(fight.do("heal", target="@all"), Done)
    assert isinstance(fight.do("heal", target="@all"), Refused)
    assert isinstance(fight.do("attack", target="@all"), Paused)
    fight.do("leave", target="@all")
    assert fight.state.phase == "between"


def test_a_whole_group_runs_away():
    fight = Fight(QUEST)
    fight.do("leave", target="@all:Goblin")
    assert {monster.group for monster in fight.state.standing("monsters")} == {"Skeleton", "Skeleton King"}


def test_can_i_reach_him_changes_nothing():
    fight = Fight(QUEST)
    before = fight.state
    for actor, can in [("Knight", False), ("Ranger", True)]:
        fight.do("can_reach", actor=actor, target="Skeleton King")
        assert fight.told(events.ReachTold)[0].can is can
    assert fight.state == before


def test_the_other_orc_is_not_the_last_one_and_an_orc_is_before_an_orc_warboss():
    fight = Fight(QUEST, 'monsters = [{ name = "Orc", count = 2 }, { name = "Orc Warboss" }]')
    fight.do("attack", actor="Ranger", target="Orc 1", dice=[6])
    assert meant(fight, "@described:other:Orc") == meant(fight, "@described:healthy:Orc") == "Orc 2"
