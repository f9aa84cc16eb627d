"""`talebox hear`."""

from typing import TYPE_CHECKING, Annotated

import typer

from talebox.cli import options

if TYPE_CHECKING:
    from talebox.listening.dry_run import Report


def hear(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="WAV, FLAC, OGG or MP3.")],
    table: options.Table = None,
    rules: options.Rules = None,
    json: options.Json = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the readings, scores and reason.")] = False,
    engine: options.Engine = None,
    model: options.Model = None,
) -> None:
    """Report what is understood in sound files. Changes nothing."""
    from pathlib import Path

    from talebox.equipment import recogniser_for
    from talebox.listening.dry_run import Listening
    from talebox.settings import load_settings
    from talebox.views.json_lines import print_json
    from voice.io.files import read_blocks

    settings = load_settings(engine=engine)
    recogniser = recogniser_for(settings.engine, model, lambda line: typer.echo(line, err=True))
    listening = Listening(table, rules, recogniser, settings=settings)
    for file in files:
        for report in listening.hear(read_blocks(Path(file))):
            if json:
                print_json(_as_json(file, report, explain=explain))
            else:
                _print(file, report, explain=explain)


def _as_json(file: str, report: "Report", *, explain: bool) -> dict[str, object]:
    decision = report.heard.decision
    line: dict[str, object] = {"file": file, "heard": decision.heard, "outcome": report.outcome}
    line["command"] = report.command
    if explain:
        line["reason"] = decision.reason
        line["hypotheses"] = [{"text": text, "score": round(score, 2)} for text, score in decision.readings]
    return line


def _print(file: str, report: "Report", *, explain: bool) -> None:
    from combat.core.names import tidy_name
    from voice.audio import SAMPLE_RATE

    decision = report.heard.decision
    command = ", ".join(f"{slot}: {value}" for slot, value in (report.command or {}).items())
    place = f"{file} at {report.heard.start / SAMPLE_RATE:.1f} s"
    print(
        tidy_name(f'{place}: "{decision.heard}" -> {report.outcome} {command and f"({command})"}'), flush=True
    )
    if explain:
        for text, score in decision.readings:
            print(f"  {score:7.1f}  {tidy_name(text)}")
        print(f"  because: {tidy_name(decision.reason)}")
