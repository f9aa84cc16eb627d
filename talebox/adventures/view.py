"""An adventure as it stands, for the screen, for scripts and for the listener."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import tomli

from combat.core.game import AnyGame
from combat.core.state import Order
from combat.shared.money import coins_of
from talebox.adventures.engine.standing import Standing
from talebox.adventures.model import WAYS, Approach, Fight
from talebox.narration.wording import with_article

LONGEST_PREVIEW = 120


@dataclass(frozen=True)
class Option:
    """Something that a child can say or tap."""

    say: str
    picture: str
    order: Order
    also: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class View:
    adventure: str
    scene: str
    place: str
    picture: str
    ended: bool
    options: tuple[Option, ...]
    chooser: str | None
    riddle: str
    keepsakes: tuple[str, ...]
    coins: int
    riddle_answers: tuple[str, ...]
    """For the grown-up alone, as is `next_scenes`."""
    next_scenes: dict[str, str]
    """How the scene begins that each choice leads to."""


def options_at(standing: Standing, *, even_unsaid: bool = False) -> list[Option]:
    """`even_unsaid` adds the choices that the box keeps quiet about when time is short."""
    choices = [*standing.offered, *(standing.open_choices if even_unsaid else ())]
    options = {
        one.say: Option(one.say, one.picture, Order("choose", {"choice": one.say}), one.also)
        for one in choices
    }
    for ware in standing.wares:
        say = f"buy {with_article(ware.item)}"
        options[say] = Option(say, "🪙", Order("buy", {"item": ware.item}), (f"the {ware.item} please",))
    options |= {one.say: one for one in _ways(standing, standing.fight)} if standing.fight else {}
    return list(options.values())


@cache
def _plain_ways() -> dict[str, Any]:
    return tomli.loads(resources.files(__package__).joinpath("ways.toml").read_text(encoding="utf-8"))


def _ways(standing: Standing, fight: Fight) -> Iterator[Option]:
    foe = next((f"the {one.group}" for one in standing.state.side("monsters")), "them")
    for way in WAYS:
        plain, approach = _plain_ways()[way], fight.approach(way) or Approach()
        also = (*approach.also, plain["say"], *(one.replace("{foe}", foe) for one in plain["also"]))
        yield Option(approach.idea or plain["say"], plain["picture"], Order("win_over", {"way": way}), also)


def view_of(game: AnyGame, standing: Standing) -> View:
    adventure, journey, scene = standing.adventure, standing.journey, standing.scene
    riddle = scene.riddle if standing.is_choosing else None
    told = [line.say for line in scene.say if line.holds(journey.flags)]
    onward = {choice.say: adventure[choice.to] for choice in standing.open_choices if choice.to}
    return View(
        adventure=adventure.name,
        scene=scene.name,
        place=journey.place,
        picture=journey.picture,
        ended=journey.ended,
        options=tuple(options_at(standing)),
        chooser=standing.chooser if standing.is_choosing else None,
        riddle=(riddle.ask or " ".join(told)) if riddle else "",
        keepsakes=standing.keepsakes,
        coins=coins_of(game, standing.state),
        riddle_answers=riddle.answers if riddle else (),
        next_scenes={
            say: (one.say[0].say if one.say else one.name)[:LONGEST_PREVIEW] for say, one in onward.items()
        },
    )


def script_keys(standing: Standing | None) -> dict[str, object]:
    """What `--json` adds to every line in an adventure."""
    if standing is None:
        return {}
    choices = [choice.say for choice in standing.offered]
    return {"scene": standing.scene.name, "choices": choices, "ended": standing.journey.ended}
