"""What is special about each hero, and when to remind its player."""

from typing import Any, get_args

from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.state import Fighter, State
from combat.core.table import Ability, Effect
from combat.shared.events import PowerHinted
from combat.shared.idea_words import hoped_for

USUAL_ABILITY = Ability(name="Mighty Blow", effects=("wound",))


def abilities_of(game: AnyGame, hero: Fighter[Any]) -> list[Ability]:
    """Every hero has one. One that is not in the catalogue does what its name suggests."""
    own = [game.catalogue.abilities.find(name) or _as_named(name) for name in game.ability_names(hero)]
    return own or [USUAL_ABILITY] * (hero.side == "heroes" and not hero.companion)


def is_ready(hero: Fighter[Any], ability: Ability) -> bool:
    return hero.abilities_used.count(ability.name) < ability.uses


def worth_using(game: AnyGame, table: State[Any, Any] | Play[Any, Any], hero: Fighter[Any]) -> Ability | None:
    """Healing when a friend is down to half, and anything else once the monsters have gone for this hero."""
    is_needed = any(one.health * 2 <= one.max_health and not one.away for one in table.side(hero.side))
    for ability in abilities_of(game, hero):
        if is_ready(hero, ability) and (is_needed if "heal" in ability.effects else hero.attacker):
            return ability
    return None


def remind(game: AnyGame, play: Play[Any, Any]) -> None:
    """Each hero once in a fight, as their go comes."""
    name = game.whose_go(play.state) if play.phase == "fighting" else None
    if (
        name
        and play[name].side == "heroes"
        and not play[name].reminded
        and (ability := worth_using(game, play, play[name]))
    ):
        play.change(name, reminded=True)
        play.tell(PowerHinted(name, ability.name))


def refresh(play: Play[Any, Any]) -> None:
    for hero in play.side("heroes"):
        play.change(hero.name, abilities_used=(), reminded=False)


def _as_named(name: str) -> Ability:
    hope: Any = hoped_for(name)
    effect: Effect = hope if hope in get_args(Effect) else "wound"
    return Ability(name=name, effects=(effect,), targets=2 if effect in ("stun", "inspire") else 1)
