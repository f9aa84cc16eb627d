"""Who goes when."""

from itertools import groupby

from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.changes import change_record
from combat.games.tales_and_tails.entries import HouseRules
from combat.games.tales_and_tails.questions import WhoIsCutest
from combat.games.tales_and_tails.rolls import Attempt, roll_d20
from combat.games.tales_and_tails.sheet import Character, Record, TalesPlay, is_active


def alternates(rules: HouseRules, record: Record) -> bool:
    return (record.turn_order or rules.turn_order) == "alternating"


def settle_order(play: TalesPlay, rules: HouseRules) -> None:
    """Roll initiative if the fight has none. Whoever joins later goes last, or last on their side."""
    order = play.record.order
    placed = set(order)
    missing = [one for one in play.fighters if one.name not in placed and is_active(one)]
    if not missing:
        return
    missing.sort(key=lambda fighter: fighter.side != "heroes")
    order = (*(name for name in order if name in play), *(fighter.name for fighter in missing))
    if alternates(rules, play.record):
        order = tuple(sorted(order, key=lambda name: play[name].side != "heroes"))
    elif not placed:
        order = _rolled(play, rules, missing)
    change_record(play, order=order)


def _rolled(play: TalesPlay, rules: HouseRules, fighters: list[Character]) -> tuple[str, ...]:
    totals = {fighter.name: _total(play, rules, fighter.name) for fighter in fighters}
    ranked = sorted(totals, key=lambda name: -totals[name])
    order: list[str] = []
    for _, tied in groupby(ranked, key=totals.get):
        order += _cutest_first(play, rules, tuple(tied))
    play.tell(events.InitiativeRolled(tuple(order), tuple(totals[name] for name in order)))
    return tuple(order)


def _total(play: TalesPlay, rules: HouseRules, name: str) -> int:
    attempt = Attempt(actor=name, purpose="initiative", stat="swift", dc=0, is_action=False)
    result = roll_d20(play, rules, attempt)
    return result.face + result.bonus


def _cutest_first(play: TalesPlay, rules: HouseRules, tied: tuple[str, ...]) -> list[str]:
    """Nobody is asked about a tie among the box's own creatures."""
    if len(tied) == 1 or rules.ties != "ask" or all(map(play.box_plays, tied)):
        return list(tied)
    cutest = play.ask(WhoIsCutest(choices=tied, fallback=tied[0]))
    return [cutest, *(name for name in tied if name != cutest)]
