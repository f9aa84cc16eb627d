"""A hero who wants to heal and has no magic for it is offered what is in their bag."""

from typing import Any

from combat.core.play import Play
from combat.core.questions import YesOrNo
from combat.core.refusals import CalledOff
from combat.shared import checks
from combat.shared.frame import AnyFrame
from combat.shared.items import carried


class HealWithItem(YesOrNo, name="heal_with_item", kw_only=True):
    lapses = True
    actor: str
    item: str
    target: str | None
    """None for the hero's own self."""


def heal_from_the_bag(game: AnyFrame, play: Play[Any, Any], actor: str, target: str | None) -> bool:
    """False if there is nothing to offer. With no target it is for whoever is worst hurt, friends first."""
    item = next((one for one in carried(game.catalogue, play[actor].items) if one.is_healing), None)
    if item is None:
        return False
    friends = [one for one in play.side(play[actor].side) if not one.away] or [play[actor]]
    target = target or min(friends, key=lambda one: (not one.wounds, one.name == actor, one.health)).name
    checks.require_friend(play, actor, target)
    game.require_healable(play, target)
    if (
        play.ask(HealWithItem(actor=actor, item=item.name, target=None if target == actor else target))
        == "no"
    ):
        play.refuse(CalledOff())
    use_item: Any = game.commands["use_item"]
    use_item(actor=actor, item=item.name, target=target).run(game, play)
    return True
