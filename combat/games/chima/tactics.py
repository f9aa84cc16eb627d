"""How the box plays a fighter. It rolls no dice to choose."""

from combat.core.state import Order
from combat.games.chima.effects import change_round
from combat.games.chima.sheet import STEALTH, ChimaFighter, ChimaPlay, Rush
from combat.games.chima.stats import LEVEL_TO_SWOOP, can_fly, reaches
from combat.games.chima.table import ChimaGame
from combat.shared.taking_part import fair_game


def opening_rush(play: ChimaPlay, fighter: ChimaFighter) -> Rush | None:
    """A charger keeps charging until it is down to half its health."""
    if not fighter.sheet.charger or fighter.sheet.stunned or fighter.health * 2 <= fighter.max_health:
        return None
    return "swoop" if play.record.room_to_fly and can_fly(fighter.sheet, LEVEL_TO_SWOOP) else "charge"


def choose_attack(game: ChimaGame, play: ChimaPlay, name: str) -> Order:
    """Monsters share their attacks out and overlook the hidden; heroes finish off the weakest foe."""
    actor, this_round = play[name], play.record.round
    rush = None if actor.sheet.spare_attacks else this_round.rush_of(name)
    if rush == "swoop" and not (play.record.room_to_fly and can_fly(actor.sheet, LEVEL_TO_SWOOP)):
        rush = "charge"

    def drawbacks(foe: ChimaFighter) -> tuple[float, ...]:
        hidden = STEALTH in foe.sheet.effects
        if actor.side == "heroes":
            return (hidden, foe.health)
        return (hidden, this_round.picked_on.count(foe.name), -foe.health / foe.max_health)

    if not (foes := fair_game(play.foes_of(name))):
        return Order("skip", {"actor": name})
    mode = "melee" if rush else actor.sheet.usual_mode
    in_reach = [foe for foe in foes if rush == "swoop" or reaches(game, actor, foe, mode)]
    slots: dict[str, str | int] = {"actor": name, "target": min(in_reach or foes, key=drawbacks).name}
    if not in_reach:
        return Order("attack", {**slots, "mode": "ranged"})
    return Order("charge" if rush == "reckless_charge" else rush or "attack", slots)


def take_aim(game: ChimaGame, play: ChimaPlay, name: str) -> Order:
    """Choose an attack, and remember its target so that the next one goes elsewhere."""
    order = choose_attack(game, play, name)
    if target := order.slots.get("target"):
        change_round(play, picked_on=(*play.record.round.picked_on, target))
    return order
