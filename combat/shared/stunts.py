"""What every game's stunts share."""

from collections.abc import Sequence
from typing import Any

from combat.core.play import Play
from combat.core.questions import WhoIsAffected


def pick_target(play: Play[Any, Any], names: Sequence[str], effect: str) -> str:
    """The foe who was last attacked, or else the first. The table is asked only if they are not all alike."""
    likeliest = play.last_target if play.last_target and play.last_target in names else names[0]
    if len({play[name].group for name in names}) == 1:
        return likeliest
    return play.ask(WhoIsAffected(effect=effect, choices=tuple(names), fallback=likeliest))
