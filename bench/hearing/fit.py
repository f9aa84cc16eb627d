"""Fits one Moonshine model's calibration from scratch, on the tuning half, and writes its file.

Clips are seeded and the voices' takes are kept, so the same code gives the same file each time.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

from bench.hearing import clips, corpus, mixing, scoring, voices
from bench.hearing.clips import Clip, Plan
from bench.hearing.corpus import Expected, Line
from bench.hearing.learning_options import learning_parser
from bench.hearing.listeners import Talebox
from bench.hearing.mixing import Mix
from bench.hearing.recordings import Recordings
from bench.hearing.remembering import Remembering
from bench.understanding.corpus import TALK, load_rows
from bench.understanding.scenes import listening_in
from disk.writing import write_file
from intents.decide.speech.candidates import names_a_stranger
from intents.decide.speech.fitting import fit
from intents.decide.speech.transcripts import means_the_same
from intents.decide.text import understand
from intents.meaning import Intent
from talebox.listening.dry_run import Listening
from talebox.listening.labelling import Known, labelled
from voice.asr.moonshine.recogniser import MoonshineRecogniser, calibration_file
from voice.audio import SAMPLE_RATE, Samples

SIZES = {
    "attacks": 60,
    "clean": 120,
    "household": 245,
    "babble": 210,
    "strangers": 120,
    "remarks": 160,
    "chatter": 130,
    "answers": 200,
}
NOISY_CLIPS = 50
AFTER_TALK_CLIPS = 50
OWN_WORDS_CLIPS = 800
TABLE_TALK_CLIPS = 240
INVITED_EVERY = 4
"""Talk comes just after an invitation too, or the rule would learn that all such speech is a command."""
AFTER_THE_SPEECH = int(0.5 * SAMPLE_RATE)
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


def with_noise(quiet: Iterable[Clip], plan: Plan) -> Iterator[Clip]:
    """So that the rule cannot learn that whatever is said in noise must be a command."""
    for index, clip in enumerate(quiet):
        speech = clip.mix.samples[clip.mix.speech_start : clip.mix.speech_end]
        noise: mixing.Noise = "babble" if index % 3 == 0 else "household"
        snr = mixing.SNRS[2 + index % 5]
        yield replace(clip, mix=mixing.noisy(speech, (noise, snr), plan.real, plan.rng("fit", index)))


def after_talk(plan: Plan, count: int) -> Iterator[Clip]:
    """Commands on the heels of other talk, so that the rule cannot learn that they never are."""
    for index in range(count):
        rng = plan.rng("after talk", index)
        line, speaker = corpus.draw_command(*plan.seat(index), rng), voices.draw_speaker("tune", rng)
        pause = np.zeros(int(rng.uniform(0, LONGEST_PAUSE) * SAMPLE_RATE), np.float32)
        talk = np.concatenate([voices.speak(rng.choice(OTHER_TALK), speaker), pause])
        mix = mixing.quiet(np.concatenate([talk, voices.speak(line.text, speaker)]), rng)
        yield Clip(line, replace(mix, speech_start=mix.speech_start + len(talk)), {})


def table_talk(plan: Plan, talk: Path) -> Iterator[Clip]:
    """Short sentences from the half that the head never heard. Most sound a little like some command."""
    lines = corpus.read_lines(talk)
    short = [line for line in lines[len(lines) // 2 :] if len(line.split()) <= 7]
    for index, text in enumerate(plan.rng("table talk").sample(short, TABLE_TALK_CLIPS)):
        rng, (game, table) = plan.rng("table talk", index), plan.seat(index)
        speech = voices.speak(text, voices.draw_speaker("tune", rng))
        yield Clip(Line(text, game.rules, table), mixing.quiet(speech, rng), {"part": "table talk"})


def tuning_clips(plan: Plan, talk: Path) -> Iterator[tuple[str, Clip]]:
    parts = {name: clips.PARTS[name].clips(plan, size) for name, size in SIZES.items()} | {
        "after talk": after_talk(plan, AFTER_TALK_CLIPS),
        "table talk": table_talk(plan, talk),
        "noisy answers": with_noise(clips.answers(plan, NOISY_CLIPS), plan),
        "noisy remarks": with_noise(clips.remarks(plan, NOISY_CLIPS), plan),
        "noisy strangers": with_noise(clips.strangers(plan, NOISY_CLIPS), plan),
    }
    for name, part in parts.items():
        for index, clip in enumerate(part):
            is_asking = name in ("chatter", "table talk") and index % 3 == 0
            yield name, replace(clip, expects=("yes_no", "numbers")[index % 2]) if is_asking else clip


def known_clips(plan: Plan, talk: Path, talebox: Talebox) -> Iterator[Known]:
    for index, (name, clip) in enumerate(tuning_clips(plan, talk)):
        table, text, expected = talebox.listening(clip), clip.line.text, clip.line.expected
        context = replace(table.context, just_invited=bool(clip.expects) or index % INVITED_EVERY == 0)
        # Some of the table talk is moves, and nobody has labelled which.
        if name != "table talk" or understand(text, table.grammar, context).verdict == "ignore":
            is_right = partial(_is_expected, table, expected)
            yield Known(_up_to_the_pause(clip.mix), text, table.grammar, context, is_right, bool(expected))


def own_words(plan: Plan) -> Iterator[Known]:
    """Sentences that the grammar may lack. One is heard rightly if it means what it does when typed."""
    for row in plan.rng("own words").sample(load_rows("tune"), OWN_WORDS_CLIPS):
        rng, (grammar, context) = random.Random(row.sentence), listening_in(row.scene.name)
        typed = understand(row.sentence, grammar, context, spoken=True)
        if (typed.verdict == "ignore") == (row.kind == TALK):
            mix = mixing.quiet(voices.speak(row.sentence, voices.draw_speaker("tune", rng)), rng)
            yield Known(
                _up_to_the_pause(mix),
                row.sentence,
                grammar,
                context,
                partial(means_the_same, typed.intents),
                row.kind != TALK,
            )


def _up_to_the_pause(mix: Mix) -> Samples:
    return mix.samples[: mix.speech_end + AFTER_THE_SPEECH]


def _is_expected(table: Listening, expected: Expected | None, intent: Intent) -> bool:
    if expected == clips.NOBODY:
        return names_a_stranger(intent)
    return expected is not None and scoring.matches(table.command_for(intent)[1], expected)


def main() -> None:
    parser = learning_parser("bench.hearing.fit", __doc__)
    parser.add_argument("--keep", type=Path, metavar="FILE", help="recognitions, to be used again next time")
    options = parser.parse_args()
    plan = Plan("tune", corpus.load_games(corpus.game_names()), Recordings(options.speech, "tune"))
    recogniser = MoonshineRecogniser(options.model)
    known = chain(known_clips(plan, options.talk, Talebox(recogniser)), own_words(plan))
    with Remembering(recogniser, options.keep) as remembering:
        heard = list(labelled(known, remembering))
    write_file(path := calibration_file(recogniser.network.size), fit(heard).as_text())
    print(f"Written to {path}")


if __name__ == "__main__":
    main()
