"""A slip in a family's file either works as it was meant, or is named when the file is loaded."""

import pytest

from talebox.adventures.library import own_folder, parsed, shelf
from talebox.api import Game, TaleboxError

GOBLIN = 'monsters = { name = "Goblin" }'
RIDDLE = """
name = "Door"
scenes = [
    { name = "door", say = "What has keys?", riddle = { answers = "piano, harp", hint = "Hum", to = "in" } },
    { name = "in", say = "You are in.", end = true },
]
"""


@pytest.fixture
def played(tmp_path):
    def play(table, beside=""):
        (tmp_path / "ours.toml").write_text(beside)
        (tmp_path / "table.toml").write_text(table)
        return Game(table=tmp_path / "table.toml")

    return play


def test_nicknames_and_answers_may_be_written_in_one_string(played):
    game = played(f'{GOBLIN}\nheroes = {{ name = "Zoë", sounds_like = "bug, captain jam" }}')
    assert game.say("captain jam attacks the goblin").command["actor"] == "Zoë"
    assert parsed(RIDDLE, "").scenes[0].riddle.answers == ("piano", "harp")


@pytest.mark.parametrize("name", ["2 Goblins", "three goblins", "Goblin x3", "Goblin 1"])
def test_a_number_in_a_known_monsters_name_is_pointed_out(played, name):
    assert "If you meant Goblin" in played(f'monsters = {{ name = "{name}" }}').greeting


@pytest.mark.parametrize(
    ("table", "beside", "message"),
    [
        (r'phrases = "C:\Users\me\ours.toml"', "", "write / in place"),
        ('dice = "table";', "", "remove what follows"),
        ('phrases = "ours.toml"', 'actions.heal = { say = "kiss {target}", set.amount = "lots" }', "digits"),
        ('phrases = "ours.toml"', 'actions.set_level = { say = "bananas", set.level = "sily" }', "silly"),
        ('lines = "ours.toml"', 'fight_ended.story = { when.result = "win", say = "Hooray" }', "lost, won"),
        ('lines = "ours.toml"', 'attacked.story = { when.hit = "yes", say = "Pow" }', "false, true"),
    ],
)
def test_a_line_that_could_never_work_is_named(played, table, beside, message):
    with pytest.raises(TaleboxError, match=message):
        played(table, beside)


def test_a_monster_in_curly_brackets_may_run_over_lines(played):
    assert len(played('monsters = { name = "Goblin",\n count = 2, }').fighters) == 5


def test_a_path_may_start_at_the_home_folder(played, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    game = played('phrases = "~/ours.toml"', 'actions.whose_turn.say = "eeny meeny"')
    assert game.say("eeny meeny").command == {"action": "whose_turn"}


@pytest.mark.parametrize("file", ["door.TOML", "door.toml.txt"])
def test_an_adventure_is_found_under_the_name_that_an_editor_gave_it(file, caplog):
    own_folder().mkdir(parents=True)
    (own_folder() / file).write_text(RIDDLE)
    (own_folder() / "._door.toml").write_bytes(b"\0\5\26\7")
    assert shelf()[-1].cover.name == "Door"
    assert not caplog.records
