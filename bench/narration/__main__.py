"""python -m bench.narration [--only evenings|voices] [--families 3] [--level gentle] [--transcript FILE]"""

import argparse
from pathlib import Path
from typing import get_args

from bench.narration import evenings
from combat.core.table import Level


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("evenings", "voices"))
    parser.add_argument("--families", type=int, default=3, help="each plays three evenings of every game")
    parser.add_argument("--first-seed", type=int, default=200)
    parser.add_argument("--level", choices=get_args(Level), default="gentle")
    parser.add_argument("--transcript", type=Path, help="where to write all that was said")
    parser.add_argument("--sentences", type=int, default=100)
    parser.add_argument("--piper", default="ljspeech", help="the name of an en_US medium voice")
    options = parser.parse_args()
    if options.only != "voices":
        seeds = range(options.first_seed, options.first_seed + options.families)
        evenings.report(seeds, options.level, options.transcript)
    if options.only != "evenings":
        from bench.narration import voices

        voices.report(options.sentences, options.piper)


if __name__ == "__main__":
    main()
