"""What the pages are told, through real HTTP."""

import re
from importlib import resources
from typing import get_args
from xml.etree import ElementTree

import pytest

from combat.games import game_names
from combat.games.tales_and_tails.sheet import Condition
from talebox.conversation.session import Session
from talebox.running.loop import Activity
from talebox.screen.portraits import portrait_of
from talebox.tables import starter_table
from tests.support.screen import DUEL, Screen, scenes

STATIC = resources.files("talebox.screen") / "static"
SECRET = """
rules = "chima"
magic_word = "Fizz Pop"
heroes = [{ name = "Rogo", like = "Rhino" }]
monsters = [{ name = "Minion", defense = 97, health = 50 }]
"""


def test_a_stream_follows_the_fight_and_the_box():
    with Screen(toml=DUEL, dice=[5, 1]) as screen, screen.box.stream("GET", "/events") as response:
        stream = scenes(response)
        first = next(stream)
        assert (first["whose_go"], first["roll"], first["activity"]) == ("Knight", None, "listening")

        reply = screen.say("the knight attacks the goblin")
        after = next(stream)
        assert after["caption"] == reply.said
        assert [one["health"] for one in after["fighters"] if one["name"] == "Goblin"] == [1]
        assert (after["roll"]["by"], after["roll"]["faces"], after["roll"]["result"]) == (
            "Knight",
            [5],
            "hit",
        )

        screen.activity = "speaking"
        assert next(stream) == {**after, "activity": "speaking"}

        screen.say("undo")
        undone = next(stream)
        assert (undone["roll"], undone["fighters"]) == (None, first["fighters"])


def test_the_screen_follows_a_change_of_game():
    with Screen() as screen:
        screen.say("roll a d twenty")
        assert screen.scene()["roll"]["sides"] == 20
        screen.tap("switch_game", game="tales-and-tails")
        scene = screen.scene("/grown-up/events")
        assert (scene["title"], scene["roll"]) == ("Tales & Tails", None)
        assert [one["name"] for one in scene["fighters"]] == [one.name for one in screen.state.fighters]
        assert {"value": "break_darkness", "label": "Hug"} in scene["controls"]["menus"]["moves_at_foes"]


def test_secrets_chatter_and_the_magic_word_never_reach_the_children():
    with Screen("chima", SECRET) as screen:
        told = []
        for words in ("Rogo attacks the minion", "why", "fizz pop undo", "pass the marmalade please"):
            screen.say(words)
            told.append(str(screen.scene()).lower())
        assert not re.search(r"9[78]|ninety|fizz|marmalade", " ".join(told))

        screen.box.post("/grown-up/unlock", json={"word": "fizz pop"})
        controls = screen.controls
        assert controls["details"][-1]["secrets"] == {"defense": 97}
        assert controls["heard"] == "fizz pop undo"


def test_a_question_outlasts_an_aside_and_goes_when_it_lapses():
    with Screen() as screen:
        asked = screen.tap("attack", actor="Knight").json()
        screen.say("who is left")
        with screen.box.stream("GET", "/grown-up/events") as response:
            stream = scenes(response)
            question = next(stream)["controls"]["question"]
            assert question["words"] == asked["said"]
            assert [one["value"] for one in question["choices"]] == list(screen.loop.session.question.offered)
            screen.loop.post(Session.lapse).result()
            assert next(stream)["controls"]["question"] is None


@pytest.mark.parametrize("rules", game_names())
def test_every_creature_has_a_picture_of_its_own(rules):
    creatures = list(starter_table(rules).game.catalogue.creatures)
    pictures = {portrait_of(one.name, one.name, one.side) for one in creatures}
    assert len(pictures - {"hero", "monster"}) == len(creatures)


@pytest.mark.parametrize(
    ("name", "kind", "side", "picture"),
    [
        ("Raven", "Knight", "heroes", "knight"),
        ("Baby Dragon", "Orc", "monsters", "dragon"),
        ("Grumbles", "Orc", "monsters", "orc"),
        ("Giant FROGS", "Giant FROGS", "monsters", "toad"),
        ("Sock Monster", "Sock Monster", "monsters", "monster"),
        ("미아", "미아", "heroes", "hero"),
    ],
)
def test_a_familys_own_fighters_get_a_fitting_picture(name, kind, side, picture):
    assert portrait_of(name, kind, side) == picture


def test_the_page_has_a_drawing_for_each_condition_and_activity():
    script = (STATIC / "pieces.js").read_text(encoding="utf-8")
    pictures = dict(re.findall(r'^ +"?([a-z ]+)"?: \[?"([a-z-]+)"', script, re.MULTILINE))
    drawn = {symbol.get("id") for symbol in ElementTree.fromstring((STATIC / "icons.svg").read_bytes())}
    assert {*get_args(Activity), *get_args(Condition)} <= pictures.keys()
    assert set(pictures.values()) <= drawn
