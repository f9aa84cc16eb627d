"""The command line of whatever learns from speech for one Moonshine model."""

import argparse
from pathlib import Path

from voice.asr.moonshine.network import built_in_model


def learning_parser(module: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("--speech", type=Path, required=True, help="the folder of real recordings")
    parser.add_argument("--talk", type=Path, required=True, help="ordinary English, a sentence a line")
    parser.add_argument("--model", type=Path, default=built_in_model(), help="default: the built-in one")
    return parser
