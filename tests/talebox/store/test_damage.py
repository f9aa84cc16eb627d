import resource
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from talebox.errors import UserError
from tests.support.sittings import kept, new_game, place_format_1, run_sql, sit, store_file
from tests.support.talk import Talk

TWO_STEPS = ("the knight loses a heart", "the ranger loses a heart")


def wounds(talk):
    return [hero.wounds for hero in talk.state.side("heroes")][:2]


@pytest.mark.parametrize("column", ["step", "snapshot"])
def test_an_unreadable_last_row_costs_one_step_and_gets_a_word(table, column):
    sit(table, *TWO_STEPS)
    run_sql(store_file(), f"UPDATE steps SET {column} = x'00ff' WHERE number = 3")
    talk = sit(table)
    assert (wounds(talk), "last step that I could read" in talk.greeting.said) == ([1, 0], True)
    talk = sit(table, "the knight loses a heart")
    assert (wounds(talk), "damaged" in talk.greeting.said) == ([2, 0], False)
    assert run_sql(store_file(), f"SELECT count(*) FROM steps WHERE {column} = x'00ff'") == [(1,)]


def test_undo_steps_over_an_unreadable_row(table):
    sit(table, *TWO_STEPS)
    run_sql(store_file(), "UPDATE steps SET snapshot = x'00ff' WHERE number = 2")
    assert wounds(sit(table, "undo")) == [0, 0]
    assert wounds(sit(table, *TWO_STEPS)) == [1, 1]


def test_a_party_that_cannot_be_read_at_all_is_kept_and_costs_no_other(table):
    sit(table, *TWO_STEPS)
    run_sql(store_file(), "UPDATE steps SET snapshot = x'00ff'")
    sit(None, *TWO_STEPS)
    assert "damaged" in sit(table).greeting.said
    assert wounds(sit(None)) == [1, 1]
    assert len(kept()) == 3


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-4096])


@pytest.mark.parametrize(
    ("damage", "survives"),
    [
        (cut_short, True),
        (lambda path: run_sql(path, "DROP TABLE notes"), True),
        (lambda path: path.write_text("shopping list"), False),
        (lambda path: path.write_bytes(b""), False),
    ],
)
def test_a_damaged_file_is_kept_whole_and_what_can_be_read_is_played_on(table, damage, survives):
    sit(table, *TWO_STEPS, *["louder", "quieter"] * 8)
    damage(store_file())
    damaged = store_file().read_bytes()
    kept()
    talk = sit(table)
    assert "damaged" in talk.greeting.said
    assert wounds(talk) == [int(survives)] * 2
    assert [aside.read_bytes() for aside in store_file().parent.glob("*.damaged-*")] == [damaged]
    assert "damaged" not in sit(table).greeting.said


def test_a_newer_save_is_left_alone(table):
    sit(table)
    run_sql(store_file(), "PRAGMA user_version = 99")
    before = store_file().read_bytes()
    with pytest.raises(UserError, match="newer Talebox"):
        sit(table)
    assert store_file().read_bytes() == before


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_box_that_could_not_save_catches_up_without_writing_over_another(table):
    with closing(Talk(None, table=table, saved=True)) as talk:
        with full_disk():
            assert "can't save" in talk.say(TWO_STEPS[0]).said
        sit(None, TWO_STEPS[1])
    assert (wounds(sit(table)), wounds(sit(None))) == ([1, 0], [0, 1])


def test_goodbye_tells_the_truth(table):
    with closing(Talk(None, table=table, saved=True)) as talk:
        with full_disk():
            assert "remember where" not in talk.say(TWO_STEPS[0], "goodbye", "yes").said
        assert "remember where" in talk.say("goodbye", "yes").said


def test_a_save_brought_in_on_a_full_disk_is_played_and_can_be_forgotten_once_there_is_room():
    fixtures = Path(__file__).parents[2] / "fixtures" / "format-1"
    old = place_format_1(fixtures / "chima.sqlite", fixtures / "chima.toml")
    with full_disk():
        talk = Talk(None, table=fixtures / "chima.toml", saved=True)
        assert all(words in talk.greeting.said for words in ("Welcome back", "can't save"))
        assert ("could not forget" in talk.say("forget everything", "yes").said, old.exists()) == (True, True)
    with closing(talk):
        assert ("have forgotten" in talk.say("forget everything", "yes").said, old.exists()) == (True, False)


def test_it_does_not_claim_to_forget_what_is_still_on_the_disk():
    sit(None, *new_game("Mia is the ranger"))
    with closing(Talk(None, saved=True)) as talk, full_disk():
        assert "could not forget" in talk.say("forget everything", "yes").said
    assert kept() == ["Mia"]
