import json
import shutil
import stat
import zlib
from pathlib import Path

import pytest

from talebox.errors import UserError
from talebox.home import saves_folder
from talebox.store.locks import take_lock
from tests.support.duel import DUEL
from tests.support.sittings import everything_on_disk, kept, new_game, place_format_1, run_sql, sit

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1"
QUEST = FORMAT_1 / "mighty-quest.toml"


def open_to_others():
    paths = [saves_folder(), *saves_folder().rglob("*")]
    return [path.name for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


@pytest.fixture
def old():
    return place_format_1(FORMAT_1 / "mighty-quest.sqlite", QUEST)


def test_the_store_is_private_and_holds_no_magic_word(table):
    table.write_text('magic_word = "abracadabra"\n' + DUEL)
    assert sit(table, "abracadabra, the knight loses a heart")["Knight"].wounds == 1
    assert "knight" in everything_on_disk()
    assert "abracadabra" not in everything_on_disk()
    assert open_to_others() == []


def test_the_migration_leaves_no_sentence_behind_and_nothing_open_to_others(old):
    old.with_suffix(".lock").touch()
    assert "abracadabra" in everything_on_disk()
    assert kept() == ["Leo and Zoë"]
    assert not any(words in everything_on_disk() for words in ("abracadabra", "boops the sock"))
    assert open_to_others() == []
    (copy,) = saves_folder().glob("*.format-1")
    query = "SELECT snapshot FROM steps"
    assert run_sql(copy, query) == run_sql(
        shutil.copy(FORMAT_1 / "mighty-quest.sqlite", copy.parent / "x"), query
    )


@pytest.mark.parametrize("words", ["forget Zebedee's game", "delete this game for good", "forget everything"])
def test_a_party_is_forgotten_for_good_after_one_question(words):
    sit(
        None, *new_game("Sam is the knight"), *new_game("Zebedee is the ranger"), "Zebedee attacks the goblin"
    )
    sit(None, "learn Zebedee's name", *["zebra dee"] * 3, words, "no")
    assert all(name in everything_on_disk() for name in ("zebedee", "zebra dee"))
    talk = sit(None, words, "yes")
    assert "forgotten" in talk.reply.said
    assert not any(name in everything_on_disk() for name in ("zebedee", "zebra dee"))
    assert ("Sam" in kept()) == (words != "forget everything")
    assert "Zebedee" not in sit(None, "undo").reply.said


@pytest.mark.parametrize("words", ["forget Leo's game", "forget everything"])
def test_forgetting_reaches_the_files_of_format_1(old, words):
    shutil.copy(old, f"{old}.damaged-1")
    place_format_1(FORMAT_1 / "chima.sqlite", FORMAT_1 / "chima.toml")
    sit(None, words, "yes")
    assert "sock monster" not in everything_on_disk()
    assert ("rogo" in everything_on_disk()) == (words != "forget everything")


def test_forgetting_needs_the_magic_word(table):
    table.write_text('magic_word = "abracadabra"\n' + DUEL)
    assert sit(table, "forget everything").reply.outcome == "refused"


def change_row(path, number, column, change):
    ((data,),) = run_sql(path, f"SELECT {column} FROM steps WHERE id = {number}")
    record = json.loads(zlib.decompress(data))
    change(record)
    packed = zlib.compress(json.dumps(record).encode()).hex()
    run_sql(path, f"UPDATE steps SET {column} = x'{packed}' WHERE id = {number}")


def test_the_games_that_format_1_hid_behind_a_new_one_come_back_as_parties(old):
    run_sql(old, "UPDATE steps SET first = 1 WHERE id = 3")
    change_row(old, 6, "step", lambda step: step["attempt"]["order"].update(action="new_game"))
    assert kept() == ["Leo and Zoë 3", "Leo and Zoë 2", "Leo and Zoë"]
    talk = sit(QUEST, *["abracadabra undo"] * 8)
    assert (talk.reply.outcome, talk.state.phase) == ("done", "ready")


def test_a_hero_whom_format_1_had_dropped_can_be_called_back(old):
    run_sql(old, "DELETE FROM notes WHERE name = 'waiting'")
    change_row(old, 8, "snapshot", lambda snapshot: snapshot["state"]["fighters"].pop(1))
    assert sit(QUEST)["Zoë"] is None
    assert "Healing Potion" in sit(QUEST, "abracadabra add a hero called Zoë")["Zoë"].items


@pytest.mark.parametrize(
    ("damage", "resumes"),
    [
        (lambda path: run_sql(path, "UPDATE steps SET snapshot = x'00' WHERE id = 8"), True),
        (lambda path: run_sql(path, "UPDATE steps SET step = x'00' WHERE id = 8"), True),
        (lambda path: path.write_bytes(b""), False),
        (lambda path: path.write_text("shopping list"), False),
    ],
)
def test_a_damaged_save_of_format_1_gets_a_word(old, damage, resumes):
    damage(old)
    said = sit(QUEST).greeting.said
    assert ("damaged" in said, "Welcome back" in said) == (True, resumes)


def test_a_save_that_an_older_talebox_is_playing_is_left_alone(old):
    lock = take_lock(old.with_suffix(".lock"), "")
    with pytest.raises(UserError, match="already playing"):
        sit(QUEST)
    lock.release()
    assert "Welcome back" in sit(QUEST).greeting.said


def test_the_game_last_asked_for_in_format_1_is_the_one_that_resumes():
    saves_folder().mkdir(parents=True)
    shutil.copy(FORMAT_1 / "chima.sqlite", saves_folder())
    (saves_folder() / "chosen-game").write_text("chima")
    assert "Welcome back to CHIMA" in sit(None).greeting.said
