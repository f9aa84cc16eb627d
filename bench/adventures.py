"""How long do the adventures last, and how hard are their fights?

python -m bench.adventures [--parties 3]

Each is played through the whole app. Its minutes are the box's words at an ordinary speaking pace,
plus a stated allowance for each thing that the table says. No child was timed.
"""

import argparse
import random
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from combat.core.events import FightEnded
from combat.core.play import Given, Play
from combat.core.state import Order
from combat.games import game_names
from intents.meaning import ANSWER, Intent
from talebox.adventures.engine.standing import Standing
from talebox.adventures.library import built_in
from talebox.adventures.model import WAYS
from talebox.adventures.pacing import WORDS_A_MINUTE
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.tables import starter_table

SECONDS_TO_ANSWER = {"fight": 10, "choice": 20, "riddle": 25}
PEACEFUL_FIGHTS = 1 / 3
CHILDREN = ("Mia", "Leo", "Ava", "Sam", "Ida")
FIRST_SEED = 200
"""The stories and their pacing were adjusted on lower ones."""
MOST_TURNS = 500


@dataclass
class Evening:
    minutes: float = 0.0
    fights: int = 0
    won: int = 0


def table_text(rules: str, heroes: int) -> str:
    """A hero for each child, of the starter party's kinds in turn."""
    kinds = [hero.kind for hero in starter_table(rules).first_state(0).side("heroes") if not hero.companion]
    entries = (
        f'[[heroes]]\nname = "{CHILDREN[one]}"\nlike = "{kinds[one % len(kinds)]}"' for one in range(heroes)
    )
    return "\n".join([f'rules = "{rules}"', *entries])


def next_move(session: Session, story: Standing, chance: random.Random) -> tuple[str, Intent]:
    """The kind of moment, and what a family does in it."""
    if question := session.question:
        return "fight", Intent(ANSWER, {"value": question.fallback or question.choices[0]})
    if story.is_fighting:
        temper = random.Random(f"{story.state.dice.seed} {story.scene.name}")
        if temper.random() < PEACEFUL_FIGHTS:
            return "fight", Intent("win_over", {"way": temper.choice(WAYS)})
        order = session.match.game.sensible_order(
            Play(story.state, Order("carry_on"), Given(unattended=True))
        )
        return "fight", Intent(order.action, order.slots)
    if riddle := story.scene.riddle:
        return "riddle", chance.choice([Intent("guess", {"guess": riddle.answers[0]}), Intent("hint")])
    return "choice", Intent("choose", {"choice": chance.choice(story.offered).say})


def play(table: Path, start: Intent, seed: int, minutes: int | None = None) -> Evening:
    session, chance = Session(Launch(table=table, seed=seed, saved=False)), random.Random(seed)
    evening, (moment, intent) = Evening(), ("choice", start)
    for turn in range(MOST_TURNS):
        reply = session.tap(intent)
        evening.minutes += len(reply.said.split()) / WORDS_A_MINUTE + SECONDS_TO_ANSWER[moment] / 60
        results = [event.result for event in reply.events if isinstance(event, FightEnded)]
        evening.fights, evening.won = evening.fights + len(results), evening.won + results.count("won")
        story = session.match.story
        assert story
        if story.journey.ended:
            session.close()
            return evening
        moment, intent = next_move(session, story, chance)
        if minutes and not turn:
            evening, moment, intent = Evening(), "fight", Intent("time_left", {"amount": minutes})
    raise RuntimeError(f"{start} did not end")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parties", type=int, default=3, help="for each adventure and size of party")
    seeds = range(FIRST_SEED, FIRST_SEED + parser.parse_args().parties)
    print("| Adventure | Minutes: 1 hero | 3 | 5 | Fights won: 1 hero | 3 | 5 | Told ten minutes: 3 heroes |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for rules in game_names():
            tables = [Path(folder, f"{heroes}.toml") for heroes in (1, 3, 5)]
            for table in tables:
                table.write_text(table_text(rules, int(table.stem)), encoding="utf-8")
            names = [book.adventure.name for book in built_in(rules)]
            starts = {name: Intent("start_adventure", {"adventure": name}) for name in names}
            for name, start in (starts | {f"Made up, {rules}": Intent("make_adventure")}).items():
                sizes = [[play(table, start, seed) for seed in seeds] for table in tables]
                cells = [f"{median(one.minutes for one in size):.0f}" for size in sizes]
                cells += [
                    f"{sum(one.won for one in size) / sum(one.fights for one in size):.0%}" for size in sizes
                ]
                hurried = [play(tables[1], start, seed, minutes=10).minutes for seed in seeds]
                print(
                    f"| {name} | {' | '.join(cells)} | {min(hurried):.0f} to {max(hurried):.0f} |", flush=True
                )


if __name__ == "__main__":
    main()
