"""What the narrator remembers of a fight, so that it can notice streaks and give every hero a moment."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from combat.core import events
from combat.core.state import Fighter, State

MOST_HEROES_RECAPPED = 6
COMEBACK_MISSES = 2

Moment = Literal[
    "idea", "last_blow", "finished", "comeback", "stunt", "hits", "stood_firm", "kept_trying", "was_there"
]


class HeroMoment(events.Event, name="hero_moment"):
    actor: str
    moment: Moment
    count: int
    foe: str | None
    idea: str = ""


@dataclass(frozen=True)
class Tally:
    hits: int = 0
    misses: int = 0
    hit_run: int = 0
    miss_run: int = 0
    best_comeback: int = 0
    """The longest run of misses that ended in a hit."""
    stunts: int = 0
    blows_taken: int = 0
    finished: int = 0
    last_finished: str | None = None
    idea: str = ""
    """The latest, in the child's words."""


@dataclass(frozen=True)
class Chronicle:
    tallies: dict[str, Tally] = field(default_factory=dict)
    last_blow_by: str | None = None

    def of(self, name: str) -> Tally:
        return self.tallies.get(name, Tally())

    def remembered(self, event: events.Event) -> dict[str, object]:
        if not isinstance(event, events.Attacked):
            return {}
        tally = self.of(event.actor)
        first_blow = event.hit and not any(one.hits for one in self.tallies.values())
        return {"misses_before": tally.miss_run, "hits_before": tally.hit_run, "first_blow": first_blow}

    def after(self, event: events.Event) -> "Chronicle":
        actor, idea = getattr(event, "actor", ""), getattr(event, "idea", "")
        return (self._with(actor, idea=idea) if actor and idea else self)._tallied(event)

    def _tallied(self, event: events.Event) -> "Chronicle":
        match event:
            case events.FightSet():
                return Chronicle()
            case events.Attacked(actor=actor, hit=False):
                tally = self.of(actor)
                return self._with(actor, misses=tally.misses + 1, miss_run=tally.miss_run + 1, hit_run=0)
            case events.Attacked():
                return self._after_hit(event)
            case events.Checked(actor=actor, passed=True):
                return self._with(actor, stunts=self.of(actor).stunts + 1)
            case events.LeftPlay(target=target, by=str(by)):
                noted = self._with(by, finished=self.of(by).finished + 1, last_finished=target)
                return replace(noted, last_blow_by=by)
        return self

    def _after_hit(self, attack: events.Attacked) -> "Chronicle":
        tally = self.of(attack.actor)
        comeback = max(tally.best_comeback, tally.miss_run)
        noted = self._with(
            attack.actor, hits=tally.hits + 1, hit_run=tally.hit_run + 1, miss_run=0, best_comeback=comeback
        )
        return noted._with(attack.target, blows_taken=noted.of(attack.target).blows_taken + 1)

    def _with(self, name: str, **changes: Any) -> "Chronicle":
        return replace(self, tallies={**self.tallies, name: replace(self.of(name), **changes)})

    def moments(self, state: State[Any, Any]) -> Iterator[HeroMoment]:
        """One for each hero, of different kinds where their fight allows it."""
        used: set[Moment] = set()
        for hero in state.side("heroes")[:MOST_HEROES_RECAPPED]:
            earned = list(self._earned(hero))
            moment, count = next((one for one in earned[:-1] if one[0] not in used), earned[0])
            used |= {moment} - {"idea"}
            tally = self.of(hero.name)
            yield HeroMoment(hero.name, moment, count, tally.last_finished, tally.idea)

    def _earned(self, hero: Fighter[Any]) -> Iterator[tuple[Moment, int]]:
        tally = self.of(hero.name)
        claims: list[tuple[Moment, int, int]] = [
            ("idea", int(bool(tally.idea)), 1),
            ("last_blow", int(self.last_blow_by == hero.name), 1),
            ("comeback", tally.best_comeback, COMEBACK_MISSES),
            ("finished", tally.finished, 1),
            ("hits", tally.hits, 1),
            ("stunt", tally.stunts, 1),
            ("stood_firm", tally.blows_taken, 1),
            ("kept_trying", tally.misses, 1),
            ("was_there", 0, 0),
        ]
        return ((moment, count) for moment, count, least in claims if count >= least)
