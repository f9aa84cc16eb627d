"""Giving and finding items."""

from typing import Any

from combat.core import events
from combat.core.command import Command
from combat.core.play import Play
from combat.shared import checks
from combat.shared.frame import AnyFrame
from combat.shared.items import add_item, hand_over


class GiveItem(Command, action="give_item"):
    aims_at = "friend"

    actor: str
    item: str
    target: str

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_item(play, self.actor, self.item)
        checks.require_friend(play, self.actor, self.target)
        hand_over(game, play, self.actor, self.item, self.target)


class FindItem(Command, action="find_item"):
    aims_at = "friend"
    for_grown_up = True
    for_all = "heroes"

    target: str
    item: str

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(events.ItemFound(self.target, self.item))
        add_item(game, play, self.target, self.item)
