"""`python -m tests.support.keep_a_store` writes this format's fixture. Never remake a released one."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from combat.core.state import Order
from intents.meaning import ANSWER, Intent
from talebox.conversation.learning import LEARNT
from talebox.store.database import FORMAT_VERSION
from talebox.store.family import FILE_NAME
from tests.support.sittings import store_file
from tests.support.talk import Talk

FIXTURES = Path(__file__).parents[1] / "fixtures"
EVENINGS = {
    "mighty-quest": [
        Intent("lack_die", {"sides": 20}),
        Intent("set_dice", {"mode": "box"}),
        Intent("invent_monster", {"name": "Gerald", "size": "small", "noise": "boo", "asks": 0}),
        Intent("appear", {"creature": "Gerald"}),
        Intent("invent_item", {"thing": "rainbow wand", "more": "that heals", "target": "Zoë", "asks": 0}),
        Intent("add_spellings", {"target": "Knight", "spellings": "leeo"}),
        Intent("remove_hero", {"target": "Buzz"}),
        Intent("quiet_help", {"target": "Knight"}),
        Intent("never_use", {"name": "skeleton"}),
        Intent("attack", {"actor": "Knight", "target": "Goblin 1"}),
        Intent("attack", {"actor": "Zoë", "target": "Gerald"}),
        Intent("time_left", {"minutes": 10}),
    ],
    "tales-and-tails": [
        Intent("invent_pet", {"thing": "owl", "name": "Hoot", "target": "Pip", "asks": 0}),
        Intent("adjust", {"change": "slower"}),
        Intent("attack", {"actor": "Pip", "target": "Hedgehog"}),
        Intent("escape", {}),
        Intent("make_adventure", {}),
    ],
    "chima": [
        Intent("make_fight", {"difficulty": "easy"}),
        Intent("set_looks", {"target": "Rogo", "looks": "a red hat"}),
        Intent("set_face", {"target": "Rogo", "face": "dragon"}),
        Intent("attack", {"actor": "Amber", "target": "@any"}),
        Intent("roll_dice", {"dice": "1d6"}),
    ],
}


def play(rules, moves):
    with closing(Talk(rules, table=FIXTURES / "format-1" / f"{rules}.toml", saved=True)) as talk:
        talk.session.match.history.household.keep(LEARNT, "whoopsie daisy", Order("undo"))
        for move in moves:
            reply = talk.session.tap(move, magic=True)
            while question := talk.question:
                answer = Intent(ANSWER, {"value": question.fallback or question.offered[0]})
                reply = talk.session.tap(answer, magic=True)
            assert reply.outcome == "done", (move, reply.said)


def main():
    kept = FIXTURES / f"format-{FORMAT_VERSION}" / FILE_NAME
    with tempfile.TemporaryDirectory() as home:
        os.environ["TALEBOX_HOME"] = home
        for rules, moves in EVENINGS.items():
            play(rules, moves)
        kept.parent.mkdir(exist_ok=True)
        kept.unlink(missing_ok=True)
        with closing(sqlite3.connect(store_file(), isolation_level=None)) as store:
            # The tables are found again by their contents, wherever the clone is.
            store.execute("UPDATE parties SET seat = CAST(rules || '.toml' AS BLOB)")
            store.execute("DELETE FROM in_play")
            store.execute("VACUUM INTO ?", (str(kept),))


if __name__ == "__main__":
    main()
