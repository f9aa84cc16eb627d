"""Taps and typed lines, well formed or not."""

import json
import random

import pytest

from combat.core.binding import slots_of
from combat.games import game_names
from talebox.conversation.commands import BOX_COMMANDS
from talebox.conversation.loop import Loop
from talebox.screen.grown_up.commands import Objection, obey, read_command
from talebox.screen.view import ScreenView
from talebox.screen.web.bodies import LARGEST_BODY
from talebox.screen.web.taps import COMMANDS_IN_A_BURST
from tests.support.screen import DUEL, Screen
from tests.support.talk import Talk

JSON = {"content-type": "application/json"}
RANDOM_TAPS = 300
ODD_VALUES = ["@me", "@first", "@", "?", "<b>", "{actor}", "__class__", "3", "x" * 999, 0, 1, 999, [2, 3]]
MALFORMED = {
    b"": 400,
    b"[1]": 400,
    b"\xff\xfe": 400,
    b'{"text": "\\ud800"}': 400,
    b"[" * 5000: 400,
    b"{}": 422,
    b'{"text": " "}': 422,
    b'{"text": 3}': 422,
    b'{"text": "undo", "action": "undo"}': 422,
    b'{"text": "%s"}' % (b"a" * 1001): 422,
    b'{"action": "dance"}': 422,
    b'{"action": "charge"}': 422,
    b'{"action": "new_sitting"}': 422,
    b'{"action": "attack", "target": null}': 422,
    b'{"action": "attack", "target": {}}': 422,
    b'{"action": "attack", "target": []}': 422,
    b'{"action": "attack", "target": 3}': 422,
    b'{"action": "attack", "victim": "Goblin"}': 422,
    b'{"action": "hurt", "target": "Knight", "amount": "lots"}': 422,
    b'{"action": "hurt", "target": "Knight", "amount": true}': 422,
    b'{"action": "hurt", "target": "Knight", "amount": -1}': 422,
    b'{"action": "hurt", "target": "Knight", "amount": "99999"}': 422,
    b'{"action": "hurt", "target": "Knight", "amount": 1e400}': 422,
    b'{"action": "set_level", "level": "gory"}': 422,
    b'{"action": "set_sounds"}': 422,
    b'{"action": "switch_game", "game": "../x"}': 422,
    b'{"action": "answer"}': 422,
    b'{"action": "answer", "value": []}': 422,
    b'{"action": "answer", "value": "yes"}': 409,
    b" " * (LARGEST_BODY + 1): 413,
}


def test_a_tap_is_narrated_and_can_be_undone():
    with Screen(toml=DUEL, dice=[6, 1]) as screen:
        before = screen.state
        result = screen.tap("attack", actor="knight", target="goblin").json()
        assert result == {
            "outcome": "done",
            "command": {"action": "attack", "actor": "Knight", "target": "Goblin"},
            "said": screen.replies[-1].said,
        }
        assert screen.state.find("Goblin").health == 1
        assert screen.box.post("/grown-up/command", json={"text": "undo"}).json()["outcome"] == "done"
        assert screen.state == before


def test_a_command_that_names_its_step_is_obeyed_only_at_that_step():
    with Screen(toml=DUEL) as screen:

        def hurt(step):
            body = {"action": "hurt", "target": "Knight"}
            return screen.box.post("/grown-up/command", json=body, headers={"if-match": step})

        step = f'"{screen.scene()["step"]}"'
        screen.say("who is left")
        first, repeated = hurt(step), hurt(step)
        screen.say("undo")
        statuses = [one.status_code for one in (first, repeated, hurt(step), hurt(first.headers["etag"]))]
        assert (statuses, screen.state.find("Knight").wounds) == ([200, 412, 412, 412], 0)


def test_what_the_rules_refuse_is_said_rather_than_an_error():
    with Screen(toml=DUEL) as screen:
        result = screen.tap("attack", target="Dragon").json()
        assert result["outcome"] == "refused"
        assert "dragon" in result["said"].lower()


def test_a_malformed_command_gets_one_clear_line_and_changes_nothing():
    with Screen(toml=DUEL) as screen:
        before, replies = screen.state, len(screen.replies)
        for body, status in MALFORMED.items():
            response = screen.box.post("/grown-up/command", content=body, headers=JSON)
            assert response.status_code == status, body[:80]
            assert len(response.text.splitlines()) == 1
        endless = (b" " * 1000 for _ in range(LARGEST_BODY // 1000 + 1))
        assert screen.box.post("/grown-up/command", content=endless, headers=JSON).status_code == 413
        assert (screen.state, len(screen.replies)) == (before, replies)


def test_an_answer_has_to_fit_the_question():
    with Screen(toml='dice = "table"\n' + DUEL, dice=[1, 1]) as screen:
        screen.tap("attack", actor="Knight", target="Goblin")
        assert screen.controls["question"]["dice"] == [1, 6]
        assert screen.tap("answer", value="yes").status_code == 422
        assert screen.tap("answer", value=9).json()["outcome"] == "asked"
        assert screen.tap("answer", value=[6]).json()["outcome"] == "asked", "the Knight may slam"
        assert screen.tap("roll_dice").json()["outcome"] == "done"

        screen.tap("start_fight", new=1)
        assert [one["label"] for one in screen.controls["question"]["choices"]] == ["Yes", "No"]
        assert screen.tap("answer", value=[3]).status_code == 422
        assert screen.tap("answer", value="no").status_code == 200
        assert screen.state.find("Goblin").health == 1


def test_a_flood_of_commands_is_refused(monkeypatch):
    monkeypatch.setattr("talebox.screen.web.taps.BURST_SECONDS", 3600)
    with Screen(toml=DUEL) as screen:
        statuses = [screen.tap("stop").status_code for _ in range(COMMANDS_IN_A_BURST + 1)]
        assert statuses == [200] * COMMANDS_IN_A_BURST + [429]


@pytest.mark.parametrize("rules", game_names())
def test_no_slot_value_breaks_the_game_or_the_screen(rules):
    chance, session = random.Random(1), Talk(rules).session
    view = ScreenView(Loop(session))
    slots = dict.fromkeys(BOX_COMMANDS.keys() - {"switch_game"}, ("target", "name"))
    slots |= {action: slots_of(kind) for action, kind in session.match.game.commands.items()}
    obeyed = 0
    for _ in range(RANDOM_TAPS):
        action = chance.choice(sorted(slots.keys() - {"is_fair"}))
        names = [fighter.name for fighter in session.match.state.fighters]
        body = {"action": action} | {
            slot: chance.choice(
                names if slot in ("actor", "target") and chance.random() < 0.8 else ODD_VALUES
            )
            for slot in slots[action]
            if chance.random() < 0.6
        }
        question = view.scene.controls.question
        if question and question.choices and chance.random() < 0.7:
            body = {"action": "answer", "value": chance.choice(question.choices).value}
        reply = obey(session, read_command(json.dumps(body).encode()))
        if isinstance(reply, Objection):
            assert body["action"] != "answer", "a button that the page offers must work"
        else:
            view.show(reply, session)
            obeyed += reply.outcome == "done"
    assert obeyed > RANDOM_TAPS / 20
    session.close()
