import io
import json
import resource
import sys
import tomllib

import pytest

from talebox.cli import run_command
from tests.support.duel import DUEL
from tests.support.sittings import everything_on_disk, kept, new_game, sit
from tests.support.talk import Talk


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = run_command(list(map(str, arguments)))
        return status, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture
def two_parties():
    sit(None, *new_game("Mia is the ranger", "Leo is the knight"), "Mia attacks the goblin")
    sit(None, *new_game("Zebedee is the lion", game="chima"))


def test_with_nothing_saved_it_lists_nothing_and_writes_nothing(run, home):
    assert run("saves", "--json") == (0, "")
    assert not home.exists()


def test_parties_are_listed_and_chosen(run, two_parties):
    lines = [json.loads(line) for line in run("saves", "--json")[1].splitlines()]
    assert [(line["name"], line["rules"]) for line in lines] == [
        ("Zebedee", "chima"),
        ("Mia and Leo", "mighty-quest"),
    ]
    assert lines[1]["heroes"][:2] == ["Ranger", "Knight"]
    assert "Mia and Leo" in run("saves")[1]
    assert run("saves", "choose", "leo")[0] == 0
    assert sit(None)["Ranger"].player == "Mia"
    assert run("saves", "choose", "Bob")[0] == 2


@pytest.mark.parametrize(("what", "left"), [("Zebedee", ["Mia and Leo"]), ("--everything", [])])
def test_forgetting_asks_once(run, two_parties, what, left):
    for typed in ("", "no\n"):
        assert "Nothing was forgotten" in run("saves", "forget", what, typed=typed)[1]
    assert run("saves", "forget")[0] == 2
    assert len(kept()) == 2
    assert run("saves", "forget", what, typed="y\n")[0] == 0
    assert (kept(), "zebedee" in everything_on_disk()) == (left, False)


def test_a_story_never_replaces_another_games_page(run, two_parties, tmp_path):
    page = tmp_path / "talebox-story.html"
    assert run("story", "--party", "Mia")[0] == run("story", "--party", "Mia")[0] == 0
    mias = page.read_text()
    assert run("story", "-o", page)[0] == 2
    assert run("story") == (0, "Wrote talebox-story-2.html\n")
    assert (page.read_text(), "Zebedee" in (tmp_path / "talebox-story-2.html").read_text()) == (mias, True)


def test_a_full_disk_costs_no_old_page_and_leaves_no_empty_file(run, two_parties, tmp_path):
    run("story")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        statuses = [run("story")[0], run("export", "-o", "party.toml")[0]]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (statuses, {path: path.read_bytes() for path in tmp_path.glob("*.*")}) == ([2, 2], before)


def described(talk):
    return sorted((one.group, one.kind, one.max_health, one.row) for one in talk.state.fighters)


@pytest.mark.parametrize(
    ("rules", "toml", "monster"),
    [
        ("mighty-quest", DUEL, "the orc"),
        ("mighty-quest", DUEL, "goblin two"),
        ("tales-and-tails", None, "the scarecrow"),
    ],
)
def test_an_export_has_the_monster_that_was_renamed(run, table, rules, toml, monster):
    talk = sit(table if toml else None, f"rename {monster} to Mister Wobble", rules=rules)
    exported = run("export", "--rules", rules, *(["--table", table] if toml else []))[1]
    assert talk["Mister Wobble"]
    assert described(Talk(None, exported)) == described(talk)


def test_an_export_has_the_rules_that_were_switched_aloud(run):
    assert sit(None, "let's alternate turns", rules="tales-and-tails").reply.outcome == "done"
    exported = tomllib.loads(run("export", "--rules", "tales-and-tails")[1])
    assert exported["house_rules"] == {"turn_order": "alternating"}
