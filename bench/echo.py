"""Can people interrupt the box, and does it ever obey itself? Through the real pipeline and recogniser.

python -m bench.echo [--speech FOLDER] [--half tune|report] [--sittings 8] [--only TEXT...] [--guards NAME...]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from bench.echo_peer import WebRtcGuard
from bench.echo_scenes import TURN_SECONDS, Condition, Sitting, Stage, Turn
from bench.hearing.recordings import Recordings
from intents.grammar.phrasebook import load_phrasebook
from intents.grammar.table import Grammar
from intents.meaning import Context
from talebox.listening.pipeline import AudioPipeline, DecidedUtterance
from voice.asr.engines import load_recogniser
from voice.asr.recogniser import Recogniser
from voice.audio import SAMPLE_RATE, Block
from voice.frontend.echo import EchoGuard

CONDITIONS = {
    "Box silent (the ceiling)": Condition(0, None, box_silent=True),
    "Headphones": Condition(0, None),
    **{
        f"{delay:g} s late, {louder} dB louder": Condition(delay, louder)
        for louder in (3, 10, 20)
        for delay in (0, 0.4, 1)
    },
    "Overdriven loudspeaker": Condition(0.2, 10, overdrive=2),
    "Microphone clipping, 26 dB louder": Condition(0.2, 26),
    "Clocks 80 ppm apart": Condition(0.2, 10, drift_ppm=80),
    "Box moved in mid-sentence": Condition(0.2, 10, moved=True),
    "Household noise at 18 dB": Condition(0.2, 10, noise_snr=18),
    "Household noise at 18 dB, box silent": Condition(0.2, None, noise_snr=18, box_silent=True),
}
KINDS = ("stop", "wait or undo", "answer")
FIGHTERS = ("Knight", "Ranger", "Goblin", "Orc", "Troll", "Skeleton", "Skeleton King")

Guard = Callable[[Block], Block]
GUARDS: dict[str, Callable[[Condition], Guard]] = {
    "talebox": lambda _: EchoGuard().feed,
    "webrtc": lambda condition: WebRtcGuard(condition.delay).feed,
    "none": lambda _: lambda block: Block(block.samples, block.position),
}


@dataclass
class Score:
    tried: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    wrong: list[str] = field(default_factory=list)
    self_triggers: list[str] = field(default_factory=list)
    lines: int = 0
    guard_seconds: float = 0.0
    playing_seconds: float = 0.0

    def note(self, turn: Turn, heard: Iterable[DecidedUtterance]) -> None:
        """Acting or asking counts against the box unless somebody was speaking at the time."""
        self.lines += 1
        self.tried[turn.kind] += 1
        right = False
        for each in heard:
            decision = each.decision
            if decision.verdict == "ignore":
                continue
            if not (each.start < turn.spoken.stop and turn.spoken.start < each.end):
                self.self_triggers.append(decision.heard)
            elif decision.verdict == "act" and decision.intents[0] == turn.meant:
                right = True
            elif decision.verdict == "act":
                self.wrong.append(decision.heard)
        self.taken[turn.kind] += right

    def row(self, name: str) -> str:
        shares = [f"{self.taken[kind]}/{self.tried[kind]}" for kind in KINDS]
        cells = [name, *shares, len(self.wrong), f"{len(self.self_triggers)} in {self.lines} lines"]
        cells.append(f"{self.guard_seconds / (self.playing_seconds or 1):.1%}")
        return "| " + " | ".join(map(str, cells)) + " |"


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        names = {name: (name.lower(),) for name in FIGHTERS}
        kinds = {name: (name.lower(), f"{name.lower()}s") for name in FIGHTERS}
        self._grammar = Grammar(load_phrasebook("mighty-quest"), {"fighter": names, "creature": kinds})

    def sit_through(self, sitting: Sitting, score: Score, guard: Guard) -> None:
        pipeline = AudioPipeline(self._recogniser)
        heard: list[list[DecidedUtterance]] = [[] for _ in sitting.turns]
        for block in sitting.blocks:
            place = int(block.position / SAMPLE_RATE / TURN_SECONDS)
            before = time.process_time()
            cleaned = guard(block)
            if block.box_words:
                score.guard_seconds += time.process_time() - before
                score.playing_seconds += len(block.samples) / SAMPLE_RATE
            heard[place] += pipeline.feed(cleaned, self._grammar, Context(sitting.turns[place].expects))
        for turn, utterances in zip(sitting.turns, heard, strict=True):
            score.note(turn, utterances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speech", type=Path, help="a folder of real people, noise and rooms")
    parser.add_argument("--half", choices=("tune", "report"), default="report")
    parser.add_argument("--sittings", type=int, default=8)
    parser.add_argument("--only", nargs="+", default=[""], help="the conditions whose names contain these")
    parser.add_argument("--guards", nargs="+", choices=GUARDS, default=["talebox", "webrtc"])
    options = parser.parse_args()
    stage = Stage(options.half, Recordings(options.speech, options.half) if options.speech else None)
    listener = Listener(load_recogniser("moonshine", None))
    print("| Condition | Stop | Wait, undo | Answers | Misheard | Unprompted | Of a core |")
    print("|---|---|---|---|---|---|---|")
    for name, condition in CONDITIONS.items():
        if not any(text in name for text in options.only) or (condition.noise_snr and not stage.recordings):
            continue
        scores = {guard: Score() for guard in options.guards}
        for number in range(options.sittings):
            for guard, score in scores.items():
                listener.sit_through(stage.sitting(number, condition), score, GUARDS[guard](condition))
        for guard, score in scores.items():
            print(score.row(f"{name}: {guard}"), *score.self_triggers, flush=True)


if __name__ == "__main__":
    main()
