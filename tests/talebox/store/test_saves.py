import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from talebox.errors import UserError
from talebox.store.save import LONGEST_BREAK
from tests.support.duel import DUEL
from tests.support.sittings import sit
from tests.support.talk import Talk


def test_a_game_resumes_and_undo_crosses_restarts(table):
    start = sit(table).state
    first = sit(table, "the ranger attacks the orc", dice=[5]).state
    second = sit(table, "the knight attacks the goblin", dice=[5]).state
    assert sit(table).state == second
    assert sit(table, "undo").state == first
    assert sit(table, "undo").state == start
    assert sit(table, "undo").reply.outcome == "refused"


def test_new_starts_afresh_and_keeps_the_volume_and_undo_brings_the_old_game_back(table):
    sit(table, "quieter", "the ranger attacks the orc", dice=[5])
    sit(table, new=True)
    talk = sit(table, new=True)
    assert talk["Orc"].health == 2
    assert talk.session.match.preferences.volume < 1
    assert sit(table, "undo")["Orc"].health == 1
    assert sit(table)["Orc"].health == 1


def test_how_the_story_is_told_is_remembered(table):
    sit(table, "shorter", "slower", "louder", "make it silly", "sounds off")
    kept = sit(table).session.match.preferences
    assert (kept.length, kept.level, kept.sounds) == ("short", "silly", False)
    assert kept.speed < 1 < kept.volume


def test_each_table_file_has_its_own_save(table, tmp_path):
    (tmp_path / "other").mkdir()
    twin = shutil.copy(table, tmp_path / "other")
    sit(table, "the ranger attacks the orc", dice=[5])
    assert sit(Path(twin))["Orc"].health == 2


def test_a_command_that_was_half_announced_is_not_lost(table):
    table.write_text('dice = "table"\n' + DUEL)
    assert sit(table, "the knight attacks the orc with a four").reply.outcome == "asked"
    talk = sit(table)
    assert talk["Orc"].health == 1
    assert "Shield Slam" in talk.greeting.said
    assert sit(table, "six")["Orc"].sheet.stun == 1


def test_two_copies_cannot_play_one_save(table):
    with closing(Talk(None, table=table, saved=True)), pytest.raises(UserError, match="already playing"):
        sit(table)
    sit(table)


def test_an_edited_table_is_brought_in_and_wounds_are_kept(table):
    sit(table, "the knight loses two hearts", "the ranger attacks the orc", dice=[5])
    edited = DUEL.replace('name = "Knight"', 'name = "Knight"\nhearts = 9').replace(
        '"Orc"', '"Orc"\narmour = 6'
    )
    table.write_text(edited.replace("count = 2", "count = 3") + '[[heroes]]\nname = "Zoë"\n')
    talk = sit(table)
    assert "has changed" in talk.greeting.said
    assert (talk["Knight"].health, talk["Knight"].max_health) == (7, 9)
    assert (talk["Orc"].health, talk["Orc"].sheet.armour) == (1, 6)
    assert talk["Zoë"].in_play
    assert talk["Goblin 3"].in_play
    assert "has changed" not in sit(table).greeting.said
    undone = sit(table, "undo")
    assert (undone["Orc"].health, undone["Knight"].max_health) == (2, 9)


def test_a_comment_is_no_edit(table):
    sit(table, "the ranger attacks the orc")
    table.write_text("# Friday\n" + DUEL)
    assert "has changed" not in sit(table).greeting.said


def test_new_monsters_in_the_file_make_the_next_fight(table):
    sit(table, "the knight drinks the healing potion", "allow it", "we run away")
    table.write_text(DUEL.replace("Orc", "Treant"))
    talk = sit(table)
    assert (talk.state.phase, talk["Orc"], talk["Treant"].health) == ("ready", None, 5)


def test_the_game_asked_for_by_voice_comes_back_and_each_keeps_its_party():
    sit(None, "the knight loses two hearts", "let's play tales and tails")
    assert sit(None).session.match.loaded.rules == "tales-and-tails"
    assert sit(None, "let's play mighty quest")["Knight"].health == 5


def test_last_time_is_the_night_before(table, monkeypatch):
    assert sit(table, "what happened last time").reply.outcome == "refused"
    sit(table, "the ranger attacks the orc", "we run away", "goodbye", "yes")
    said = sit(
        table, "return to the fight", "the ranger attacks the orc", "what happened last time"
    ).reply.said
    assert all(
        words in said for words in ("Last time", "two Goblins, an Orc and the Skeleton King", "got away")
    )
    tomorrow = time.time() + LONGEST_BREAK + 1
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert "in the middle" in sit(table, "what happened last time").reply.said


def test_new_restarts_the_game_in_hand_and_no_other():
    sit(None, "the knight loses two hearts", "let's play chima")
    assert sit(None, new=True).session.match.loaded.rules == "chima"
    assert sit(None, "let's play mighty quest")["Knight"].health == 5


def test_an_edit_keeps_a_half_told_move_or_owns_up_to_losing_it(table):
    table.write_text('dice = "table"\n' + DUEL)
    sit(table, "the knight attacks the orc with a four")
    table.write_text('dice = "table"\nlevel = "silly"\n' + DUEL)
    assert sit(table)["Orc"].health == 1
    table.write_text('dice = "table"\n' + DUEL.replace("Orc", "Treant"))
    assert "taken it back" in sit(table).greeting.said


def test_a_renamed_fighter_is_still_the_same_one(table):
    sit(table, "the knight loses two hearts", "rename the ranger to Bob", "the orc loses a heart")
    edited = DUEL.replace('"Knight"', '"Sir Tom"\nlike = "Knight"').replace(
        '"Ranger"', '"Ranger"\nhearts = 9'
    )
    table.write_text(edited)
    talk = sit(table, "Bob attacks the orc", dice=[1])
    assert (talk["Sir Tom"].health, talk["Bob"].health, talk["Ranger"]) == (5, 9, None)
    table.write_text(edited.replace('"Orc"', '"Orc"\ncount = 2'))
    talk = sit(table)
    assert (talk["Orc 1"].health, talk["Orc 2"].health) == (1, 2)


def test_an_edit_never_leaves_a_fight_with_one_side(table):
    sit(table, "remove the knight from the party", "the ranger attacks the orc", dice=[1])
    table.write_text('[[heroes]]\nname = "Knight"')
    talk = sit(table, "undo")
    assert [hero.name for hero in talk.state.side("heroes")] == ["Knight"]
    assert talk.state.phase == "between"


def test_a_seed_outlasts_undo(table):
    sit(table, "the ranger attacks the orc")
    assert sit(table, "undo", seed=5).state.dice.seed == 5


def test_saving_starts_once_the_folder_can_be_made(table, home):
    home.write_text("in the way")
    with closing(Talk(None, table=table, saved=True, dice=[5])) as talk:
        assert "can't save" in talk.greeting.said
        talk.say("the ranger attacks the orc")
        home.unlink()
    assert sit(table)["Orc"].health == 1
