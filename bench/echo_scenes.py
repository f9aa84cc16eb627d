"""Sittings for the echo benchmark: the box talks, line after line, and people talk over it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from bench.hearing import mixing, voices
from bench.hearing.corpus import Half, half_of
from bench.hearing.recordings import Recordings
from intents.meaning import ANSWER, Intent
from tests.support.room import EchoPath, Scene, at_level, synthetic_response
from voice.audio import SAMPLE_RATE, Block, Samples
from voice.io.player import Sound
from voice.tts.playback import SENTENCE_PAUSE
from voice.tts.speakable import sentences
from voice.tts.voices import Voice, load_voice

STORY = (
    "A four, plus two makes six. The goblin drops his spoon and runs away.",
    "A five! The skeleton rattles apart, and hops off after its hat.",
    "The orc swings his club, and misses by a mile. Ranger, it is your go.",
    "Oh dear, a one. The arrow sails over the wall and frightens a pigeon.",
    "Three goblins tumble out of a barrel, and every one of them is cross.",
    "The knight has two hearts left. The troll is sitting on the treasure.",
    "What a shot! The skeleton king wobbles, and his crown slips over one eye.",
    "The monsters take their turn. One trips, and the other pokes the knight.",
)
TRAPS = (
    "Stop! Wait! Undo. The knight attacks the goblin.",
    "Undo that. Stop. The ranger shoots the orc. Wait.",
    "Yes. No. Four. Say undo to take it back, or stop to hush me.",
    "Six. Yes! Wait, stop! Three goblins appear. No.",
    "The top of the step is wet. Hop up, and do what you want to.",
    "It weighs a lot. Stomp, stomp, under the gate, and who drops the pot?",
)
QUESTIONS = {
    "yes_no": (
        "That would end this fight. Would you like to begin a fresh adventure?",
        "The goblins are still here. Are you sure that you want to leave them?",
    ),
    "numbers": (
        "Knight, pick up the die and give it a good shake. What did you roll?",
        "Ranger, roll the die on the table. Tell me the number that you see.",
    ),
}
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
PLAN = ("trap", "stop", "answer", "trap", "wait or undo", "stop", "answer", "trap", "stop", "answer")
"""A sitting opens with the box alone, while the guard still knows nothing of the room."""
TURN_SECONDS = 9.0
EARLIEST_INTERRUPTION = 0.3


@dataclass(frozen=True)
class Condition:
    delay: float
    louder_db: float | None
    overdrive: float = 0.5
    drift_ppm: float = 0.0
    moved: bool = False
    """In mid-sentence, three times a sitting, the room, the delay and the volume all change."""
    noise_snr: float | None = None
    box_silent: bool = False


@dataclass(frozen=True)
class Turn:
    """One line of the box's. If somebody talks over it, `meant` is what for and `spoken` is when."""

    kind: str
    expects: str | None
    meant: Intent | None = None
    spoken: range = range(0)


@dataclass(frozen=True)
class Sitting:
    turns: Sequence[Turn]
    blocks: Iterator[Block]


@cache
def _voice(piper: str | None) -> Voice:
    return load_voice(voices.piper_model(piper) if piper else None)


@cache
def _render(sentence: str, piper: str | None) -> Samples:
    voice = _voice(piper)
    return Sound(voice.render(sentence), voice.sample_rate).at_rate(SAMPLE_RATE)


@dataclass(frozen=True)
class Stage:
    """Without recordings, the people and the rooms are synthetic."""

    half: Half
    recordings: Recordings | None = None
    use_piper: bool = True

    def sitting(self, number: int, condition: Condition, plan: Sequence[str] = PLAN) -> Sitting:
        """The same number gives the same lines and people in every condition."""
        rng = random.Random(f"{self.half} {number}")
        piper = voices.VOICES[self.half]["piper"][0] if self.use_piper and number % 2 else None
        scene = Scene(TURN_SECONDS * len(plan))
        turns = []
        for place, kind in enumerate(plan):
            start = TURN_SECONDS * place + 1
            line, expects = self._line(kind, rng)
            end = _narrate(Scene(scene.seconds) if condition.box_silent else scene, line, start, piper)
            turn = Turn(kind, expects)
            if kind != "trap":
                samples, meant = self._person(turn, rng)
                at = condition.delay + rng.uniform(start + EARLIEST_INTERRUPTION, end - 1)
                scene.person_says(at, samples)
                first = round(at * SAMPLE_RATE)
                turn = replace(turn, meant=meant, spoken=range(first, first + len(samples)))
            turns.append(turn)
        return Sitting(turns, scene.blocks(self._background(scene, number, condition, rng)))

    def _line(self, kind: str, rng: random.Random) -> tuple[str, str | None]:
        expects = rng.choice(list(QUESTIONS))
        if kind == "answer":
            return rng.choice(half_of(QUESTIONS[expects], self.half)), expects
        if kind == "trap":
            return rng.choice(half_of(TRAPS, self.half)), expects
        return rng.choice(half_of(STORY, self.half)), None

    def _person(self, turn: Turn, rng: random.Random) -> tuple[Samples, Intent]:
        if turn.expects == "numbers":
            face = rng.randint(1, 6)
            word, meant = DIGITS[face], Intent(ANSWER, {"value": (face,)})
        elif turn.expects:
            word = rng.choice(("yes", "no"))
            meant = Intent(ANSWER, {"value": word})
        else:
            word = rng.choice(turn.kind.split(" or "))
            meant = Intent("undo" if word == "undo" else "stop")
        real = [*self.recordings.words, *self.recordings.numbers] if self.recordings else []
        if takes := [take for take in real if take.transcript == word]:
            return rng.choice(takes).samples, meant
        speaker = voices.draw_speaker(self.half, rng, espeak_only=not self.use_piper)
        return voices.speak(word, speaker), meant

    def _room(self, number: int) -> Samples:
        rooms = list(self.recordings.rooms.values()) if self.recordings else [synthetic_response(number)]
        return rooms[number % len(rooms)]

    def _background(self, scene: Scene, number: int, condition: Condition, rng: random.Random) -> Samples:
        louder_db = None if condition.box_silent else condition.louder_db
        path = EchoPath(
            self._room(number // 2), condition.delay, louder_db, condition.overdrive, condition.drift_ppm
        )
        sound = scene.echo(path)
        if condition.moved and louder_db is not None:
            for place in (0, 3, 7):
                moment = round((TURN_SECONDS * place + rng.uniform(2, 4)) * SAMPLE_RATE)
                delay = condition.delay + rng.choice((0, 0.03, 0.2))
                elsewhere = EchoPath(self._room(rng.randrange(100)), delay, louder_db + rng.uniform(-6, 6))
                sound[moment:] = scene.echo(elsewhere)[moment:]
        if condition.noise_snr is not None and self.recordings:
            sound += at_level(mixing.household(len(sound), self.recordings, rng), -condition.noise_snr)
        return np.asarray(sound + scene.hiss(), np.float32)


def _narrate(scene: Scene, line: str, at: float, piper: str | None) -> float:
    """A sentence at a time, as the playback does it. Returns when the line ends."""
    for sentence in sentences(line):
        samples = np.pad(_render(sentence, piper), (round(SENTENCE_PAUSE * SAMPLE_RATE), 0))
        scene.box_says(at, samples, sentence)
        at += len(samples) / SAMPLE_RATE
    return at
