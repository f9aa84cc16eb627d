"""Monsters that a family never wants to meet. Something harmless comes on in their place."""

from dataclasses import replace
from typing import Any

from combat.core.command import Command
from combat.core.events import Event
from combat.core.names import name_key, plain_forms
from combat.core.play import Play
from combat.core.questions import YesOrNo
from combat.core.refusals import CalledOff, Incomplete, OutOfRange, Refusal
from combat.core.roster import stood_in_for
from combat.core.state import StandIn
from combat.core.table import Name
from combat.shared.frame import AnyFrame
from combat.shared.renaming import rename

HARMLESS = (
    "Jelly",
    "Turnip",
    "Pillow",
    "Dumpling",
    "Pompom",
    "Teacup",
    "Pancake",
    "Noodle",
    "Mitten",
    "Button",
)
MOST_STAND_INS = 100


class NeverAgain(Event, name="never_again"):
    stand_in: str
    is_here: bool


class AllowedAgain(Event, name="allowed_again"):
    name: str


class NotBanned(Refusal, name="not_banned"):
    name: str


class ReallyNever(YesOrNo, name="really_never", kw_only=True):
    lapses = True
    name: str


class NeverUse(Command, action="never_use"):
    """`name` need not be in this game. If it is not, "never use my toothbrush" is checked first."""

    cannot_wait = True

    name: Name

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        known = [
            *(one.name for one in game.catalogue.arrivals),
            *(one.group for one in play.side("monsters")),
        ]
        words = {word for name in known for word in (name_key(name), *name_key(name).split())}
        said = self.name.rstrip("0123456789 ") or play.refuse(Incomplete("name"))  # "Goblin 2" is a goblin.
        word = next((form for form in plain_forms(said) if form in words), None)
        if word is None and play.ask(ReallyNever(name=said)) == "no":
            play.refuse(CalledOff())
        word = word or name_key(said)
        others = _without(play.stand_ins, word)
        if len(others) >= MOST_STAND_INS:
            play.refuse(OutOfRange(1, MOST_STAND_INS))
        taken = {word for one in play.fighters for word in one.name.split()} | {one.name for one in others}
        stand_in = StandIn(word, next((name for name in HARMLESS if name not in taken), HARMLESS[0]))
        play.stand_ins = (stand_in, *others)
        play.tell(NeverAgain(stand_in.name, is_here=bring_on_stand_ins(play) and play.in_fight))


class UseAgain(Command, action="use_again"):
    for_grown_up = True

    name: Name

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        others = _without(play.stand_ins, self.name)
        if others == play.stand_ins:
            play.refuse(NotBanned(self.name))
        play.stand_ins = others
        play.tell(AllowedAgain(self.name))


def bring_on_stand_ins(play: Play[Any, Any]) -> bool:
    """For the monsters that are already on the table. Whether any was changed."""
    before = play.side("monsters")
    for monster in before:
        changed = stood_in_for(monster, play.stand_ins)
        if changed.name not in play or changed.name == monster.name:
            group = stood_in_for(replace(monster, name=monster.group), play.stand_ins).name
            if changed.name != monster.name:
                rename(play, monster.name, changed.name)
            play.change(
                changed.name, group=group, kind=changed.kind, looks=changed.looks, takes_the=changed.takes_the
            )
    return play.side("monsters") != before


def _without(stand_ins: tuple[StandIn, ...], word: str) -> tuple[StandIn, ...]:
    return tuple(one for one in stand_ins if not set(plain_forms(one.word)) & set(plain_forms(word)))
