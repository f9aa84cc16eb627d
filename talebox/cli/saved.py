"""`talebox saves`, `story` and `export`, which look into the store, even while a game is being played."""

import itertools
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from talebox.cli import options
from talebox.errors import UserError

STORY_FILE = Path("talebox-story.html")

PartyName = Annotated[
    str | None, typer.Option("--party", metavar="NAME", help="A party that `talebox saves` lists.")
]

app = typer.Typer(help="List the parties that are kept, choose one, or forget them.")


@app.callback(invoke_without_command=True)
def saves(context: typer.Context, as_json: options.Json = False) -> None:
    if context.invoked_subcommand:
        return
    from combat.core.names import tidy_name
    from talebox.store.reading import reading_store

    with reading_store() as store:
        parties = store.parties.kept()
    width = max((len(party.name) for party in parties), default=0)
    for party in parties:
        heroes = [member.name for member in party.members]
        path = party.table_path
        if as_json:
            line = {"name": party.name, "rules": party.rules, "heroes": heroes, "players": party.players}
            print(json.dumps(line | {"table": path and str(path)}))
        else:
            table = f"  ({tidy_name(str(path))})" if path else ""
            print(f"{party.name:{width}}  {party.rules}: {', '.join(heroes)}{table}")
    if not as_json:
        print('Call one up with `talebox play --party "NAME"`.' if parties else "No game has been saved yet.")


@app.command()
def choose(name: Annotated[str, typer.Argument(help="The party, or somebody in it.")]) -> None:
    """Make a party the one that `talebox` resumes next."""
    from talebox.store.reading import reading_store

    with reading_store() as store:
        party = store.parties.named(name)
        store.parties.choose(party)
        if not store.database.on_disk:
            raise UserError(f"{store.database.path}: cannot be written; make room, or make it writable")
    print(f"{party.name}'s game is next.")


@app.command()
def forget(
    name: Annotated[str | None, typer.Argument(help="The party, or somebody in it.")] = None,
    everything: Annotated[
        bool, typer.Option("--everything", "--all", help="Every party and the household.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Forget a party, or everything, for good."""
    from talebox.store.reading import reading_store

    if (name is None) != everything:
        raise UserError("say what to forget: either a party's name or --everything")
    with reading_store() as store:
        party = None if name is None else store.parties.named(name)
        what = f"{party.name}'s game of {party.rules}" if party else "every party, story, name and invention"
        if not yes:
            print(f"Forget {what}, for good? [y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                print("Nothing was forgotten.")
                return
        if party:
            store.forget(party)
        else:
            store.forget_everything()
    print(f"Forgot {what}.")


def story(
    table: options.Table = None,
    rules: options.Rules = None,
    party: PartyName = None,
    output: options.Output = None,
) -> None:
    """Write the adventure so far as a page to print (talebox-story.html, or - for standard output)."""
    from talebox.store.reading import reading_save
    from talebox.tools.story import story_page

    with reading_save(table, rules, party) as history:
        mark = f"\n<!-- Talebox story of party {history.save.party} -->\n"
        page = story_page(history.loaded, history.save) + mark
    if output is None:
        names = (STORY_FILE.with_stem(f"{STORY_FILE.stem}-{number}") for number in itertools.count(2))
        output = next(path for path in itertools.chain([STORY_FILE], names) if _may_write(path, mark))
    _write(page, output, mark)


def export(
    table: options.Table = None,
    rules: options.Rules = None,
    party: PartyName = None,
    output: options.Output = None,
) -> None:
    """Print the saved party as a table file."""
    from talebox.store.reading import reading_save
    from talebox.tools.export import table_file

    with reading_save(table, rules, party) as history:
        _write(table_file(history), output or Path("-"))


def _may_write(path: Path, mark: str | None) -> bool:
    """The only file that is ever replaced is an earlier page of the same party's story."""
    try:
        return not path.is_file() or (mark is not None and mark.encode() in path.read_bytes())
    except OSError:
        return False


def _write(text: str, output: Path, mark: str | None = None) -> None:
    from disk.writing import write_file

    if output == Path("-"):
        sys.stdout.buffer.write(text.encode())
        return
    if not _may_write(output, mark):
        raise UserError(f"{output}: another file has this name; choose another name with --output")
    try:
        write_file(output, text)
    except OSError as error:
        raise UserError(f"{output}: {error.strerror}; choose another name with --output") from error
    print(f"Wrote {output}")
