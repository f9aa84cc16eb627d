"""A program that followed the first release's manual still works. Add to these; never loosen one."""

import json
from pathlib import Path

import pytest

from talebox.api import Fighter, Game, Heard, Listener, TaleboxError, Turn
from tests.support.cli import talebox
from tests.support.screen import DUEL, Screen

PHRASES = [json.loads(row) for row in Path(__file__).with_name("phrases.jsonl").read_bytes().splitlines()]
FIGHTER_KEYS = {"name", "side", "health", "max_health", "in_play"}
EVENT_FIELDS = {
    "attacked": "actor target hit die bonus total margin damage health_left weapon critical misses_before "
    "hits_before first_blow",
    "left_play": "target by",
    "checked": "actor passed die bonus total needed",
    "healed": "target amount health_left",
    "hurt": "target amount health_left",
    "fight_set": "encounter monsters",
    "fight_ended": "result",
    "invited": "actor",
    "tip": "",
}
FIGHTER_FIELDS = "name kind side health max_health weapon player boss they them their themself"
OUR_PHRASES = """
[rules]
hits = "boops | tickles"

[lists.item]
"Healing Potion" = "red juice"

[[actions.undo]]
say = "whoopsie [daisy]"
examples = ["whoopsie daisy"]

[[actions.heal]]
say = "kiss {target} better"
set = { amount = 1 }
examples = [{ text = "kiss the knight better", target = "Knight" }]
"""


def table_with(folder, key, text):
    (folder / "ours.toml").write_text(text, encoding="utf-8")
    (folder / "table.toml").write_text(f'{key} = "ours.toml"\n{DUEL}', encoding="utf-8")
    return folder / "table.toml"


@pytest.mark.parametrize("row", PHRASES, ids=lambda row: f"{row['rules']}: {row['say']}")
def test_every_phrase_that_was_printed_keeps_its_action(row):
    with Game(row["rules"], seed=1, dice=[4] * 60) as game:
        for sentence in row["before"]:
            game.say(sentence)
        assert row["command"].items() <= game.say(row["say"]).command.items()


def test_a_game_from_python():
    with Game("mighty-quest", table=None, seed=1, dice=[5], saved=False, new=False, engine="auto") as game:
        turn = game.say("the ranger attacks the skeleton king")
        assert game.greeting
        assert game.fighters == turn.fighters
        assert game.say("pass the crisps").command is None
    assert isinstance(turn, Turn)
    assert (turn.heard, turn.outcome) == ("the ranger attacks the skeleton king", "done")
    assert turn.command == {"action": "attack", "actor": "Ranger", "target": "Skeleton King"}
    king = turn.fighters[-1]
    assert isinstance(king, Fighter)
    assert (king.name, king.side, king.health, king.max_health) == ("Skeleton King", "monsters", 3, 4)
    assert king.in_play
    with pytest.raises(TaleboxError):
        Game("chess")


def test_a_listener_from_python(tmp_path):
    (tmp_path / "lamps.toml").write_text('[[actions.paint]]\nsay = "(make | turn) [the] {lamp} {colour}"')
    lists = {"lamp": ["lantern", "candle"], "colour": {"violet": ["violet", "purple"], "green": ["green"]}}
    listener = Listener(tmp_path / "lamps.toml", lists, engine="auto", model=None)
    heard = listener.understand("make the lantern purple")
    assert isinstance(heard, Heard)
    assert (heard.heard, heard.outcome) == ("make the lantern purple", "done")
    assert heard.command == {"action": "paint", "lamp": "lantern", "colour": "violet"}
    assert listener.understand("what a nice candle").outcome == "ignored"


def test_json_lines(tmp_path):
    (tmp_path / "duel.toml").write_text(f'monster_turns = "leader"\n{DUEL}')
    typed = "the knight attacks the goblin\n\npass the crisps\nthe knight attacks the dragon\ngoodbye\nyes\n"
    options = ("--text", "--mute", "--json", "--new", "--seed", 1, "--dice", 6, "--rules", "mighty-quest")
    run = talebox("play", "--table", tmp_path / "duel.toml", *options, typed=typed)
    assert run.status == 0
    assert "heard" not in run.lines[0]
    assert [line["outcome"] for line in run.heard] == ["done", "ignored", "refused", "asked", "done"]
    attack, talk, *_, answer = run.heard
    assert attack["command"] == {"action": "attack", "actor": "Knight", "target": "Goblin"}
    assert (talk["command"], talk["said"], answer["command"]) == (None, "", {"action": "quit"})
    goblin = {"name": "Goblin", "side": "monsters", "health": 1, "max_health": 2, "in_play": True}
    assert goblin.items() <= attack["fighters"][1].items()


def test_routes():
    with Screen(toml=f'monster_turns = "leader"\n{DUEL}', dice=[6]) as screen:
        assert [screen.box.get(page).status_code for page in ("/", "/grown-up")] == [200, 200]
        typed = screen.box.post("/grown-up/command", json={"text": "the knight attacks the goblin"}).json()
        assert typed["command"] == {"action": "attack", "actor": "Knight", "target": "Goblin"}
        assert typed["outcome"] == "done"
        for stream in ("/events", "/grown-up/events"):
            scene = screen.scene(stream)
            assert {"game", "title", "encounter", "phase", "whose_go", "activity"} <= scene.keys()
            assert FIGHTER_KEYS | {"row", "boss", "player", "conditions"} <= scene["fighters"][0].keys()
            assert scene["caption"] == typed["said"]
            roll = {"by": "Knight", "faces": [6], "sides": 6, "result": "hit"}
            assert roll.items() <= scene["roll"].items()
        hurt = {"action": "hurt", "target": "Knight", "amount": 1}
        assert screen.box.post("/grown-up/command", json=hurt).json()["command"] == hurt
        answer = {"action": "answer", "value": "yes"}
        assert screen.box.post("/grown-up/command", json=answer).status_code == 409
        assert screen.box.post("/grown-up/command", json={"action": "juggle"}).status_code == 422
        assert screen.box.post("/grown-up/lock", json={}).is_success


def test_a_phrase_file(tmp_path):
    with Game(table=table_with(tmp_path, "phrases", OUR_PHRASES), dice=[1, 1]) as game:
        said = ("the knight boops the goblin", "whoopsie", "kiss the knight better", "drink the red juice")
        commands = [game.say(sentence).command for sentence in said]
    assert [command["action"] for command in commands] == ["attack", "undo", "heal", "use_item"]
    assert (commands[2]["amount"], commands[3]["item"]) == (1, "Healing Potion")


def test_a_lines_file_with_every_promised_event_and_field(tmp_path):
    lines = [
        f'[[{event}.more]]\nsay = "So {" ".join(f"{{{field}}}" for field in fields.split())}."'
        for event, fields in EVENT_FIELDS.items()
    ]
    lines += [f'[[attacked.more]]\nsay = "So {{actor.{field}}}."' for field in FIGHTER_FIELDS.split()]
    lines.append(
        '[[attacked.story]]\nnotable = true\nwhen = { hit = true, "target.kind" = "Goblin", die = ">=3" }\n'
        'say = "{actor} rolls {die:a} and {target.they:loses/lose} {damage:health}."'
    )
    with Game(table=table_with(tmp_path, "lines", "\n".join(lines)), dice=[6, 1]) as game:
        assert "rolls a six and loses one heart." in game.say("the knight attacks the goblin").said
