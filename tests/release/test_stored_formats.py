"""What families stored with any release still opens whole. Add fixtures for a new format; never edit one."""

import json
import shutil
import sqlite3
import time
import tomllib
import zlib
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from talebox.settings import load_settings
from talebox.tools.story import story_page
from tests.support.sittings import place_format_1
from tests.support.talk import Talk

FIXTURES = Path(__file__).parents[1] / "fixtures"


def holds_all_of(now, then):
    """Later releases may add fields, but lose and change none."""
    if isinstance(then, dict):
        return all(key in now and holds_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds_all_of, now, then))
    return now == then


def stored_steps(save):
    """Read with nothing of Talebox's, so that no change to it can hide a loss."""
    with closing(sqlite3.connect(f"{save.as_uri()}?immutable=1", uri=True)) as database:
        rows = database.execute("SELECT step FROM steps ORDER BY id").fetchall()
    steps = [json.loads(zlib.decompress(step)) for (step,) in rows]
    # Format 1 kept whole sentences, magic word and all. They are the one thing that must not come across.
    return [step | {"attempt": step["attempt"] and step["attempt"] | {"heard": ""}} for step in steps]


@pytest.mark.parametrize(
    "save", sorted(FIXTURES.glob("*/*.sqlite")), ids=lambda save: f"{save.parent.name}-{save.stem}"
)
def test_a_stored_game_opens_whole_and_undoes_to_its_start(save, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 0.0)  # Still the same game night.
    table, stored = save.with_suffix(".toml"), json.loads(save.with_suffix(".json").read_bytes())
    place_format_1(save, table)
    with closing(Talk(None, table=table, saved=True, seed=None)) as talk:
        history = talk.session.match.history
        assert not any(word in talk.greeting.said for word in ("damaged", "changed", "taken it back"))
        assert holds_all_of(asdict(history.snapshot), stored["snapshot"])
        assert (talk.question and type(talk.question).__name__) == stored["question"]
        assert "<h2>" in story_page(history.loaded, history.save)
        steps = json.loads(json.dumps([asdict(step) for _, step in history.save.steps()]))
        assert holds_all_of(steps, stored_steps(save))
        undone = 0
        while talk.session.type("undo", magic=True).outcome == "done":
            undone += 1
        assert undone == stored["steps"] - 1 + bool(stored["question"])
        assert talk.state.phase == "ready"


@pytest.mark.parametrize("folder", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
def test_stored_settings_phrases_and_lines_still_work(folder, home):
    home.mkdir()
    shutil.copyfile(folder / "settings.toml", home / "settings.toml")
    assert holds_all_of(load_settings().model_dump(), tomllib.loads((home / "settings.toml").read_text()))
    talk = Talk(None, table=folder / "mighty-quest.toml")
    assert "unravels" in talk.say("zo ee boops the sock monster with a six").said
