"""`talebox story` and `talebox export`, which read a saved game, even one that is being played."""

import sys
from pathlib import Path

from talebox.cli import options
from talebox.errors import UserError

STORY_FILE = Path("talebox-story.html")


def story(table: options.Table = None, rules: options.Rules = None, output: options.Output = None) -> None:
    """Write the adventure so far as a page to print (talebox-story.html, or - for standard output)."""
    from talebox.store.reading import reading_save
    from talebox.tools.story import story_page

    page = output or STORY_FILE
    with reading_save(table, rules) as (loaded, save):
        _write(story_page(loaded, save), page, may_replace=page.suffix.lower() in (".html", ".htm"))


def export(table: options.Table = None, rules: options.Rules = None, output: options.Output = None) -> None:
    """Print the saved party as a table file."""
    from talebox.store.reading import reading_save
    from talebox.tools.export import table_file

    with reading_save(table, rules) as (loaded, save):
        latest = save.latest()
        assert latest is not None
        _write(table_file(loaded, latest[1]), output or Path("-"), may_replace=False)


def _write(text: str, output: Path, *, may_replace: bool) -> None:
    if output == Path("-"):
        sys.stdout.buffer.write(text.encode())
        return
    try:
        with output.open("w" if may_replace else "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise UserError(f"{output}: {error.strerror}; choose another name with --output") from error
    print(f"Wrote {output}")
