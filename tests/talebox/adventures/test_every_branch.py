"""Every way through every adventure, played by the real engine and rules, reaches an ending."""

import random
from dataclasses import replace
from functools import partial

import pytest

from combat.games import game_names
from talebox.adventures import events
from talebox.adventures.checker import problems_in
from talebox.adventures.generator.baking import bake
from talebox.adventures.generator.recipes import Family, new_recipe
from talebox.adventures.library import built_in
from talebox.adventures.model import WAYS, Character, key_of
from talebox.adventures.paths import leading_to, live_flags
from tests.support.adventures import Party, table_of

BUILT_IN = [(rules, book.adventure) for rules in game_names() for book in built_in(rules)]
PARTY_SIZES = range(1, 6)
GENERATED = 500


def extremes(party):
    """Whichever way up a game's dice are read, one of these passes a check and the other fails it."""
    return [(face,) * 4 for face in (1, party.game.die_sides)]


def has_moved_on(party):
    return any(isinstance(event, events.SceneEntered) for event in party.events)


def until_it_moves_on(party, step):
    for _ in range(20):
        if has_moved_on(party := step(party)):
            return party
    pytest.fail(f"stuck in {party.standing.scene.name}")


def one_from_winning(party):
    journey = party.standing.journey
    return Party(
        party.game,
        replace(party.standing, journey=replace(journey, visit=replace(journey.visit, successes=9))),
    )


def ways_out_of_a_fight(party):
    def first(now, side):
        return now.standing.state.standing(side)[0].name

    steps = [
        lambda now: now.do("leave", target=first(now, "monsters")),
        lambda now: now.do("set_health", target=first(now, "heroes"), amount=0),
        *(partial(Party.do, action="win_over", way=way) for way in WAYS),
    ]
    return [partial(until_it_moves_on, one_from_winning(party), step) for step in steps]


def ways_on(party):
    """Each is called to give the party that took it."""
    standing, scene = party.standing, party.standing.scene
    if standing.fight:
        return ways_out_of_a_fight(party)
    ways = [
        partial(party.do, "choose", faces, choice=choice.say)
        for choice in standing.open_choices
        for faces in (extremes(party) if choice.check else [()])
    ]
    if scene.riddle:
        ways += [partial(party.do, "guess", guess=scene.riddle.answers[-1]), partial(party.do, "give_up")]
    if scene.search:
        ways.append(partial(party.do, "search"))
    if scene.idea:
        ways += [partial(party.do, "try_something", faces, idea="a ladder") for faces in extremes(party)]
    return ways


def walk(table, adventure):
    """Gives the scenes and the choices that were met. Every place reached must lead to an ending."""
    live = live_flags(adventure)

    def position(party):
        key = party.standing.scene.key
        return key, frozenset(party.standing.journey.flags) & live[key]

    lores = {(), tuple(map(key_of, adventure.earlier))}
    waiting = [Party.setting_out(table, adventure, lore=lore) for lore in sorted(lores)]
    onward, endings, scenes, choices = {}, [], set(), set()
    while waiting:
        party = waiting.pop()
        scenes |= {event.scene for event in party.events if isinstance(event, events.SceneEntered)}
        if position(party) in onward:
            continue
        choices |= {(party.standing.scene.name, choice.say) for choice in party.standing.open_choices}
        following = [] if party.standing.journey.ended else [way() for way in ways_on(party)]
        onward[position(party)] = [position(one) for one in following]
        endings += [position(party)] if party.standing.journey.ended else []
        waiting += following
    assert set(onward) - leading_to(endings, onward) == set()
    return scenes, choices


def assert_all_was_met(adventure, scenes, choices):
    assert scenes == {scene.name for scene in adventure.scenes}
    assert choices == {(scene.name, choice.say) for scene in adventure.scenes for choice in scene.choices}


@pytest.mark.parametrize("heroes", PARTY_SIZES)
@pytest.mark.parametrize(("rules", "adventure"), BUILT_IN, ids=lambda value: getattr(value, "name", value))
def test_every_branch_of_a_built_in_adventure_ends(rules, adventure, heroes):
    assert_all_was_met(adventure, *walk(table_of(rules, heroes), adventure))


def wander(table, adventure, chance):
    party = Party.setting_out(table, adventure)
    for _ in range(3 * len(adventure.scenes)):
        if not party.standing.journey.ended:
            party = chance.choice(ways_on(party))()
    return party


@pytest.mark.parametrize("heroes", PARTY_SIZES)
def test_every_branch_of_made_up_adventures_ends(heroes):
    """The checker follows every branch of each. The engine plays one way through each, and all of some."""
    families = [
        Family(),
        Family(monsters=["Sock Monster"], friends=[Character(name="Biscuit")], pets=["Rex"]),
    ]
    games, recipes = [table_of(rules, heroes).game for rules in game_names()], set()
    for number, seed in enumerate(range(heroes - 1, GENERATED, len(PARTY_SIZES))):
        table = table_of(game_names()[seed % len(game_names())], heroes)
        recipe = new_recipe(seed, families[seed % 2])
        adventure = bake(recipe, table.game)
        assert list(problems_in(adventure, games)) == []
        assert wander(table, adventure, random.Random(seed)).standing.journey.ended
        if number < len(games):
            assert_all_was_met(adventure, *walk(table, adventure))
        recipes.add(tuple(recipe.picks.values()))
    assert len(recipes) == GENERATED // len(PARTY_SIZES)
