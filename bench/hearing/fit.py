"""Fits the weights in intents/decide/speech/confidence.py, on the tuning half only.

python -m bench.hearing.fit --speech DIR

The present weights choose what gets a second look, so a new fit differs from them a little.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import cast

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from bench.hearing import clips, corpus, mixing, scoring, voices
from bench.hearing.clips import Clip, Plan
from bench.hearing.listeners import Talebox
from bench.hearing.recordings import Recordings
from intents.decide.speech.confidence import BASE
from intents.decide.speech.doubt import is_in_doubt
from intents.meaning import Decision
from talebox.listening.dry_run import Listening, Report
from voice.asr.engines import load_recogniser
from voice.asr.recogniser import Recogniser
from voice.audio import SAMPLE_RATE
from voice.io.files import to_blocks

SIZES = {
    "attacks": 120,
    "clean": 200,
    "household": 280,
    "babble": 280,
    "remarks": 250,
    "chatter": 800,
    "answers": 200,
}
NOISY_CLIPS = 100
STRANGER_CLIPS = 90
STRANGERS = (
    "the sofa",
    "the dragon",
    "the teacher",
    "the door",
    "the vampire",
    "the cat",
    "the giant",
    "the pirate",
    "Auntie Jo",
    "Thomas",
    "Harriet",
    "the robot",
    "the pumpkin",
    "the postman",
)
AFTER_TALK_CLIPS = 120
LONGEST_PAUSE = 0.6
OTHER_TALK = (
    "The cat is on the table again.",
    "I like this game.",
    "Mind your juice.",
    "That one fell on the floor.",
    "These crisps are nice.",
    "Sit up properly.",
    "It is getting dark outside.",
    "I have found my dice.",
    "Somebody is at the door.",
    "My socks are all wet.",
    "That was brilliant.",
    "Budge up a bit.",
)
FOR = {
    *("advantage", "margin", "likeness", "fighters_named", "written_agrees"),
    *("witness_agrees", "witness_advantage", "witness_likeness", "witness_written"),
}
EITHER_WAY = {BASE, "answer", "free_doubt", "second_look", "witness_doubt"}
"""Every other sign counts against."""
SHRINKAGE = 2.0
TALK_WEIGHT = 2.5
"""A table hears far more talk than commands, and acting on it is the worst mistake."""


@dataclass(frozen=True)
class Example:
    signs: dict[str, float]
    right: bool
    meant: bool


def with_noise(quiet: Iterable[Clip], plan: Plan) -> Iterator[Clip]:
    """So that the rule cannot learn that whatever is said in noise must be a command."""
    for index, clip in enumerate(quiet):
        speech = clip.mix.samples[clip.mix.speech_start : clip.mix.speech_end]
        noise: mixing.Noise = "babble" if index % 3 == 0 else "household"
        snr = mixing.SNRS[2 + index % 5]
        yield replace(clip, mix=mixing.noisy(speech, (noise, snr), plan.real, plan.rng("fit", index)))


def strangers(plan: Plan, count: int) -> Iterator[Clip]:
    """Attacks by or on somebody who is not at the table, which must not be taken for the nearest name."""
    for index in range(count):
        rng = plan.rng("strangers", index)
        game, table = plan.seat(index)
        stranger = rng.choice(STRANGERS)
        sentence = f"{stranger} hits {{monster}}" if index % 3 == 0 else f"{{hero}} attacks {stranger}"
        line = replace(corpus.fill_in(sentence, None, (game, table), rng), expected={"action": ("none",)})
        yield Clip(line, mixing.quiet(voices.speak(line.text, voices.draw_speaker("tune", rng)), rng), {})


def after_talk(plan: Plan, count: int) -> Iterator[Clip]:
    """Commands on the heels of other talk, so that the rule cannot learn that they never are."""
    for index in range(count):
        rng = plan.rng("after talk", index)
        line, speaker = corpus.draw_command(*plan.seat(index), rng), voices.draw_speaker("tune", rng)
        pause = np.zeros(int(rng.uniform(0, LONGEST_PAUSE) * SAMPLE_RATE), np.float32)
        talk = np.concatenate([voices.speak(rng.choice(OTHER_TALK), speaker), pause])
        mix = mixing.quiet(np.concatenate([talk, voices.speak(line.text, speaker)]), rng)
        yield Clip(line, replace(mix, speech_start=mix.speech_start + len(talk)), {})


def training_clips(plan: Plan) -> Iterator[Clip]:
    for name, size in SIZES.items():
        for index, clip in enumerate(clips.PARTS[name].clips(plan, size)):
            is_asking = name == "chatter" and index % 3 == 0
            yield replace(clip, expects=("yes_no", "numbers")[index % 2]) if is_asking else clip
    yield from strangers(plan, STRANGER_CLIPS)
    yield from after_talk(plan, AFTER_TALK_CLIPS)
    yield from with_noise(clips.answers(plan, NOISY_CLIPS), plan)
    yield from with_noise(clips.remarks(plan, NOISY_CLIPS), plan)


def examples_of(clip: Clip, reports: Iterable[Report], listening: Listening) -> Iterator[Example]:
    for report in reports:
        heard, evidence = report.heard, report.heard.evidence
        if evidence and evidence.candidates and not evidence.veto:
            acted = Decision("act", "", (evidence.candidates[0].intent,))
            command = listening.report(replace(heard, decision=acted)).command or {}
            expected = clip.line.expected
            meant = (
                expected is not None
                and heard.start < clip.mix.speech_end
                and heard.end > clip.mix.speech_start
            )
            right = meant and expected is not None and scoring.matches(command, expected)
            yield Example({BASE: 1.0, **dict(evidence.signs)}, right, meant)


def fit(examples: Sequence[Example]) -> dict[str, tuple[float, float]]:
    names = list(max(examples, key=lambda example: len(example.signs)).signs)
    signs = np.array([[example.signs.get(name, 0) for name in names] for example in examples])
    weights = np.array([1.0 if example.meant else TALK_WEIGHT for example in examples])
    right = _logistic(signs, np.array([example.right for example in examples]), weights, names)
    meant = _logistic(signs, np.array([example.meant for example in examples]), weights, names)
    return {name: (round(right[at], 2) + 0, round(meant[at], 2) + 0) for at, name in enumerate(names)}


def _logistic(
    signs: NDArray[np.float64], labels: NDArray[np.bool_], weights: NDArray[np.float64], names: list[str]
) -> list[float]:
    """Each weight is shrunk in proportion to its sign's spread, and may only point the sensible way."""
    spread = signs.var(axis=0)
    penalty = SHRINKAGE * np.maximum(spread, 0.1) * (spread > 0)

    def loss(fitted: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = signs @ fitted
        total = weights @ (np.logaddexp(0, odds) - labels * odds) + penalty @ fitted**2 / 2
        return total, signs.T @ (weights * (expit(odds) - labels)) + penalty * fitted

    bounds = [
        (0, None) if name in FOR else (None, None) if name in EITHER_WAY else (None, 0) for name in names
    ]
    return [float(weight) for weight in minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x]


def gather(clips: Iterable[Clip], recogniser: Recogniser) -> Iterator[Example]:
    """Every first look, and every second one."""
    hasty = cast(Recogniser, SimpleNamespace(recognise=recogniser.recognise))
    first, second = Talebox(hasty), Talebox(recogniser)
    for clip in clips:
        listening = first.listening(clip)
        reports = list(listening.hear(to_blocks(clip.mix.samples)))
        yield from examples_of(clip, reports, listening)
        if any(one.heard.evidence and is_in_doubt(one.heard.evidence, listening.context) for one in reports):
            again = examples_of(clip, second.listening(clip).hear(to_blocks(clip.mix.samples)), listening)
            yield from (example for example in again if "second_look" in example.signs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speech", type=Path, required=True, help="the folder of real recordings")
    options = parser.parse_args()
    plan = Plan("tune", corpus.load_games(corpus.game_names()), Recordings(options.speech, "tune"))
    for name, weights in fit(list(gather(training_clips(plan), load_recogniser("moonshine")))).items():
        print(f'    "{name}": {weights},')


if __name__ == "__main__":
    main()
