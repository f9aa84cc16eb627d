"""`talebox models`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="List, get, check and remove speech models. Only `get` uses the internet.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="As `talebox models` lists it.")]


@app.callback(invoke_without_command=True)
def _default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_models()


@app.command("list")
def list_models() -> None:
    """Show which models there are, and which are in use."""
    from models.store import ModelStore
    from talebox.equipment import choose_engine, piper_model
    from talebox.home import models_folder
    from talebox.settings import load_settings

    settings = load_settings()
    statuses = ModelStore(models_folder()).list()
    engine, folder = choose_engine("auto") if settings.engine == "auto" else (settings.engine, None)
    hearing = next((one.model.name for one in statuses if folder and one.path == folder), engine)
    in_use = {hearing, "voice" if piper_model(settings) else None}
    for status in statuses:
        model = status.model
        state = "built in" if model.built_in else "installed" if status.installed else "not installed"
        if status.installed and model.name in in_use:
            state += ", in use"
        print(f"{model.name:15} {state:18} {model.title} ({model.megabytes} MB, {model.licence})")


@app.command()
def get(
    name: Name,
    source: Annotated[
        Path | None,
        typer.Argument(metavar="[ZIP_OR_FOLDER]", help="A copy that you have, instead of a download."),
    ] = None,
) -> None:
    """Install a model and check it. `get recommended` installs all that this computer does best with."""
    from talebox.tools.fetching import get_model, get_recommended

    if name.casefold() != "recommended":
        get_model(name, source)
    elif source:
        raise typer.BadParameter("a copy holds one model; give that model's name in place of recommended")
    else:
        get_recommended()


@app.command()
def check(name: Name) -> None:
    """Run a model's self-check again. The exit status is 1 if it fails."""
    from talebox.tools.fetching import check_model

    raise typer.Exit(0 if check_model(name) else 1)


@app.command()
def remove(name: Name) -> None:
    """Delete a downloaded model."""
    from models.store import ModelStore
    from talebox.home import models_folder

    ModelStore(models_folder()).remove(name)
    print(f"Removed the {name} model.")
