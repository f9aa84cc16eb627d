import shutil
from contextlib import closing
from dataclasses import dataclass

import pytest

from talebox.errors import UserError
from talebox.store.household import PartyField, Register
from tests.support.duel import DUEL
from tests.support.sittings import kept, new_game, sit
from tests.support.talk import Talk

MIA_AND_LEO = (*new_game("Mia is the ranger", "Leo is the knight", level="brave"), "Leo loses two hearts")
SAM = new_game("Sam is the paladin")


def rules_of(talk):
    return talk.session.match.loaded.rules


def players(talk):
    return [hero.player for hero in talk.state.side("heroes") if hero.player]


@pytest.mark.parametrize(
    "words", ["play Mia and Leo's game", "let's play leo and mia's game", "can you open Mia's game"]
)
def test_a_second_group_gets_its_own_party_and_the_first_is_called_up_by_voice(words):
    sit(None, *MIA_AND_LEO, "Mia attacks the goblin", "we run away", "goodbye", "yes")
    assert "Mia and Leo's game safe" in sit(None, *SAM).reply.said
    assert kept() == ["Sam", "Mia and Leo"]
    assert sit(None, "what happened last time").reply.outcome == "refused"
    talk = sit(None, words)
    assert (players(talk), talk["Knight"].wounds >= 2) == (["Mia", "Leo"], True)
    assert talk.session.match.preferences.level == "brave"
    assert "got away" in sit(None, "what happened last time").reply.said
    assert players(sit(None, party="Sam's game")) == ["Sam"]


def test_the_parties_are_listed_and_an_unknown_one_is_refused():
    talk = Talk()
    said = talk.say(*MIA_AND_LEO, *SAM, "what games have we saved").said
    assert all(words in said for words in ("two games", "Sam, in Mighty Quest, which", "Mia and Leo"))
    assert talk.say("play Bartholomew's game").outcome == "refused"
    with pytest.raises(UserError, match="no party called"):
        Talk(party="Bartholomew")


def test_it_asks_which_when_a_child_is_in_several():
    talk = Talk()
    talk.say(*MIA_AND_LEO, *new_game("Mia is the knight", "Ava is the ranger"), *SAM, "play Mia's game")
    assert "Mia and Ava" in talk.reply.said
    talk.say("no", "yes")
    assert players(talk) == ["Mia", "Leo"]


@pytest.mark.parametrize("change", [SAM, ("let's play chima",)])
def test_undo_takes_back_a_change_of_party_and_touches_neither(change):
    chima = sit(None, "Rogo loses two hearts", rules="chima").state
    before = sit(None, *MIA_AND_LEO).state
    sit(None, *change)
    assert sit(None, "undo").state == before
    assert sit(None).state == before
    assert sit(None, rules="chima")["Rogo"].health == chima.find("Rogo").health


def test_a_move_begun_after_a_change_of_party_is_undone_first():
    sit(None, "we'll use real dice")
    talk = sit(None, "let's play chima", "let's play mighty quest", "the knight attacks the goblin", "undo")
    assert (rules_of(talk), talk.question) == ("mighty-quest", None)


def test_a_restart_with_a_table_follows_the_game_in_play_until_the_file_is_edited(table):
    table.write_text('magic_word = "shazam"\n' + DUEL)
    sit(table, "shazam, let's play chima")
    talk = sit(table, "undo")
    assert (rules_of(talk), talk.reply.outcome) == ("chima", "refused")
    assert rules_of(sit(table, rules="mighty-quest")) == "mighty-quest"
    sit(table, "shazam, let's play chima")
    table.write_text(DUEL)
    assert rules_of(sit(table)) == "mighty-quest"


def test_a_player_is_still_known_in_another_game():
    talk = sit(None, "Mia is the ranger", "let's play chima", "Mia attacks")
    assert talk.reply.outcome != "ignored"
    assert players(talk) == players(sit(None, rules="tales-and-tails")) == ["Mia"]


def test_another_group_does_not_take_over_a_groups_party_in_another_game():
    sit(None, *MIA_AND_LEO, "let's play chima")
    assert players(sit(None, *SAM, "let's play chima")) == ["Sam"]
    assert players(sit(None, "let's play mighty quest")) == ["Sam"]


def test_how_a_name_sounds_is_known_in_every_game_until_it_is_undone():
    learn = ("Mia is the ranger", "learn Mia's name", *["meeya"] * 3)
    assert "meeya" in sit(None, *learn, "let's play chima", "who is left")["Rogo"].sounds_like
    assert "meeya" not in sit(None, "undo", "undo")["Ranger"].sounds_like
    talk = sit(None, "let's play tales and tails", "who is left")
    assert not any("meeya" in hero.sounds_like for hero in talk.state.side("heroes"))


@pytest.mark.parametrize("words", [("new game", "chima", "never mind"), ("let's play chima",)])
def test_one_partys_level_never_becomes_anothers(words):
    sit(None, "Rogo loses a heart", rules="chima")
    sit(None, "make it brave", *words)
    assert sit(None, rules="chima").session.match.preferences.level == "gentle"


def test_two_boxes_play_different_parties_at_once(table):
    with closing(Talk(None, table=table, saved=True)) as one, closing(Talk("chima", saved=True)) as other:
        for _ in range(2):
            one.say("the knight loses a heart")
            other.say("Rogo loses a heart")
        assert one.say("let's play chima").outcome == "refused"
        assert "could not forget" in one.say("forget everything", "yes").said
    assert (sit(table)["Knight"].wounds, sit(None, rules="chima")["Rogo"].wounds) == (2, 2)


def test_a_moved_table_file_takes_its_game_with_it(table, tmp_path):
    sit(table, "the knight loses two hearts")
    moved = table.rename(tmp_path / "friday.toml")
    talk = sit(moved)
    assert (talk["Knight"].wounds, talk.question, len(kept())) == (2, None, 1)
    assert sit(shutil.copy(moved, table))["Knight"].wounds == 0


@pytest.mark.parametrize(("answer", "wounds"), [("yes", 2), ("no", 0)])
def test_it_asks_about_a_file_that_was_moved_and_edited(table, tmp_path, answer, wounds):
    sit(table, "the knight loses two hearts")
    moved = table.rename(tmp_path / "friday.toml")
    moved.write_text(DUEL + '[[heroes]]\nname = "Zoë"\n')
    talk = sit(moved, answer)
    assert "carry on with" in talk.greeting.said
    talk = sit(moved)
    assert (talk["Knight"].wounds, talk["Zoë"].in_play, talk.question) == (wounds, True, None)


@pytest.mark.parametrize("fate", ["deleted", "given to other heroes"])
def test_a_party_outlives_its_table_file(table, fate):
    table.write_text(
        'heroes = [{ name = "Mia", items = ["Cocoa"] }]\nitems = [{ name = "Cocoa", like = "Sandwich" }]'
    )
    mia = sit(table, "Mia loses a heart")["Mia"]
    table.write_text('heroes = [{ name = "Sam" }]')
    if fate == "deleted":
        table.unlink()
        table = None
    sit(table, new=True)
    assert sit(table, "play Mia's game").state.side("heroes") == [mia]
    assert sit(table).state.side("heroes") == [mia]
    assert sit(table, "Mia drinks the cocoa")["Mia"].wounds == 0


@dataclass(frozen=True)
class Pet:
    name: str
    tricks: tuple[str, ...] = ()


PETS, PLACE = Register("pets", Pet), PartyField("place", Pet)


def keep(talk, change):
    match = talk.session.match
    match.step_to(match.last_order, change(match.history.snapshot))


def test_the_household_outlasts_games_and_undo_takes_back_only_what_its_step_added(table):
    with closing(Talk(None, table=table, saved=True)) as one, closing(Talk("chima", saved=True)) as other:
        one.say("louder"), other.say("louder")
        pets = one.session.match.history.household
        keep(one, lambda snapshot: PETS.put(PETS.put(snapshot, "cat", Pet("Tom")), "dog", Pet("Rex")))
        keep(other, lambda snapshot: PETS.put(snapshot, "dog", Pet("Rex", ("sit",))))
        pets.keep(PETS, "fish", Pet("Bob"))
        keep(one, lambda snapshot: PETS.remove(snapshot, "cat"))
        assert list(pets[PETS]) == ["dog", "fish"]
        one.say("undo")
        assert pets[PETS]["cat"] == Pet("Tom")
        one.say("undo")
        assert pets[PETS] == {"dog": Pet("Rex", ("sit",)), "fish": Pet("Bob")}
    with closing(Talk(None, table=table, saved=True, new=True)) as talk:
        assert list(talk.session.match.history.household[PETS]) == ["dog", "fish"]


def test_a_party_field_is_saved_and_steps_back(table):
    with closing(Talk(None, table=table, saved=True)) as talk:
        talk.say("louder")
        keep(talk, lambda snapshot: PLACE.set(snapshot, Pet("Rex", ("sit",))))
    assert PLACE.of(sit(table).session.match.history.snapshot) == Pet("Rex", ("sit",))
    assert PLACE.of(sit(table, "undo").session.match.history.snapshot) is None


def test_a_trophy_outlasts_later_steps_and_a_restart(table):
    table.write_text(
        'heroes = [{ name = "Knight" }]\nmonsters = [{ name = "Goblin" }]\nhouse_rules.treasure = false'
    )
    sit(table, "the knight attacks the goblin", "louder", dice=[6, 6])
    with closing(Talk(None, table=table, saved=True)) as talk:
        assert [(step.result, step.foes) for step in talk.session.match.history.save.endings()] == [
            ("won", "a Goblin")
        ]
