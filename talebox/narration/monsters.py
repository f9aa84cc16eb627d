"""The monsters' part in the story: their entrance, their turn in a few words, and what they have to say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from combat.core import events
from combat.core.state import Fighter, State

MOST_WOUNDS_LISTED = 2
"""Different amounts of damage spelt out in a summary. Past that it only says who was hit."""

Shape = Literal["fine", "wobbling", "nearly_out"]


class MonsterArrived(events.Event, name="monster_arrived"):
    """One of the newcomers says what it wants."""

    actor: str


class MonsterSpoke(events.Event, name="monster_spoke"):
    """One of them has a word to say about its own attack."""

    actor: str
    target: str
    hit: bool


class MonstersAttacked(events.Event, name="monsters_attacked"):
    attackers: tuple[str, ...]
    targets: tuple[str, ...]
    hits: int
    leader: str


class Wounded(events.Event, name="wounded"):
    """Heroes who each lost `amount` to the monsters' turn; None if the amounts vary or are not told."""

    names: tuple[str, ...]
    amount: int | None


class LastHeart(events.Event, name="last_heart"):
    names: tuple[str, ...]


class Flagging(events.Event, name="flagging"):
    """How a monster is doing, for those to whom its health points would mean nothing."""

    target: str
    shape: Shape


class BossAlone(events.Event, name="boss_alone"):
    bosses: tuple[str, ...]


def entrance(event: events.Event, state: State[Any, Any]) -> MonsterArrived | None:
    match event:
        case events.FightSet(monsters=names) | events.Appeared(names=names):
            newcomers = [one for one in state.standing("monsters") if one.name in names]
            if newcomers:
                return MonsterArrived(_spokesman(newcomers, state, prefers_boss=True).name)
    return None


def bosses_left_alone(event: events.Event, state: State[Any, Any]) -> tuple[str, ...]:
    leaver = state.find(event.target) if isinstance(event, events.LeftPlay) else None
    left = state.standing("monsters")
    if leaver and leaver.side == "monsters" and not leaver.boss and all(monster.boss for monster in left):
        return tuple(monster.name for monster in left)
    return ()


def flagging(event: events.Event, state: State[Any, Any]) -> Flagging | None:
    if isinstance(event, events.Attacked) and (target := state.find(event.target)):
        shape = _shape(event.health_left, target)
        is_news = shape != _shape(event.health_left + event.damage, target)
        if is_news and target.side == "monsters" and target.in_play and event.health_left:
            return Flagging(target.name, shape)
    return None


def remark(attacks: Sequence[events.Attacked], state: State[Any, Any]) -> MonsterSpoke:
    attacks = [attack for attack in attacks if attack.damage] or attacks
    attackers = [one for one in state.side("monsters") if any(one.name == blow.actor for blow in attacks)]
    speaker = _spokesman(attackers, state).name
    own = max((attack for attack in attacks if attack.actor == speaker), key=lambda attack: attack.damage)
    return MonsterSpoke(speaker, own.target, own.damage > 0)


def summary(
    attacks: Sequence[events.Attacked], state: State[Any, Any], *, sums: bool
) -> Iterator[tuple[events.Event, tuple[events.Event, ...]]]:
    """Each event that tells the attacks, with those that it sums up."""
    lost: Counter[str] = Counter()
    for attack in attacks:
        lost[attack.target] += attack.damage
    if len(attacks) == 1:
        yield attacks[0], (attacks[0],)
    else:
        attackers = tuple(dict.fromkeys(attack.actor for attack in attacks))
        hits, misses = sum(one.damage > 0 for one in attacks), tuple(one for one in attacks if not one.damage)
        yield MonstersAttacked(attackers, tuple(lost), hits, remark(attacks, state).actor), misses
        for wounded in _wounded(+lost, sums=sums):
            yield wounded, tuple(one for one in attacks if one.damage and one.target in wounded.names)
    nearly_out = tuple(
        hero.name
        for hero in state.standing("heroes")
        if _shape(hero.health, hero) == "nearly_out" != _shape(hero.health + lost[hero.name], hero)
    )
    if nearly_out and (len(attacks) > 1 or not sums):
        yield LastHeart(nearly_out), ()


def _wounded(lost: Counter[str], *, sums: bool) -> list[Wounded]:
    amounts = sorted(set(lost.values()), reverse=True)
    if lost and (len(amounts) > MOST_WOUNDS_LISTED or not sums):
        return [Wounded(tuple(lost), None)]
    return [Wounded(tuple(name for name in lost if lost[name] == amount), amount) for amount in amounts]


def _shape(health: int, fighter: Fighter[Any]) -> Shape:
    if health < fighter.max_health and health <= max(1, fighter.max_health // 4):
        return "nearly_out"
    return "wobbling" if health * 2 <= fighter.max_health else "fine"


def _spokesman(
    monsters: Sequence[Fighter[Any]], state: State[Any, Any], *, prefers_boss: bool = False
) -> Fighter[Any]:
    """They take turns, by the count of dice rolled. One that a child invented is never passed over."""
    invented = [one for one in monsters if one.noise or one.afraid_of]
    bosses = [one for one in monsters if one.boss and prefers_boss]
    among = invented or bosses or monsters
    return among[state.dice.rolled % len(among)]
