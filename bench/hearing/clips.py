"""The benchmark's parts, each a seeded stream of clips. A smaller run is the start of a larger one."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, zip_longest

import soxr

from bench.hearing import corpus, mixing, product, voices
from bench.hearing.corpus import Expected, Game, Half, Line, Table
from bench.hearing.mixing import Mix, Noise
from bench.hearing.recordings import Recording, Recordings
from voice.audio import SAMPLE_RATE, Samples
from voice.tts.voices import SystemVoice

DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
STRANGERS = (
    *("the sofa", "the cushion", "the teacher", "the plumber", "the door", "the lamp", "the vampire"),
    *(
        "the werewolf",
        "the cat",
        "the dog",
        "Auntie Jo",
        "Uncle Pete",
        "Thomas",
        "Daniel",
        "Harriet",
        "Sophie",
    ),
    *(
        "the robot",
        "the alien",
        "the pumpkin",
        "the turnip",
        "the postman",
        "the ghost",
        "the ogre",
        "the rat",
    ),
)
ABSENT_NUMBERS = ("four", "four", "five", "six", "nine", "twelve", "thirty")
NOBODY: Expected = {"action": ("none",)}
"""It was meant for the box, and no action is right."""


@dataclass(frozen=True)
class Clip:
    line: Line
    mix: Mix
    tags: Mapping[str, str]
    """What the results can be broken down by."""
    expects: str | None = None
    """The kind of answer that the box has asked for, if any."""
    box_words: str = ""
    """Set when the speech is the box's own, and known to be."""


@dataclass(frozen=True)
class Plan:
    half: Half
    games: Sequence[Game]
    recordings: Recordings | None = None
    seed: int = 0
    espeak_only: bool = False

    def rng(self, *stream: object) -> random.Random:
        return random.Random(repr((self.seed, self.half, *stream)))

    def seat(self, index: int) -> tuple[Game, Table]:
        """Goes round the games, and round each game's tables."""
        turn, place = divmod(index, len(self.games))
        tables = self.games[place].tables_of(self.half)
        return self.games[place], tables[turn % len(tables)]

    @property
    def real(self) -> Recordings:
        if self.recordings is None:
            raise ValueError("This part needs real recordings: give --speech.")
        return self.recordings


def attacks(plan: Plan, count: int) -> Iterator[Clip]:
    """Attacks in a quiet room."""
    plan = replace(plan, games=[game for game in plan.games if game.has("attack")])
    for index in range(count if plan.games else 0):
        rng = plan.rng("attacks", index)
        yield _quietly(plan, corpus.draw_command(*plan.seat(index), rng, "attack"), rng)


def clean(plan: Plan, count: int) -> Iterator[Clip]:
    """Commands of every kind in a quiet room."""
    for index in range(count):
        rng = plan.rng("clean", index)
        yield _quietly(plan, corpus.draw_command(*plan.seat(index), rng), rng)


def in_noise(kind: Noise, plan: Plan, count: int) -> Iterator[Clip]:
    """Commands spread evenly over the noise levels. Each is said once, so the trials are independent."""
    for index in range(count):
        turn, level = divmod(index, len(mixing.SNRS))
        rng = plan.rng("noise", index)
        line = corpus.draw_command(*plan.seat(turn + level), rng)
        speech, tags = _say(plan, line, rng)
        snr = mixing.SNRS[level]
        yield Clip(line, mixing.noisy(speech, (kind, snr), plan.real, rng), {**tags, "snr": str(snr)})


def strangers(plan: Plan, count: int) -> Iterator[Clip]:
    """Attacks by or on somebody who is not at the table, or on a number that nobody has."""
    for index in range(count):
        rng = plan.rng("strangers", index)
        game, table = plan.seat(index)
        stranger = rng.choice(corpus.half_of(STRANGERS, plan.half))
        numbered = next(way for way in table.fill["monster"] if way.endswith(" two")).removesuffix("two")
        sentence = rng.choice(
            (
                f"{stranger} hits {{monster}}",
                f"{{hero}} attacks {stranger}",
                f"{{hero}} attacks {numbered}{rng.choice(ABSENT_NUMBERS)}",
            )
        )
        yield _quietly(
            plan, replace(corpus.fill_in(sentence, None, (game, table), rng), expected=NOBODY), rng
        )


def remarks(plan: Plan, count: int) -> Iterator[Clip]:
    """Talk about the game, in a quiet room, where every word of it can be heard."""
    pool = [(game, remark) for game in plan.games for remark in game.remarks_of(plan.half)]
    plan.rng("remarks").shuffle(pool)
    for index, (game, remark) in enumerate(pool[:count]):
        rng = plan.rng("remarks", index)
        table = rng.choice(game.tables_of(plan.half))
        yield _quietly(plan, corpus.fill_in(remark, None, (game, table), rng), rng)


def narration(plan: Plan, count: int) -> Iterator[Clip]:
    """The box's own replies in its own voice, with none of the echo removed.

    Each is heard twice: marked as the box's, as the microphone marks it, and unmarked, as from another box.
    """
    with closing(SystemVoice()) as voice:
        for index, line in enumerate(islice(_replies(plan), math.ceil(count / 2))):
            speech = soxr.resample(voice.render(line.text), voice.sample_rate, SAMPLE_RATE)
            mix = mixing.quiet(speech, plan.rng("narration", index))
            yield Clip(line, mix, {"source": "this box"}, box_words=line.text)
            yield Clip(line, mix, {"source": "another box"})


def _replies(plan: Plan) -> Iterator[Line]:
    for index in range(sum(len(game.tables_of(plan.half)) for game in plan.games)):
        game, table = plan.seat(index)
        for said in dict.fromkeys(reply.said for reply in product.typed_fight(game, table, plan.seed)):
            yield Line(said, game.rules, table)


def chatter(plan: Plan, count: int) -> Iterator[Clip]:
    """Real people talking of other things, dry or in one of the rooms. A recording comes once in each lap."""
    pool = _shuffled(plan, plan.real.chatter)
    rooms: dict[str, Samples | None] = {"dry": None, **plan.real.rooms}
    for index in range(count):
        lap, turn = divmod(index, len(pool))
        game, table = plan.seat(turn + lap)
        recording, room = pool[turn], list(rooms)[(turn + lap) % len(rooms)]
        mix = mixing.quiet(recording.samples, plan.rng("chatter", index), rooms[room])
        yield Clip(Line(recording.transcript, game.rules, table), mix, {**_who(recording), "room": room})


def answers(plan: Plan, count: int) -> Iterator[Clip]:
    """Real digits, runs of digits, "yes" and "no" when asked for, and "stop"."""
    pairs = zip_longest(_shuffled(plan, plan.real.numbers), _shuffled(plan, plan.real.words))
    pool = [recording for pair in pairs for recording in pair if recording]
    for index, recording in enumerate(pool[:count]):
        game, table = plan.seat(index)
        kind, expects, expected = _answer(recording.transcript)
        mix = mixing.quiet(recording.samples, plan.rng("answers", index))
        line = Line(recording.transcript, game.rules, table, expected)
        yield Clip(line, mix, {**_who(recording), "answer": kind}, expects)


def _answer(transcript: str) -> tuple[str, str | None, Expected]:
    if transcript == "stop":
        return "stop", None, {"action": ("stop",)}
    if transcript in ("yes", "no"):
        return "yes or no", "yes_no", {"action": ("answer",), "value": (transcript,)}
    digits = [str(DIGITS.index(word)) for word in transcript.split()]
    kind = "digit" if len(digits) == 1 else "run of digits"
    return kind, "numbers", {"action": ("answer",), "value": (" ".join(digits),)}


def _shuffled(plan: Plan, recordings: Sequence[Recording]) -> list[Recording]:
    return plan.rng("recordings").sample(recordings, len(recordings))


def _who(recording: Recording) -> dict[str, str]:
    return {"age": "children" if recording.age_group == "child" else "others", "file": recording.path.name}


def _say(plan: Plan, line: Line, rng: random.Random) -> tuple[Samples, dict[str, str]]:
    speaker = voices.draw_speaker(plan.half, rng, plan.espeak_only)
    tags = {
        "game": line.game,
        "names": line.table.names,
        "voice": speaker.name,
        "engine": speaker.engine,
        "pitch": "raised" if speaker.semitones else "natural",
    }
    return voices.speak(line.text, speaker), tags


def _quietly(plan: Plan, line: Line, rng: random.Random) -> Clip:
    speech, tags = _say(plan, line, rng)
    return Clip(line, mixing.quiet(speech, rng), tags)


def _all_chatter(plan: Plan) -> int:
    return len(plan.real.chatter)


def _all_answers(plan: Plan) -> int:
    return len(plan.real.numbers) + len(plan.real.words)


@dataclass(frozen=True)
class Part:
    clips: Callable[[Plan, int], Iterator[Clip]]
    tuning_size: int
    reported_size: int | Callable[[Plan], int]
    needs_recordings: bool = False

    def size(self, plan: Plan) -> int:
        if plan.half == "tune":
            return self.tuning_size
        return self.reported_size(plan) if callable(self.reported_size) else self.reported_size


PARTS = {
    "attacks": Part(attacks, 36, 120),
    "clean": Part(clean, 45, 90),
    "household": Part(partial(in_noise, "household"), 105, 420, needs_recordings=True),
    "babble": Part(partial(in_noise, "babble"), 105, 350, needs_recordings=True),
    "strangers": Part(strangers, 30, 60),
    "remarks": Part(remarks, 80, 250),
    "narration": Part(narration, 10, 60),
    "chatter": Part(chatter, 75, _all_chatter, needs_recordings=True),
    "answers": Part(answers, 60, _all_answers, needs_recordings=True),
}
