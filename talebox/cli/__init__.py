"""The `talebox` command. Each subcommand imports what it needs only when it runs."""

import gc
import logging
import os
import sys
from importlib import metadata
from typing import Annotated

import typer

from talebox.cli import adventures, demo, doctor, hear, models, play, saved, service, tune
from talebox.listening.heap import collect_seldom
from voice.native import missing_runtime

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
_OWN_OPTIONS = ("--help", "-h", "--version", "-V", "--install-completion", "--show-completion")

app = typer.Typer(
    name="talebox",
    help="Runs tabletop combat for families, by voice and offline. With no command, it plays.",
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"talebox {metadata.version('talebox')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", "-V", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    logging.basicConfig(level=logging.WARNING, format="talebox: %(message)s")


app.command()(play.play)
app.command()(hear.hear)
app.command()(demo.demo)
app.command()(tune.tune)
app.add_typer(models.app, name="models")
app.command()(doctor.doctor)
app.add_typer(service.app, name="service")
app.add_typer(adventures.app, name="adventures")
app.add_typer(saved.app, name="saves")
app.command()(saved.story)
app.command()(saved.export)


def main() -> None:
    # The matrices are small, so NumPy's other threads only spin, which doubles the CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_seldom()
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0].partition("=")[0] not in _OWN_OPTIONS):
        arguments = ["play", *arguments]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    status = run_command(arguments)
    gc.freeze()  # The process is ending, so nothing needs to be looked through again.
    sys.exit(status)


def run_command(arguments: list[str]) -> int:
    try:
        status = app(arguments, prog_name="talebox", standalone_mode=False)
    except (KeyboardInterrupt, typer.Abort):
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        if (message := _users_to_fix(error)) is None:
            raise
        from combat.core.names import tidy_name

        print(f"talebox: {tidy_name(message)}", file=sys.stderr)
        return EXIT_BAD_INPUT
    return status if isinstance(status, int) else 0


def _users_to_fix(error: Exception) -> str | None:
    if cure := missing_runtime(error):
        return cure
    from models.errors import ModelError
    from talebox.errors import UserError
    from voice.audio import AudioError

    if isinstance(error, UserError | ModelError | AudioError):
        return str(error)
    if isinstance(error, typer.TyperException):
        return f"{error.format_message().rstrip('.')}; see `talebox --help`"
    return None
