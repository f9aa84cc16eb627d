"""Names in a table file, as people really write them."""

import pytest

from combat.core.events import NearMiss
from tests.support.rules import Fight


def monsters(entries, rules="mighty-quest"):
    return Fight(rules, f"monsters = [{entries}]")


@pytest.mark.parametrize("name", ["Goblins", "The Goblin", "the goblins", "A goblin"])
def test_an_article_or_a_plural_is_the_same_creature(name):
    clean = monsters('{ name = "Goblin", count = 2 }').state
    assert monsters(f'{{ name = "{name}", count = 2 }}').state == clean


@pytest.mark.parametrize(
    ("name", "kind"), [("Snowmen", "Snowman"), ("Honey Bears", "Honey Bear"), ("Pixies", "Pixie")]
)
def test_other_plurals(name, kind):
    assert monsters(f'{{ name = "{name}", count = 2 }}', "tales-and-tails")[f"{kind} 2"].kind == kind


def test_a_name_of_ones_own_loses_its_article_only_when_numbered():
    fight = monsters('{ name = "The Blob", count = 2 }, { name = "The Thing" }')
    assert [one.name for one in fight.state.side("monsters")] == ["Blob 1", "Blob 2", "The Thing"]


def test_a_hero_keeps_the_name_as_written_and_gets_the_stats():
    assert Fight("mighty-quest", 'heroes = [{ name = "The Ranger" }]')["The Ranger"].kind == "Ranger"


def test_a_near_miss_is_pointed_out_unless_it_has_stats_of_its_own():
    fight = monsters(
        '{ name = "Gobiln" }, { name = "Ork", hearts = 3 }, { name = "Wolf" }, { name = "Orcs" }'
    )
    assert fight.game.catalogue.near_misses == (NearMiss("Gobiln", "Goblin"),)
    assert Fight("chima", 'heroes = [{ name = "Leon" }]').game.catalogue.near_misses == ()
