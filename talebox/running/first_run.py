"""The one time that Talebox suggests a download."""

import sys

import typer

from disk.writing import write_file
from models.errors import ModelError
from talebox.errors import UserError
from talebox.home import models_folder
from voice.audio import AudioError

OFFERED = ".recommended-offered"


def offer_models() -> None:
    """Does nothing unless this is the first run with somebody at the terminal."""
    marker = models_folder() / OFFERED
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or marker.exists():
        return
    try:
        marker.parent.mkdir(parents=True, exist_ok=True)
        write_file(marker, "")
    except OSError:
        return
    from talebox.tools.fetching import get_recommended, recommended_and_missing

    missing = recommended_and_missing()
    if not missing:
        return
    print("Talebox can hear and speak better with:")
    for model in missing:
        print(f"  {model.title}, for {model.purpose} ({model.megabytes} MB, {model.licence})")
    if typer.confirm("Download from huggingface.co now?", default=False):
        try:
            get_recommended()
        except (ModelError, UserError, AudioError) as error:
            print(f"{error} Playing without; `talebox models get recommended` tries again.", file=sys.stderr)
