"""`talebox tune`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from talebox.cli import options


def tune(
    table: options.Table = None,
    rules: options.Rules = None,
    audio: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A recording of the sentences, in place of the microphone."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Keep the best setting without asking.")] = False,
) -> None:
    """Read a dozen commands aloud, and find the setting that hears your family best."""
    from talebox.settings import load_settings, save_settings
    from talebox.store.reading import chosen_rules
    from talebox.tools.tuning import Tuning, best_of, setting_for
    from voice.io.files import read_blocks
    from voice.io.microphone import Microphone

    settings = load_settings()
    tuning = Tuning(table, chosen_rules(table, rules))
    takes = []
    with ExitStack() as cleanup:
        if audio:
            blocks = read_blocks(audio)
        else:
            microphone = Microphone(settings.microphone)
            cleanup.callback(microphone.close)
            microphone.open()
            blocks = microphone.blocks()
        print("Take turns to say each line, from where you will sit. Nothing is recorded.")
        for number, cue in enumerate(tuning.cues, 1):
            print(f'{number:2}/{len(tuning.cues)}  "{cue.text}"', flush=True)
            takes.append(tuning.take(blocks))
    trials = []
    for trial in tuning.trials(tuning.cues, takes):
        print(f"{trial.engine:10}{trial.caution:9}{trial.score}", flush=True)
        trials.append(trial)
    now = setting_for(settings.engine), settings.caution
    best = best_of(trials, *now)
    setting = f'engine = "{best.engine}", caution = "{best.caution}"'
    if (best.engine, best.caution) == now:
        print(f"The present setting is the best: {setting}.")
    elif yes or (sys.stdin.isatty() and typer.confirm(f"The best is {setting}. Keep it?", default=True)):
        save_settings(engine=best.engine, caution=best.caution)
        print(f"Saved {setting}.")
    else:
        print(f"The best is {setting}. Nothing was changed.")
