"""What the pages are told, through real HTTP."""

import re
from importlib import resources
from itertools import islice
from typing import get_args
from xml.etree import ElementTree

import pytest

from combat.core.state import Fighter
from combat.games import game_names
from combat.games.tales_and_tails.sheet import Condition
from talebox.conversation.loop import Activity
from talebox.conversation.session import Session
from talebox.screen.picture.heard import MASK
from talebox.screen.picture.portraits import drawing_for, portraits_of
from talebox.tables import starter_table
from tests.support.screen import DUEL, Screen, changes, scenes

STATIC = resources.files("talebox.screen") / "static" / "shared"
SECRET = """
rules = "chima"
magic_word = "Fizz Pop"
heroes = [{ name = "Rogo", like = "Rhino" }]
monsters = [{ name = "Minion", defense = 97, health = 50 }]
"""


def test_a_stream_follows_the_fight_and_the_box():
    with Screen(toml=DUEL, dice=[5, 1]) as screen, screen.box.stream("GET", "/events") as response:
        stream = changes(response)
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
        assert "Hug" in [move["label"] for move in scene["controls"]["moves"]]


def test_secrets_chatter_and_the_magic_word_never_reach_the_children():
    with Screen("chima", SECRET) as screen:
        told = []
        for words in ("Rogo attacks the minion", "why", "fizz pop undo", "pass the marmalade please"):
            screen.say(words)
            told.append(re.sub(r"'(step|hue)': \S+", "", str(screen.scene()).lower()))
        assert not re.search(r"9[78]|ninety|fizz|marmalade", " ".join(told))

        screen.box.post("/grown-up/unlock", json={"word": "fizz pop"})
        assert screen.controls["details"][-1]["secrets"] == {"defense": 97}
        screen.say("fizz pop undo")
        assert screen.scene("/grown-up/events")["heard"]["words"] == f"{MASK} undo"


def test_what_the_grown_up_types_is_not_shown_to_the_children():
    with Screen(toml=DUEL) as screen:
        screen.box.post("/grown-up/command", json={"text": "the answer is marmalade"})
        assert "marmalade" not in str(screen.scene())
        assert "marmalade" in screen.scene("/grown-up/events")["heard"]["words"]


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
            assert any(scene["controls"]["question"] is None for scene in islice(stream, 2))


@pytest.mark.parametrize("rules", game_names())
def test_every_creature_has_a_picture(rules):
    creatures = list(starter_table(rules).game.catalogue.creatures)
    assert [one.name for one in creatures if not drawing_for(one.name)] == []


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
    fighter = Fighter(name=name, group=name, kind=kind, side=side, health=1, max_health=1, sheet=None)
    assert next(portraits_of([fighter])).drawing.partition("-")[0] == picture


def test_the_page_has_a_drawing_for_each_condition_and_activity():
    script = (STATIC / "pieces.js").read_text(encoding="utf-8")
    pictures = dict(re.findall(r'^ +"?([a-z ]+)"?: \[?"([a-z-]+)"', script, re.MULTILINE))
    drawn = {symbol.get("id") for symbol in ElementTree.fromstring((STATIC / "icons.svg").read_bytes())}
    assert {*get_args(Activity), *get_args(Condition)} <= pictures.keys()
    assert set(pictures.values()) <= drawn
