"""`talebox adventures`: listing them, and checking a family's own."""

import json
from typing import Annotated

import typer

from talebox.cli import options

app = typer.Typer(help="List the adventures, or check one of your own.")


@app.callback(invoke_without_command=True)
def listing(context: typer.Context, as_json: options.Json = False, rules: options.Rules = None) -> None:
    if context.invoked_subcommand:
        return
    from talebox.adventures.library import own_folder, shelf
    from talebox.tables import rules_named

    for book in shelf(rules_named(rules, "--rules") if rules else None):
        adventure = book.cover
        if as_json:
            print(json.dumps({"name": adventure.name, "rules": adventure.rules, "about": adventure.about}))
        else:
            print(f"{adventure.name} ({adventure.rules or 'any game'})\n    {adventure.about}".rstrip())
    if not as_json:
        print(f"\nPlay one with `talebox --adventure NAME`. Your own files go in {own_folder()}")


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="An adventure file, or an adventure's name.")],
    table: options.Table = None,
    as_json: options.Json = False,
) -> None:
    """Look for unreachable scenes, dead ends, loops with no way out and unknown names."""
    from talebox.adventures.library import find_adventure
    from talebox.adventures.pacing import playing_time
    from talebox.tables import load_table

    adventure = find_adventure(file, load_table(table).game if table else None).adventure
    scenes, endings = len(adventure.scenes), sum(scene.end for scene in adventure.scenes)
    minutes = round(playing_time(adventure))
    if as_json:
        facts = {"scenes": scenes, "endings": endings, "minutes": minutes}
        print(json.dumps({"name": adventure.name, "rules": adventure.rules, **facts}))
    else:
        print(f"{adventure.name} is sound. Scenes: {scenes}. Endings: {endings}. Minutes: about {minutes}.")
