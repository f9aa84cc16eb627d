"""The written adventures and the generator's data hold to the house style."""

import pytest

from combat.games import game_names
from talebox.adventures.checker import problems_in
from talebox.adventures.generator.baking import bake
from talebox.adventures.generator.recipes import SHELVES, Family, data_file, new_recipe
from talebox.adventures.library import built_in
from talebox.adventures.model import WAYS, Character, key_of
from talebox.adventures.pacing import playing_time
from talebox.narration.levels import suits
from talebox.tables import starter_table

MOST_WORDS_UNASKED = 65
MADE_UP = bake(new_recipe(0, Family()), starter_table("mighty-quest").game)
WRITTEN = [book.adventure for rules in game_names() for book in built_in(rules)]
every_adventure = pytest.mark.parametrize("adventure", [*WRITTEN, MADE_UP], ids=lambda one: one.name)


def strings_in(value):
    if isinstance(value, str):
        yield value
    for inner in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    ):
        yield from strings_in(inner)


@pytest.mark.parametrize("rules", game_names())
def test_each_game_has_a_campaign_of_three_sound_adventures(rules):
    first, second, third = (book.adventure for book in built_in(rules))
    assert (first.follows, second.follows, third.follows) == (None, first.name, second.name)
    known = set()
    for adventure in (first, second, third):
        assert adventure.rules == rules
        assert list(problems_in(adventure, [starter_table(rules).game])) == []
        assert set(map(key_of, adventure.earlier)) <= known
        for scene in adventure.scenes:
            given = [name for one in (scene, *scene.outcomes()) for name in (*one.remember, *one.treasure)]
            known |= {scene.key, *map(key_of, given), *(key_of(ware.item) for ware in scene.shop)}


@every_adventure
def test_it_fills_an_evening_and_can_end_in_more_than_one_way(adventure):
    assert 20 <= playing_time(adventure) <= 40
    assert sum(scene.end for scene in adventure.scenes) > 1
    assert adventure.shortcut


@every_adventure
def test_every_scene_that_waits_is_ready_for_children(adventure):
    for scene in adventure.scenes:
        assert scene.cliffhanger or scene.end or scene.to, scene.name
        assert all(choice.picture and choice.also for choice in scene.choices), scene.name
        assert not scene.riddle or (scene.riddle.ask and len(scene.riddle.hints) > 1), scene.name
        assert not scene.fight or all(scene.fight.approach(way).idea for way in WAYS), scene.name


def words_before_a_question(adventure, outcome):
    def count(lines):
        """Of the lines that depend on flags, only the longest is counted."""
        lengths = [(len(line.say.split()), bool(line.asks_about)) for line in lines]
        return sum(n for n, is_rare in lengths if not is_rare) + max(
            (n for n, is_rare in lengths if is_rare), default=0
        )

    scene = adventure[outcome.to] if outcome.to else None
    if scene is None or scene.end:
        return count(outcome.say)
    onward = max((words_before_a_question(adventure, route) for route in scene.to), default=0)
    return count(outcome.say) + count(scene.say) + onward


@every_adventure
def test_the_children_are_never_left_listening_for_long(adventure):
    stretches = {
        (scene.name, outcome.to, words_before_a_question(adventure, outcome))
        for scene in adventure.scenes
        for outcome in scene.outcomes()
    }
    assert sorted(one for one in stretches if one[2] > MOST_WORDS_UNASKED) == []


def test_every_line_is_gentle():
    sources = [*(one.model_dump() for one in WRITTEN), *map(data_file, {"plot", *SHELVES.values()})]
    lines = list(strings_in(sources))
    assert len(lines) > 3000
    assert [line for line in lines if not suits(line, "gentle")] == []


def test_a_made_up_adventure_brings_in_the_family():
    family = Family(monsters=["Sock Monster"], friends=[Character(name="Biscuit")], pets=["Rex"])
    adventure = bake(new_recipe(1, family), starter_table("chima").game)
    assert "Sock Monster" in [monster.name for monster in adventure["beast"].fight.monsters]
    assert "your own friend Biscuit" in adventure["friend"].say[0].say
    assert "Rex" in adventure["first fork"].say[-1].say


def test_a_made_up_adventure_avoids_what_is_banned_and_what_was_just_played():
    game, lore, villains = starter_table("mighty-quest").game, set(), []
    for seed in range(len(data_file("villains")) - 1):
        recipe = new_recipe(seed, Family(never_use=["witch"], lore=lore))
        lore |= set(map(key_of, bake(recipe, game).scenes[0].remember))
        villains.append(recipe.picks["villain"])
    assert sorted(villains) == sorted(set(data_file("villains")) - {"witch"})
