"""A hero's weapon and look, which are for the story and change no number."""

import re
from typing import Any

from combat.core.command import Command
from combat.core.events import Event
from combat.core.game import AnyGame
from combat.core.play import Play
from combat.shared.checks import usable_words
from combat.shared.spoken_names import plain

MOST_LOOKS = 8


class WeaponChosen(Event, name="weapon_chosen"):
    target: str
    weapon: str


class LooksTold(Event, name="looks_told"):
    target: str
    words: str
    is_new: bool


class SetWeapon(Command, action="set_weapon"):
    aims_at = "friend"

    target: str
    weapon: str = ""
    noun: str = ""
    """The word that ends it, where the sentence has that fixed: a rainbow "sword"."""
    material: str = ""

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        said = f"{self.weapon} {self.noun}" + (f" of {self.material}" if self.material else "")
        weapon = re.sub(r"(?i)^(an?|the|my|his|her|their|some) (?=\w)", "", usable_words(play, plain(said)))
        play.change(self.target, weapon=weapon)
        play.tell(WeaponChosen(self.target, weapon))


class SetLooks(Command, action="set_looks"):
    """Each look is kept as it was said, as "a red cape" is, and the latest come first."""

    aims_at = "friend"

    target: str
    looks: str
    noun: str = ""

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        words = usable_words(play, plain(f"{self.looks} {self.noun}"))
        looks = dict.fromkeys([*re.split(r",? and |, ", words), *play[self.target].looks])
        play.change(
            self.target, looks=tuple(look for look in looks if any(map(str.isalnum, look)))[:MOST_LOOKS]
        )
        play.tell(LooksTold(self.target, words, is_new=True))


class TellLooks(Command, action="tell_looks"):
    is_query = True

    target: str

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        """A kind's own looks are key words, such as "hood", so what the family has said comes before them."""
        fighter = play[self.target]
        kind = game.catalogue.creatures.find(fighter.kind)
        added = [look for look in fighter.looks if not (kind and look in (kind.looks or ()))]
        *others, last = added or fighter.looks or [""]
        play.tell(LooksTold(self.target, " and ".join(filter(None, (", ".join(others), last))), is_new=False))
