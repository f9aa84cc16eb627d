"""Every line of every game: it exists, it can be filled in, and it suits its level."""

import importlib
import pkgutil
import re
from typing import get_args

import pytest

import combat
import talebox.conversation.session  # noqa: F401  Its events must be known.
from combat.core.names import keyword
from combat.core.table import Level
from combat.games import game_names, package_of
from intents.grammar.phrasebook import load_phrasebook
from talebox.narration.script import COMMON, Parts, built_in_lines, every_event, load_script, problems_in
from talebox.narration.wording import PLACEHOLDER
from talebox.tables import starter_table

for module in pkgutil.walk_packages(combat.__path__, "combat."):
    importlib.import_module(module.name)

NEVER = r"""kill\w* | dies|died|dying | dead\w* | death\w* | blood\w* | bleed\w* | slay\w*|slain | murder\w*
    | corpse\w* | gore|gory | guts | behead\w* | severed | maim\w* | tortur\w* | stupid | idiot\w*"""
NOT_FOR_LITTLE_ONES = r"""stab(s|bed|bing)? | slash\w* | scream\w* | terri(f|bl)\w* | terror\w* | pain(s|ful)?
    | agony | evil | horr\w+ | nightmare\w* | doom\w* | snarl\w* | shriek\w* | savage\w* | crush\w*
    | destroy\w* | hate\w*"""
BANNED = {
    "gentle": f"{NEVER}|{NOT_FOR_LITTLE_ONES}",
    "silly": f"{NEVER}|{NOT_FOR_LITTLE_ONES}",
    "brave": NEVER,
}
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
    banned = re.compile(rf"\b({BANNED[level]})\b", re.IGNORECASE | re.VERBOSE)
    assert banned.search("The orc is killed.")
    assert [line for line in everything_said(rules, level) if banned.search(PLACEHOLDER.sub("", line))] == []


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
            for part in ("roll", "fact")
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
