"""What families stored with any release still opens whole. Add fixtures for a new format; never edit one."""

import json
import shutil
import sqlite3
import sys
import time
import tomllib
import zlib
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from talebox.settings import load_settings
from talebox.store.database import FORMAT_VERSION
from talebox.store.family import FILE_NAME
from talebox.store.household import PartyField, Register
from talebox.store.records import adapter
from talebox.tools.story import story_page
from tests.support.sittings import place_format_1, run_sql, store_file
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
    "save", sorted(FIXTURES.glob("format-1/*.sqlite")), ids=lambda save: f"{save.parent.name}-{save.stem}"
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


def test_the_present_format_has_a_fixture():
    assert (FIXTURES / f"format-{FORMAT_VERSION}" / FILE_NAME).is_file()


def declared(kind):
    modules = [module for name, module in sys.modules.items() if name.startswith("talebox.")]
    return {one.name: one for module in modules for one in vars(module).values() if isinstance(one, kind)}


def reads_whole(kind, stored):
    return holds_all_of(adapter(kind).dump_python(adapter(kind).validate_python(stored), mode="json"), stored)


@pytest.mark.parametrize("rules", ["mighty-quest", "tales-and-tails", "chima"])
@pytest.mark.parametrize(
    "store", sorted(FIXTURES.glob(f"*/{FILE_NAME}")), ids=lambda store: store.parent.name
)
def test_a_stored_family_opens_whole_and_each_party_undoes_to_its_start(store, rules, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 0.0)
    store_file().parent.mkdir(parents=True)
    shutil.copyfile(store, store_file())
    query = (
        f"SELECT step, snapshot FROM steps JOIN parties ON party = id WHERE rules = '{rules}' ORDER BY number"
    )
    rows = [[json.loads(zlib.decompress(blob)) for blob in row] for row in run_sql(store_file(), query)]
    household = run_sql(store_file(), "SELECT register, value FROM household")
    with closing(Talk(rules, table=FIXTURES / "format-1" / f"{rules}.toml", saved=True, seed=None)) as talk:
        history = talk.session.match.history
        assert not any(word in talk.greeting.said for word in ("damaged", "changed", "taken it back"))
        assert all(reads_whole(declared(Register)[name].kind, json.loads(value)) for name, value in household)
        for step, snapshot in reversed(rows):
            assert holds_all_of(json.loads(json.dumps(asdict(history.step))), step)
            assert holds_all_of(json.loads(json.dumps(asdict(history.snapshot))), snapshot)
            assert all(
                reads_whole(declared(PartyField)[name].kind, one) for name, one in snapshot["fields"].items()
            )
            assert history.go_back() == (step is not rows[0][0])


@pytest.mark.parametrize(
    "folder",
    [path.parent for path in sorted(FIXTURES.glob("*/settings.toml"))],
    ids=lambda folder: folder.name,
)
def test_stored_settings_phrases_and_lines_still_work(folder, home):
    home.mkdir()
    shutil.copyfile(folder / "settings.toml", home / "settings.toml")
    assert holds_all_of(load_settings().model_dump(), tomllib.loads((home / "settings.toml").read_text()))
    talk = Talk(None, table=folder / "mighty-quest.toml")
    assert "unravels" in talk.say("zo ee boops the sock monster with a six").said


def test_the_present_fixture_holds_every_kind_of_thing_that_is_kept():
    store = FIXTURES / f"format-{FORMAT_VERSION}" / FILE_NAME
    with closing(sqlite3.connect(f"{store.as_uri()}?immutable=1", uri=True)) as database:
        registers = {name for (name,) in database.execute("SELECT register FROM household")}
        snapshots = [
            json.loads(zlib.decompress(one)) for (one,) in database.execute("SELECT snapshot FROM steps")
        ]
    assert registers == declared(Register).keys()
    assert {name for snapshot in snapshots for name in snapshot["fields"]} == declared(PartyField).keys()
