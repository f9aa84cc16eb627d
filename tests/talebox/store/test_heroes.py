"""No edit of a table file, and nothing said aloud, loses a hero."""

import os
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.core.names import name_key
from intents.meaning import Intent
from tests.support.sittings import sit
from tests.support.talk import Talk

EARN = ("Mia loses two hearts", "Mia finds a healing potion")


def write(table, *heroes, rules="mighty-quest", **keys):
    entries = [{"name": hero, "like": "Knight"} if isinstance(hero, str) else hero for hero in heroes]
    table.write_text(tomlkit.dumps({"rules": rules, "heroes": entries, **keys}))


@pytest.fixture
def mia(table):
    write(table, "Mia", "Leo")
    hero = sit(table, *EARN)["Mia"]
    assert (hero.wounds, "Healing Potion" in hero.items) == (2, True)
    return hero


@pytest.mark.parametrize("for_a_night", [["Leo"], ["Mai", "Leo"], ["Sam", "Leo"], [{"name": "Mai"}, "Leo"]])
def test_a_hero_who_is_taken_out_or_misspelt_comes_back_whole(table, mia, for_a_night):
    write(table, *for_a_night)
    assert sit(table, "Leo loses a heart")["Mia"] is None
    write(table, "Mia", "Leo")
    talk = sit(table)
    assert (talk["Mia"], talk["Leo"].wounds, talk.question) == (mia, 1, None)


def test_a_level_outlasts_a_night_off_though_the_file_states_the_first(table):
    pip = {"name": "Pip", "spark": 10}
    write(table, pip, {"name": "Hazel"}, rules="tales-and-tails")
    first, grown = sit(table)["Pip"], sit(table, "everyone gets five hundred spark points")["Pip"]
    assert (first.sheet.progress.level, grown.sheet.progress.level) == (1, 3)
    write(table, {"name": "Hazel"}, rules="tales-and-tails")
    sit(table)
    write(table, pip, {"name": "Hazel"}, rules="tales-and-tails")
    assert sit(table)["Pip"] == grown


def test_what_is_earned_under_a_misspelt_name_is_kept(table, mia):
    write(table, "Mai", "Leo")
    assert "new name" not in sit(table, "Mai loses a heart").greeting.said
    write(table, "Mia", "Leo")
    talk = sit(table)
    assert (talk["Mia"].wounds, len(talk.state.side("heroes"))) == (3, 2)


def test_a_hero_removed_aloud_is_added_again_whole(table, mia):
    sit(table, "remove Mia from the party")
    assert sit(table, "add a hero called mia")["Mia"] == mia


@pytest.mark.parametrize("entry", [{}, {"like": "Ranger"}, {"like": "Ranger", "items": ["Healing Potion"]}])
def test_a_hero_added_aloud_and_then_written_down_is_the_same_hero(table, entry):
    write(table, "Leo")
    mia = sit(table, "add a hero called Mia like the ranger", *EARN)["Mia"]
    write(table, "Leo", {"name": "Mia", **entry})
    assert sit(table)["Mia"] == mia


@pytest.mark.parametrize(
    ("answers", "wounds"), [(["yes"], 2), (["no", "yes"], 1), (["no", "no"], 0), ([], 0)]
)
def test_of_two_knights_it_asks_which_was_renamed(table, mia, answers, wounds):
    sit(table, "Leo loses a heart")
    write(table, "Sir Pickles")
    talk = sit(table, *answers)
    assert "Is Sir Pickles a new name for Mia?" in talk.greeting.said
    assert [(hero.name, hero.wounds) for hero in talk.state.side("heroes")] == [("Sir Pickles", wounds)]


def test_the_player_tells_two_knights_apart(table):
    write(table, *({"name": name, "like": "Knight", "player": f"{name}son"} for name in ("Mia", "Leo")))
    sit(table, "Leo loses a heart")
    write(table, {"name": "Sir Pickles", "like": "Knight", "player": "Leoson"})
    talk = sit(table)
    assert (talk["Sir Pickles"].wounds, talk.question) == (1, None)


def test_a_guest_in_a_heros_place_need_not_have_her_things(table, mia):
    write(table, "Sam", "Leo")
    assert sit(table, "no")["Sam"].wounds == 0


def test_loot_outlasts_a_night_without_its_definition(table):
    cocoa = [{"name": "Cocoa", "like": "Sandwich"}]
    write(table, "Mia", items=cocoa)
    sit(table, "Mia finds a cocoa")
    write(table, "Mia")
    assert "Cocoa" not in sit(table)["Mia"].items
    write(table, "Mia", items=cocoa)
    assert "Cocoa" in sit(table)["Mia"].items


NAMES = st.sampled_from(["Mia", "Mai", "Leo", "Sam", "Sir Pickles"])
ENTRIES = st.fixed_dictionaries({"name": NAMES, "like": st.sampled_from(["Knight", "Knight", "Ranger"])})
EVENTS = st.one_of(
    st.tuples(st.just("edit"), st.lists(ENTRIES, min_size=1, max_size=3, unique_by=lambda one: one["name"])),
    st.tuples(st.sampled_from(["remove_hero", "add_hero"]), NAMES),
    st.tuples(st.sampled_from(["new", "restart", "move", "yes", "no"]), st.none()),
)


class Family:
    """Every hero is given a keepsake that no other has, as soon as they are seen."""

    def __init__(self, folder):
        self.table = folder / "0.toml"
        self.keepsakes = [{"name": f"Keepsake {number}", "like": "Sandwich"} for number in range(60)]
        self.given = {}
        write(self.table, "Mia", "Leo", items=self.keepsakes)
        self.talk = Talk(None, table=self.table, saved=True)

    def restart(self, **launch):
        self.talk.close()
        self.talk = Talk(None, table=self.table, saved=True, **launch)

    def do(self, action, **slots):
        return self.talk.session.tap(Intent(action, slots))

    def live(self, event, detail):
        if event == "edit":
            write(self.table, *detail, items=self.keepsakes)
        if event == "move":
            self.table = self.table.rename(self.table.with_stem(f"{self.table.stem}0"))
        if event in ("edit", "move", "new", "restart"):
            self.restart(new=event == "new")
        elif event in ("yes", "no"):
            self.do("answer", value=event)
        elif event == "add_hero" or self.talk[detail]:
            self.do(event, **{"name" if event == "add_hero" else "target": detail})

    def reward(self):
        for hero in self.talk.state.side("heroes"):
            keepsake = self.keepsakes[len(self.given)]["name"]
            assert self.do("find_item", target=hero.name, item=keepsake).outcome == "done"
            self.given[keepsake] = self.talk.session.matches.party.id, self.talk[hero.name].items

    def brought_back(self, party):
        """Everything that the party's heroes carry, once each has been called back by name."""
        assert self.do("play_party", id=party).outcome == "done"
        carried = [hero.items for hero in self.talk.state.side("heroes")]
        for name in {name_key(hero.name): hero.name for hero in self.talk.state.aside}.values():
            if not self.talk[name]:
                assert self.do("add_hero", name=name).outcome == "done"
                carried.append(self.talk[name].items)
        return carried


@settings(max_examples=30)
@given(st.lists(EVENTS, min_size=3, max_size=9))
def test_after_anything_every_hero_who_ever_existed_can_be_brought_back_whole(events):
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, TALEBOX_HOME=folder):
        family = Family(Path(folder))
        for event, detail in events:
            if not (family.talk.question and event in ("yes", "no")):
                family.reward()
            family.live(event, detail)
        family.restart()
        with closing(family.talk):
            carried = {
                party: family.brought_back(party) for party in {party for party, _ in family.given.values()}
            }
        for party, items in family.given.values():
            assert any(set(items) <= set(now) for now in carried[party]), items
