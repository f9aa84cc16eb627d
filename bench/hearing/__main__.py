"""Runs the hearing benchmark and writes results.json, results.md, mistakes.txt and acceptance.svg."""

import argparse
import json
import math
import os
import platform
import sys
import time
from dataclasses import asdict
from pathlib import Path

import psutil

from bench.hearing import corpus, peers, report
from bench.hearing.clips import PARTS, Plan
from bench.hearing.listeners import Listener, Talebox
from bench.hearing.plot import PANELS, plot_acceptance
from bench.hearing.recordings import Recordings
from bench.hearing.resources import MEASURES, Rig
from bench.hearing.trials import Panel, Trial
from bench.hearing.voices import cache_folder
from talebox.listening.heap import collect_seldom
from voice.asr.engines import engine_of, load_recogniser

PEER_CLIPS = {"tune": 0, "report": 14}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.hearing", description=__doc__)
    add = parser.add_argument
    add("--half", choices=("tune", "report"), default="tune", help="tune on one; publish the other")
    add("--speech", type=Path, metavar="DIR", help="real recordings: see bench/hearing/recordings.py")
    add(
        "--parts",
        nargs="+",
        metavar="PART[=CLIPS]",
        default=["accuracy"],
        help=f"accuracy (the default) is {', '.join(PARTS)}; resources is {', '.join(MEASURES)}",
    )
    add("--scale", type=float, default=1, help="multiplies every part's usual number of clips")
    add("--games", nargs="+", choices=corpus.game_names(), default=corpus.game_names())
    add(
        "--peers",
        type=int,
        metavar="CLIPS",
        help=f"of each part, for the peers to hear (default: {PEER_CLIPS})",
    )
    add("--vosk", type=Path, metavar="DIR", help="an English Vosk model, to be one of the peers")
    add("--model", type=Path, metavar="DIR", help="for Talebox to hear with (default: the built-in one)")
    add("--espeak-only", action="store_true", help="download no Piper voices")
    add("--hours", type=float, default=4, help="of audio, for the memory part")
    add("--seed", type=int, default=0)
    add("--out", type=Path, metavar="DIR", help="where to write (default: the user's cache folder)")
    options = parser.parse_args()
    if options.speech and not (options.speech / "manifest.tsv").is_file():
        parser.error(f"{options.speech} has no manifest.tsv")
    groups = {"accuracy": list(PARTS), "resources": list(MEASURES)}
    asked = [part.partition("=") for name in options.parts for part in groups.get(name, [name])]
    for name, _, size in asked:
        if name not in (*PARTS, *MEASURES) or not (size or "0").isdecimal():
            parser.error(f"--parts takes NAME or NAME=CLIPS, from: {', '.join([*groups, *PARTS, *MEASURES])}")
    options.parts = {name: int(size) if size else None for name, _, size in asked}
    return options


def make_panel(options: argparse.Namespace, talebox: Talebox) -> Panel:
    peer_clips = PEER_CLIPS[options.half] if options.peers is None else options.peers
    if not peer_clips:
        return Panel(talebox, {})
    others: dict[str, Listener] = {
        "PocketSphinx with the grammar": peers.PocketSphinx(talebox),
        "Moonshine Transcriber, live": peers.MoonshineTranscriber(talebox, live=True),
        "Moonshine Transcriber, whole clip": peers.MoonshineTranscriber(talebox, live=False),
        "The words typed": peers.Written(talebox),
    }
    if options.vosk:
        others["Talebox on Vosk"] = Talebox(load_recogniser("vosk", options.vosk))
    return Panel(talebox, others, peer_clips)


def hear_parts(options: argparse.Namespace, plan: Plan, panel: Panel) -> list[Trial]:
    trials: list[Trial] = []
    for name, part in PARTS.items():
        if name not in options.parts:
            continue
        if part.needs_recordings and not plan.recordings:
            print(f"{name}: left out, as it needs --speech", file=sys.stderr)
            continue
        started = time.monotonic()
        size = options.parts[name]
        size = math.ceil(part.size(plan) * options.scale) if size is None else size
        trials += panel.hear(name, part.clips(plan, size))
        print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
    return trials


def write(results: report.Results, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    texts = {
        "results.json": json.dumps(asdict(results), indent=1),
        "results.md": report.markdown(results),
        "mistakes.txt": "\n".join(report.mistakes(results.trials)),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "acceptance.svg").unlink(missing_ok=True)
    if report.of_part(results.trials, *PANELS):
        plot_acceptance(results.trials, folder / "acceptance.svg")


def main() -> None:
    options = parse_options()
    collect_seldom()
    recordings = Recordings(options.speech, options.half) if options.speech else None
    games = corpus.load_games(options.games)
    plan = Plan(options.half, games, recordings, options.seed, options.espeak_only)
    model = options.model
    engine = engine_of(model) if model else "moonshine"
    talebox = Talebox(load_recogniser(engine, model))
    started = time.process_time()
    trials = hear_parts(options, plan, make_panel(options, talebox))
    engine_options = ("--engine", engine, *(("--model", str(model)) if model else ()))
    rig = Rig(plan, talebox, engine_options, options.hours)
    resources = {name: measure(rig) for name, measure in MEASURES.items() if name in options.parts}
    run = {
        "half": options.half,
        "seed": options.seed,
        "model": model.name if model else "built in",
        "games": ", ".join(game.rules for game in games),
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores",
        "load average at the end": round(psutil.getloadavg()[0], 1),
        "CPU seconds": round(time.process_time() - started),
    }
    results = report.Results(run, trials, resources)
    folder = options.out or cache_folder() / "results" / options.half
    write(results, folder)
    print(report.markdown(results))
    print(f"Written to {folder}", file=sys.stderr)


if __name__ == "__main__":
    main()
