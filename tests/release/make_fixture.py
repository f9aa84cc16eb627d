"""Plays a family's evening into the fixture of the present format: `python -m tests.release.make_fixture`.

Run it for a format that is not yet released. A released format's fixture is never made again.
"""

import shutil
from contextlib import closing
from pathlib import Path

from bench.soak.family import Family
from bench.soak.rig import scratch_home
from talebox.store.database import FORMAT_VERSION
from tests.support.sittings import run_sql, store_file
from tests.support.talk import Talk

FIXTURES = Path(__file__).parents[1] / "fixtures"
EVENINGS = {
    "mighty-quest": [
        "you roll the dice",
        *("let's make a monster", "Gerald", "big", "tickling", "the hoover", "blurp", "Gerald appears"),
        *(
            "Zoë finds a rainbow wand that heals",
            "learn Leo's name",
            *["leeo"] * 3,
            "remove Buzz from the party",
        ),
    ],
    "tales-and-tails": ["you roll the dice", "I have a pet owl called Hoot", "make Gerald smaller", "slower"],
    "chima": ["you roll the dice", "make us an easy fight", "Rogo wears a red hat"],
}
MOVES = 8
LAST = {"tales-and-tails": ["we run away", "make up an adventure"]}


def main():
    with scratch_home():
        for rules, sentences in EVENINGS.items():
            with closing(Talk(None, table=FIXTURES / "format-1" / f"{rules}.toml", saved=True)) as talk:
                family = Family(seed=1)
                for sentence in sentences:
                    assert talk.session.type(sentence, magic=True).outcome in ("done", "asked"), sentence
                for _ in range(MOVES):
                    talk.session.type(family.next_command(talk.session), magic=True)
                for sentence in LAST.get(rules, ()):
                    talk.session.type(sentence, magic=True)
        # The table files are found by their contents, as files that have been moved are.
        run_sql(
            store_file(), "UPDATE parties SET seat = CAST(rules || '.toml' AS BLOB)", "DELETE FROM in_play"
        )
        run_sql(store_file(), "VACUUM")
        folder = FIXTURES / f"format-{FORMAT_VERSION}"
        folder.mkdir(exist_ok=True)
        shutil.copyfile(store_file(), folder / store_file().name)


if __name__ == "__main__":
    main()
