"""Reading TOML that a person wrote, within limits. Table, settings and lines files come through here too."""

import re
from importlib.resources.abc import Traversable
from typing import Any

import tomli

from disk.text import decoded

LARGEST_FILE = 1_000_000
MOST_DOTS = 200
"""In a line. A key with a great many takes tomli quadratic time."""

_HEADING = re.compile(r"^[ \t]*\[\[[\w .-]+\]\]", re.MULTILINE)
_TOKEN = re.compile(
    r"""
      (?P<kept> \#.* | "{3} (?s:\\.|[^\\])*? (?:"{3,5}|\Z) | '{3} (?s:.)*? (?:'{3,5}|\Z)
              | (?<!\\) " (?:\\.|[^"\\\n])*+ " | '[^'\n]*+' )
    | ["\u201c-\u201e] (?P<double> [^"\u201c-\u201e\n]*+) ["\u201c\u201d]
    | \u2018 (?P<single> [^"\u2018\n]*?) ['\u2019] (?=[ \t]*+(?:[,\]}\#]|$))
    | (?P<unclosed> ["'].*)
    | (?P<truth> \b(?:True|TRUE|False|FALSE)\b (?![ \t]*+[=.]))
    | (?P<space> [\xa0\u2000-\u200a\u202f\u3000])
    | ^```.* | [\u200b-\u200f\u2060\ufeff]
    """,
    re.MULTILINE | re.VERBOSE,
)


class TomlError(Exception):
    """The cause and the cure. The caller adds the file's name."""


def read_text(path: Traversable) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise TomlError(f"cannot be read ({error.strerror}); check the path") from None
    if len(data) > LARGEST_FILE:
        raise TomlError("the file is larger than 1 MB; make it smaller")
    text = decoded(data)
    if text is None or "\0" in text or text.startswith("{\\rtf"):
        raise TomlError("this is not plain text; save it as plain text, in UTF-8")
    return _TOKEN.sub(_as_toml, text)


def _as_toml(token: re.Match[str]) -> str:
    """Undoes what word processors and web pages do, outside strings and comments. Valid TOML is unchanged."""
    match token.lastgroup:
        case "kept" | "unclosed":
            return token[0]
        case "double" | "single" as quoted:
            return f'"{token[quoted]}"'
        case "truth":
            return token[0].lower()
        case "space":
            return " "
    return ""


def parse(text: str) -> dict[str, Any]:
    if any(line.count(".") >= MOST_DOTS and not line.lstrip().startswith("#") for line in text.split("\n")):
        raise TomlError(f"a line has {MOST_DOTS} dots or more; use fewer")
    try:
        # Done on the text, so that [[Monsters]] and [[monsters]] are one list, in the order written.
        return tomli.loads(_HEADING.sub(lambda heading: heading[0].lower(), text))
    except tomli.TOMLDecodeError as error:
        raise TomlError(f"not valid TOML: {str(error)[-160:]}; {_cure(text, str(error))}") from None
    except RecursionError:
        raise TomlError("brackets are nested too deeply; use fewer") from None
    except ValueError:
        raise TomlError("a number is far too long; shorten it") from None


def _cure(text: str, problem: str) -> str:
    place = re.search(r"at line (\d+), column \d+\)$", problem)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return 'replace the curly quotes with straight ones (")'
    if not line.replace("\t", "").isprintable():
        return "it has an invisible character; type that line again"
    if "\\" in line:
        return "write / in place of each \\"
    if "Expected newline" in problem:
        return "remove what follows the value, or put # in front of it; a number cannot start with 0"
    if "overwrite" in problem or "twice" in problem:
        return "give each key once, and start each entry of a list with a heading in double brackets"
    return 'write each line as key = value, with words in "quotes"'
