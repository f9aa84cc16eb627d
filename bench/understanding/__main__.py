"""Scores how Talebox takes what families say in their own words. data/README.md gives the method."""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from rapidfuzz import fuzz, process

from bench.understanding import table_talk
from bench.understanding.corpus import TALK, Row, load_rows, read_rows
from bench.understanding.scenes import BrokenSceneError
from bench.understanding.scoring import VERDICTS, Result, Voice, judge
from bench.understanding.speech import Voices
from talebox.api import Game, Turn


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="script/bench understanding", description=__doc__)
    add = parser.add_argument
    add("--half", choices=("tune", "report"), default="tune", help="tune on one; publish the other")
    add("--sentences", type=Path, metavar="FILE", help="score these in place of the half's own")
    add("--list", choices=VERDICTS, action="append", default=[], help="print the rows with this verdict")
    add("--kind", action="append", help="only sentences of this kind; `--kind none` skips them all")
    add("--scene", default="", metavar="PREFIX", help="only scenes whose name starts so")
    add("--spoken", type=int, default=0, metavar="N", help="also speak N of the sentences")
    add("--table-talk", type=Path, metavar="FOLDER", help="real attacks.txt and sentences.txt")
    add("--spoken-attacks", type=int, default=0, metavar="N", help="also speak N of the real attacks")
    add("--talk-lines", type=int, metavar="N", help="only the first N held-out lines of real talk")
    add("--in-a-row", type=int, default=50, metavar="N", help="lines of real talk that one game hears")
    add("--model", type=Path, metavar="DIR", help="the recogniser's model; default: the built-in one")
    add("--espeak-only", action="store_true", help="download no Piper voices")
    options = parser.parse_args()
    if options.in_a_row < 1:
        parser.error("--in-a-row must be 1 or more")
    for name in ("attacks.txt", "sentences.txt"):
        if options.table_talk and not (options.table_talk / name).is_file():
            parser.error(f"{options.table_talk} has no {name}")
    return options


class Exam:
    def __init__(self, listed: Sequence[str]) -> None:
        self.listed = listed
        self.broken: set[str] = set()

    def sit(self, title: str, rows: Sequence[Row], voice: Voice = Game.say) -> list[Result]:
        results, checked = [], set()
        for row in rows:
            try:
                if row.scene.name not in checked:
                    row.scene.check()
                    checked.add(row.scene.name)
                results.append(judge(row, voice))
            except BrokenSceneError as error:
                self.broken.add(str(error))
        if rows:
            print(f"\n{title}: {len(results)} of {len(rows)} sentences played")
            for one in results:
                if one.verdict in self.listed:
                    heard = "" if one.turn.heard == one.row.sentence else f" (heard: {one.turn.heard})"
                    wanted = f"{one.verdict} {one.row.scene.name} [{one.row.label}]"
                    print(f"{wanted} {one.row.sentence}{heard} -> {describe(one.turn)}")
            print_table(results)
        return results


def describe(turn: Turn) -> str:
    return f"{turn.outcome} {turn.command or ''} {turn.said}".strip()


def print_table(results: Sequence[Result]) -> None:
    kinds = sorted({one.row.kind for one in results})
    groups = {kind: [one for one in results if one.row.kind == kind] for kind in kinds}
    if len(kinds) > 1:
        groups["for the box"] = [one for one in results if one.row.kind != TALK]
    print(f"{'kind':14}{'rows':>6}" + "".join(f"{name:>9}" for name in (*VERDICTS, "harmful")))
    for kind, group in groups.items():
        counts = [sum(one.verdict == verdict for one in group) for verdict in VERDICTS]
        counts.append(sum(one.verdict == "wrong" and one.changed for one in group))
        print(f"{kind:14}{len(group):6}" + "".join(f"{count / len(group):9.1%}" for count in counts))


def print_times(results: Sequence[Result]) -> None:
    examples, peer = [row.sentence for row in load_rows("tune")], []
    for one in results:
        started = time.process_time()
        # With a limit of two it cannot stop early on finding the sentence itself.
        process.extract(one.row.sentence, examples, scorer=fuzz.WRatio, limit=2)
        peer.append(time.process_time() - started)
    times = {
        "Talebox, from sentence to reply": [one.seconds for one in results],
        f"rapidfuzz, nearest of {len(examples)} sentences": peer,
    }
    print("\nCPU time for a typed sentence")
    for name, seconds in times.items():
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        print(f"{name}: median {median * 1000:.1f} ms, 95th percentile {slow * 1000:.1f} ms")


def print_talk(sentences: Sequence[str], in_a_row: int, listed: bool) -> None:
    replies = list(table_talk.replies_to(sentences, in_a_row))
    print(f"\nReal table talk, typed: {len(sentences)} sentences, up to {in_a_row} in a row")
    for turn, changed, earlier in replies if listed else ():
        print(f"{'change' if changed else 'reply'} after {earlier}: {turn.heard} -> {describe(turn)}")
    counts = {"any reply": len(replies), "a change to the game": sum(changed for _, changed, _ in replies)}
    for name, count in counts.items():
        print(f"{name}: {count} ({count / len(sentences):.2%})")


def some(rows: Sequence[Row], count: int) -> list[Row]:
    """A larger sample holds every smaller one, so its clips are used again."""
    return random.Random(0).sample(rows, len(rows))[:count]


def main() -> None:
    options = parse_options()
    exam, voices = Exam(options.list), Voices(options.half, options.espeak_only, options.model)
    rows = [
        row
        for row in (read_rows(options.sentences) if options.sentences else load_rows(options.half))
        if row.scene.name.startswith(options.scene) and row.kind in (options.kind or [row.kind])
    ]
    if len(typed := exam.sit(f"Own words, typed ({options.half})", rows)) > 1:
        print_times(typed)
    exam.sit(f"Own words, spoken ({options.half})", some(rows, options.spoken), voices)
    if options.table_talk:
        attacks = table_talk.real_attacks(options.table_talk)
        exam.sit("Real attacks, typed", attacks)
        exam.sit("Real attacks, spoken", some(attacks, options.spoken_attacks), voices)
        if talk := table_talk.held_out_talk(options.table_talk, options.half)[: options.talk_lines]:
            print_talk(talk, options.in_a_row, "wrong" in options.list)
    if exam.broken:
        sys.exit(
            "\n".join(["These scenes no longer work, and their rows were left out:", *sorted(exam.broken)])
        )


if __name__ == "__main__":
    main()
