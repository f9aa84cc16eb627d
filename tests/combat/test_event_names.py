"""Saves and lines files hold events by name, so a released name is never taken back or given twice."""

import importlib
import pkgutil
from collections import Counter
from pathlib import Path

import pytest

import combat
import talebox.api  # noqa: F401  The box's own events must be known.
from combat.core.events import Event
from combat.games import game_names, package_of
from talebox.narration.script import event_names, every_event

for module in pkgutil.walk_packages(combat.__path__, "combat."):
    importlib.import_module(module.name)

RELEASED = Path(__file__).with_name("released-events.txt").read_text(encoding="utf-8").split()
OURS = {kind for kind in every_event() if kind.__module__.startswith(("combat.", "talebox."))}


def test_every_released_name_is_still_an_event():
    assert set(RELEASED) - {kind.event_name for kind in OURS} == set()


@pytest.mark.parametrize("rules", game_names())
def test_no_two_events_of_a_game_share_a_name(rules):
    others = tuple(package_of(other) for other in game_names() if other != rules)
    names = Counter(kind.event_name for kind in OURS if not kind.__module__.startswith(others))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_name_does_not_come_from_the_class():
    class Whatever(Event, name="sneezed"):
        pass

    assert event_names(Whatever) == ("sneezed", "event")
