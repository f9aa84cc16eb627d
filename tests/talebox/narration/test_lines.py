"""Every line of every game: it exists, it can be filled in, and it suits its level."""

import importlib
import pkgutil
from typing import get_args

import pytest

import combat
import talebox.conversation.session  # noqa: F401  Its events must be known.
from combat.core.names import keyword
from combat.core.table import Level
from combat.games import game_names, package_of
from intents.grammar.phrasebook import load_phrasebook
from talebox.narration.levels import suits
from talebox.narration.script import COMMON, Parts, built_in_lines, every_event, load_script, problems_in
from talebox.narration.wording import PLACEHOLDER
from talebox.tables import starter_table

for module in pkgutil.walk_packages(combat.__path__, "combat."):
    importlib.import_module(module.name)

UNSPOKEN = {"box_turn_began", "box_turn_ended", "scene_entered"}

every_game = pytest.mark.parametrize("rules", game_names())
every_level = pytest.mark.parametrize("level", get_args(Level))


def everything_said(rules, level):
    for file in (*built_in_lines(COMMON), *built_in_lines(rules)):
        yield from (*file.topics.values(), *file.words.values())
        for parts in file.events.values():
            for part in Parts.model_fields:
                yield from (line for lines in getattr(parts, part) for line in lines.at(level))
    catalogue = starter_table(rules).game.catalogue
    yield from (encounter.opening for encounter in catalogue.encounters)
    yield from (item.about for item in catalogue.items)


@every_game
@every_level
def test_every_line_holds_to_its_level(rules, level):
    assert not suits("The orc is killed.", level)
    assert [
        line for line in everything_said(rules, level) if not suits(PLACEHOLDER.sub("", line), level)
    ] == []


@pytest.mark.parametrize("name", [COMMON, *game_names()])
def test_every_placeholder_and_condition_exists(name):
    assert built_in_lines(name)
    assert [problem for file in built_in_lines(name) for problem in problems_in(file)] == []


@every_game
@every_level
def test_every_event_has_something_to_say(rules, level):
    script = load_script(rules)
    others = tuple(package_of(other) for other in game_names() if other != rules)
    ours = {kind for kind in every_event() if kind.__module__.startswith(("combat.", "talebox."))}
    final = {kind for kind in ours if not kind.__subclasses__() and not kind.__module__.startswith(others)}
    assert len(final) > 60
    silent = [
        kind.__name__
        for kind in final
        if kind.event_name not in UNSPOKEN
        and not any(
            lines.at(level)
            for part in ("roll", "fact", "story")
            for group in script.entries(kind, part)
            for lines in group
        )
    ]
    assert silent == []


@every_game
def test_every_topic_and_item_has_an_answer(rules):
    topics = load_script(rules).topics
    catalogue = starter_table(rules).game.catalogue
    asked = {str(form.value) for form in load_phrasebook(rules).lists.get("topic", ())}
    unanswered = [topic for topic in asked if keyword(topic) not in topics]
    assert [topic for topic in unanswered if not catalogue.items.find(topic)] == []
    assert [item.name for item in catalogue.items if not item.about] == []
