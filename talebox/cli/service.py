"""`talebox service`."""

from pathlib import Path
from typing import Annotated

import typer

from talebox.cli import options, play
from talebox.errors import UserError

app = typer.Typer(help="Start Talebox whenever this machine is switched on (Linux, with systemd).")

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be done, and change nothing.")]


@app.command()
def install(
    table: options.Table = None,
    rules: options.Rules = None,
    engine: options.Engine = None,
    model: options.Model = None,
    microphone: play.Microphone = None,
    speaker: play.Speaker = None,
    wake_word: play.WakeWord = None,
    push_to_talk: play.PushToTalk = None,
    screen: play.Screen = False,
    port: play.Port = play.SCREEN_PORT,
    home_network: play.HomeNetwork = False,
    dry_run: DryRun = False,
) -> None:
    """Set the box up to play with these options, now and at every boot. Run it again to change them."""
    from talebox.box import service, unit
    from talebox.box.privacy import note_guards
    from talebox.conversation.matches import Launch
    from talebox.conversation.session import Session
    from talebox.equipment import choose_engine
    from talebox.settings import load_settings

    # A mistake is easier to read now than to hear at the next boot.
    settings = load_settings(
        engine=engine, microphone=microphone, speaker=speaker, wake_word=wake_word, push_to_talk=push_to_talk
    )
    choose_engine(settings.engine, model)
    Session(Launch(table=table, rules=rules, saved=False, wake_word=settings.wake_word)).close()
    if settings.push_to_talk and settings.button_pin is None:
        raise UserError(
            "push-to-talk on a box with no keyboard needs a button; set button_pin in the settings"
        )
    given = {
        "table": table,
        "rules": rules,
        "engine": engine,
        "model": model,
        "microphone": microphone,
        "speaker": speaker,
        "wake-word": wake_word,
        "push-to-talk": push_to_talk,
        "screen": screen,
        "port": None if port == play.SCREEN_PORT else str(port),
        "home-network": home_network,
    }
    words = [_option(name, value) for name, value in given.items() if value]
    text = unit.unit_text(unit.this_program(), words, unit.carried_environment())
    if table and not dry_run:
        note_guards(table)
    raise typer.Exit(0 if service.install(text, dry_run=dry_run) else 1)


def _option(name: str, value: Path | str | bool) -> str:
    if isinstance(value, bool):
        return f"--{name}"
    return f"--{name}={value.absolute() if isinstance(value, Path) else value}"


@app.command()
def status() -> None:
    """Say whether the box is running and will start at boot. The exit status is 1 if not."""
    from talebox.box import service

    raise typer.Exit(0 if service.status() else 1)


@app.command()
def log() -> None:
    """Show the box's latest faults, which are kept when it is switched off."""
    from talebox.box.journal import faults_file

    path = faults_file()
    print(path.read_text("utf-8", "replace").strip() if path.is_file() else "No faults are logged.")


@app.command()
def remove(dry_run: DryRun = False) -> None:
    """Stop the box, and no longer start it at boot. Saved games are kept."""
    from talebox.box import service

    service.remove(dry_run=dry_run)
