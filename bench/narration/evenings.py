"""Three evenings of each game, with the box switched off between them: what is heard twice, and who waits.

A story sentence is any that is not dice, a question or an invitation. It is a repeat if the same words were
said on an earlier evening. A stretch runs from one question to a child to the next.
"""

import os
import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from combat.core.play import Given, Play
from combat.core.questions import Question
from combat.core.state import Order
from combat.games import game_names
from intents.meaning import ANSWER, Intent
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.reply import Reply
from voice.tts.speakable import sentences

EVENINGS = 3
FIGHTS_AN_EVENING = 3
MOST_MOVES_AN_EVENING = 400
WORDS_A_SECOND = 2.9
"""The system voice's pace."""

Evening = list[Reply]


@dataclass(frozen=True)
class Score:
    sentences: int
    repeats: int
    longest: float
    """In seconds."""


def _move(session: Session, chance: random.Random) -> Intent | None:
    """What a sensible family says next. None when the fight or the adventure is over."""
    match, story = session.match, session.match.story
    if question := session.question:
        return Intent(ANSWER, {"value": question.fallback or question.offered[0]})
    if match.state.phase in ("ready", "fighting"):
        order = match.game.sensible_order(Play(match.state, Order(""), Given(unattended=True)))
        return Intent(order.action, dict(order.slots))
    if story is None or story.journey.ended:
        return None
    if story.scene.riddle:
        return Intent("guess", {"guess": story.scene.riddle.answers[0]})
    return Intent("choose", {"choice": chance.choice(story.offered).say})


def play_evening(launch: Launch, level: str, *, adventure: bool) -> Evening:
    chance = random.Random(launch.seed)
    with closing(Session(launch)) as session:
        said = [session.greeting()]
        if session.match.preferences.level != level:
            session.tap(Intent("set_level", {"level": level}))
        for _ in range(1 if adventure else FIGHTS_AN_EVENING):
            if adventure:
                said.append(session.tap(Intent("start_adventure", {})))
            elif session.match.state.phase != "ready":
                said += [session.tap(Intent("rest", {})), session.tap(Intent("start_fight", {}))]
            while move := _move(session, chance):
                said.append(session.tap(move))
                if len(said) > MOST_MOVES_AN_EVENING:
                    raise RuntimeError(f"{launch.rules} is stuck at: {said[-1].said}")
    return said


def play_evenings(rules: str, seed: int, level: str, *, adventure: bool) -> list[Evening]:
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, TALEBOX_HOME=home):
        launches = (Launch(rules=rules, seed=seed * EVENINGS + night) for night in range(EVENINGS))
        return [play_evening(launch, level, adventure=adventure) for launch in launches]


def story_sentences(evening: Evening) -> list[str]:
    return [sentence for reply in evening for sentence in sentences(reply.narration.story)]


def stretches(evening: Evening) -> Iterator[float]:
    """A reply that ends in a question for the grown-up does not end a stretch."""
    words = 0
    for reply in evening:
        words += len(reply.said.split())
        told = (event for passage in reply.narration.passages[-1:] for event in passage.about)
        if not any(isinstance(event, Question) and event.for_grown_up for event in told):
            yield words / WORDS_A_SECOND
            words = 0


def score(evenings: Sequence[Evening]) -> Score:
    earlier = {sentence for evening in evenings[:-1] for sentence in story_sentences(evening)}
    last = story_sentences(evenings[-1])
    longest = max(seconds for evening in evenings for seconds in stretches(evening))
    return Score(len(last), sum(sentence in earlier for sentence in last), longest)


def report(seeds: Sequence[int], level: str, transcript: Path | None) -> None:
    print(
        "| Game | Play | Story sentences, third evening | Repeats | Longest stretch |\n|---|---|---|---|---|"
    )
    written = []
    for rules in game_names():
        for play in ("fights", "adventures"):
            families = [play_evenings(rules, seed, level, adventure=play == "adventures") for seed in seeds]
            scores = [score(evenings) for evenings in families]
            told, repeats = sum(one.sentences for one in scores), sum(one.repeats for one in scores)
            longest = max(one.longest for one in scores)
            print(f"| {rules} | {play} | {told} | {repeats / told:.1%} | {longest:.1f} s |", flush=True)
            for night, evening in enumerate(families[0], 1):
                written += [f"\n# {rules}, {play}, evening {night}", *(reply.said for reply in evening)]
    if transcript:
        transcript.write_text("\n".join(written), encoding="utf-8")
