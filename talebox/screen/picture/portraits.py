"""Which picture a fighter gets. A family's "Sock Dragon" finds the dragon by a word of its name."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from combat.core.names import name_key
from combat.core.state import Fighter

OWN_FACES = (
    "hero",
    "hero-curls",
    "hero-bunches",
    "hero-cap",
    "hero-mask",
    "hero-tiara",
    "hero-scarf",
    "hero-specs",
)
"""For heroes who are like nobody that has been drawn."""
FACES = (
    *OWN_FACES,
    *"knight paladin ranger wizard cleric minstrel aurora faery pixie buzz bandit".split(),  # noqa: SIM905
    *"cat wolf lion bear eagle raven duckling rhino gorilla hedgehog toad dragon".split(),  # noqa: SIM905
)
"""Those that a child can choose from."""
_LOOKS = {
    "monster": "horns horned spiky prickly scary teeth",
    "monster-blob": "slime slimy blob jelly wobbly gooey sticky squishy",
    "monster-stalks": "eyes eyed alien tentacles",
    "monster-fluff": "fluffy furry fuzzy hairy woolly soft",
}
OWN_MONSTERS = tuple(_LOOKS)

_ALSO_CALLED = {
    "bandit": "robber thief rogue pirate ninja",
    "buzz": "bee",
    "cat": "kitten kitty tiger",
    "cloud": "fog mist",
    "moonbeam": "moon",
    "cleric": "healer priest",
    "dragon": "wyvern",
    "duckling": "duck chick chicken",
    "eagle": "hawk falcon griffin",
    "faery": "fairy",
    "flayer": "octopus squid kraken",
    "ghost": "spirit phantom",
    "goblin": "imp gremlin kobold",
    "gorilla": "ape",
    "hornet": "wasp",
    "knight": "warrior fighter guard",
    "lizard": "dinosaur crocodile snake",
    "baboon": "monkey",
    "minstrel": "bard",
    "orc": "ogre",
    "pixie": "sprite",
    "ranger": "archer elf hunter",
    "raven": "crow bird",
    "stirge": "bat",
    "swarm": "flies bugs",
    "toad": "frog",
    "toadstool": "mushroom",
    "treant": "tree",
    "warthog": "boar pig",
    "weasel": "rat mouse ferret",
    "wizard": "witch mage sorcerer sorceress",
    "wolf": "dog puppy werewolf",
}
_FOR_ANYONE = ("hero", "hero-curls", "hero-cap", "hero-mask", "hero-specs")
_SUITING = {"she": ("hero-curls", "hero-bunches", "hero-tiara", "hero-specs")}
_HUES = {
    "red": 0,
    "orange": 28,
    "gold": 45,
    "golden": 45,
    "yellow": 52,
    "green": 120,
    "turquoise": 175,
    "blue": 212,
    "purple": 275,
    "pink": 325,
}


@dataclass(frozen=True)
class Portrait:
    drawing: str
    hue: int


def portraits_of(fighters: Sequence[Fighter[Any]]) -> Iterator[Portrait]:
    """Heroes share a face only if they chose to, or the faces have run out."""
    taken = {fighter.face for fighter in fighters}
    for fighter in fighters:
        if fighter.side == "heroes" and fighter.face in FACES:
            drawing = fighter.face
        elif fighter.side == "monsters" or (fighter.companion and fighter.pronouns == "it"):
            drawing = _creature((fighter.group, fighter.kind), fighter.looks)
        else:
            own = _picked(_SUITING.get(fighter.pronouns, _FOR_ANYONE), fighter.listed_as or fighter.name)
            fitting = [*filter(None, [drawing_for(fighter.kind, fighter.group)]), *own, *FACES]
            drawing = next((one for one in fitting if one not in taken), fitting[0])
            taken.add(drawing)
        yield Portrait(drawing, _hue(fighter.name, fighter.looks))


def creature_portrait(name: str, looks: Sequence[str]) -> Portrait:
    return Portrait(_creature((name,), looks), _hue(name, looks))


def _creature(titles: tuple[str, ...], looks: Sequence[str]) -> str:
    words = _words(" ".join((*looks, titles[0])))
    alike = (drawing for word in words for drawing, signs in _LOOKS.items() if word in signs.split())
    return (
        drawing_for(*titles)
        or next(alike, None)
        or drawing_for(*looks)
        or _picked(OWN_MONSTERS, titles[0])[0]
    )


def _hue(name: str, looks: Sequence[str]) -> int:
    named = (_HUES[word] for word in _words(" ".join((*looks, name))) if word in _HUES)
    return next(named, zlib.crc32(name.encode()) % 360)


def _picked(drawings: tuple[str, ...], name: str) -> tuple[str, ...]:
    """All of them, starting at one that depends only on the name."""
    start = zlib.crc32(name.encode()) % len(drawings)
    return drawings[start:] + drawings[:start]


def sheet() -> str:
    """The SVG that holds every drawing."""
    return resources.files("talebox.screen").joinpath("static/shared/portraits.svg").read_text("utf-8")


@cache
def _drawings_by_word() -> dict[str, str]:
    drawn = {name: name for name in re.findall(r'<symbol id="([a-z-]+)"', sheet())}
    by_word = drawn | {word: name for name, words in _ALSO_CALLED.items() for word in words.split()}
    return {word: name for word, name in by_word.items() if name not in OWN_FACES + OWN_MONSTERS}


def _words(title: str) -> list[str]:
    return re.findall(r"[a-z]+", name_key(title))


@lru_cache(maxsize=1024)
def drawing_for(*titles: str) -> str | None:
    """By the first title that has a word for one: a hero's kind before their name, and a monster's after."""
    known = _drawings_by_word()
    for words in map(_words, titles):
        for word in ("-".join(words), *reversed(words)):
            if drawing := known.get(word) or known.get(word.removesuffix("s")):
                return drawing
    return None
