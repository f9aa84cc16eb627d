"""From "the goblin", "him" or "I" to one fighter: the sensible one, or a question."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from combat.core.command import Aim, Slotted
from combat.core.descriptions import AnyFighter, asks_for_the_weakest, fitting, is_named
from combat.core.game import AnyGame
from combat.core.names import name_key
from combat.core.play import Play
from combat.core.questions import PLACES, WhoIsMeant
from combat.core.refusals import NobodyCalled, NoFight
from combat.core.state import Side, State, other_side

ME, IT, HURT, ANY = "@me", "@it", "@hurt", "@any"
OTHER, ATTACKER = "@other", "@attacker"
ALL = "@all"
"""A whole side. "@all:heroes" says which, and "@all:Goblin" is a whole group."""
DESCRIBED = "@described"
"""As in "@described:big,back:Skeleton". The name may be left out."""
MOST_READ_OUT = 3
"""More choices than this are not listed in the question."""


def called(state: State[Any, Any], name: str) -> list[AnyFighter]:
    """Who answers to a name. Somebody's own name wins over a group's, and a group's over a kind's."""
    key = name_key(name)
    exact = [fighter for fighter in state.fighters if name_key(fighter.name) == key]
    is_one_of_them = any(name_key(monster.group) == key for monster in state.standing("monsters"))
    if exact and exact[0].in_play and not (exact[0].companion and is_one_of_them):
        return exact
    return (
        [fighter for fighter in state.fighters if name_key(fighter.group) == key]
        or exact
        or [fighter for fighter in state.fighters if f"{name_key(fighter.name)} 1" == key]
        or [
            fighter
            for fighter in state.fighters
            if key in (name_key(fighter.player or ""), name_key(fighter.kind))
        ]
    )


def all_meant(state: State[Any, Any], said: str, usual_side: Side) -> list[AnyFighter]:
    """Everybody whom an "@all" covers. Monsters who have left are not among them."""
    which = said.partition(":")[2] or usual_side
    meant = [one for one in state.fighters if one.side == which or name_key(one.group) == name_key(which)]
    meant = meant or called(state, which)
    meant = [one for one in meant if one.side == usual_side] or meant
    return [one for one in meant if one.in_play or one.side == "heroes"]


def other_than(state: State[Any, Any], fighter: AnyFighter, said: str) -> str:
    """ "The other one" as it must be put once the move that hit `fighter` has been taken back."""
    if said == OTHER:
        has_a_twin = any(
            one.group == fighter.group and one != fighter for one in state.standing(fighter.side)
        )
        said = f"{DESCRIBED}:other:{fighter.group * has_a_twin}"
    return said.replace(f"{DESCRIBED}:other", f"{DESCRIBED}:not {fighter.name}")


@dataclass(frozen=True)
class Reference:
    """One slot of the command in hand."""

    game: AnyGame
    play: Play[Any, Any]
    slot: str
    aim: Aim
    suits: Callable[[AnyFighter], bool] = Slotted.suits
    item: str | None = None
    """What the actor must be holding."""

    def settle(self, said: str | None) -> str:
        state = self.play.state
        must_be_named = self.slot != "actor" and not self._goes_without_saying(state)
        while len(likely := self._narrowed(state, said)) != 1 or (said is None and must_be_named):
            names = tuple(fighter.name for fighter in likely or self._could_be(state, said))
            if len(names) == 1 and not likely and self._name_in(said):
                return names[0]
            if not names:
                self.play.refuse(NoFight(escaped=state.phase == "escaped"))
            actor = self._actor(state)
            if actor and not actor.is_standing and self.aim == "foe":
                return names[0]  # The command will refuse, so there is no point in asking.
            question = WhoIsMeant(
                slot=self.slot,
                action=self.play.order.action,
                actor=actor.name if actor else None,
                likely=names,
            )
            said = self.play.ask(question)
            if said in PLACES:
                said = names[min(PLACES[said], len(names) - 1)]
        return likely[0].name

    def _goes_without_saying(self, state: State[Any, Any]) -> bool:
        """ "Mia attacks" is enough when the foes are all alike."""
        actor = self._actor(state) if self.aim == "foe" else None
        return actor is not None and len({foe.group for foe in state.standing(other_side(actor.side))}) == 1

    def _narrowed(self, state: State[Any, Any], said: str | None) -> list[AnyFighter]:
        """One fighter from each group that may be meant."""
        if said == ME or (said is None and self.slot == "actor"):
            candidates = self._speakers(state, named_nobody=said is None)
        elif said is not None and said.startswith((DESCRIBED, ALL, ATTACKER)):
            candidates = self._picked_out(state, said)
        elif said is None or said.startswith("@"):
            candidates = self._pointed_at(state, said)
        elif not (candidates := self._called(state, said)):
            monsters = tuple(monster.name for monster in state.standing("monsters"))
            self.play.refuse(NobodyCalled(said.removeprefix("?"), monsters))
        best: dict[str, AnyFighter] = {}
        for fighter in self._most_sensible_first(state, candidates):
            best.setdefault(fighter.group, fighter)
        return list(best.values())

    def _called(self, state: State[Any, Any], name: str) -> list[AnyFighter]:
        """A hedgehog who has joined the party is not the one meant by "I attack the hedgehog"."""
        named = called(state, name)
        if self.slot == "target" and self.aim == "foe":
            foes = self._pool(state, self._actor(state), None)
            return (
                [foe for foe in foes if foe in named] or [foe for foe in foes if foe.group == name] or named
            )
        return named

    def _picked_out(self, state: State[Any, Any], said: str) -> list[AnyFighter]:
        """Nobody, where the words do not settle it."""
        pool = self._could_be(state, said)
        if said.startswith(DESCRIBED):
            words = f"{said}:".split(":")[1].split(",")
            if "other" in words:
                pool = [one for one in pool if one.name != state.last_target] if state.last_target else []
            actor = self._actor(state)
            if self.slot == "target" and self.aim == "friend" and actor and asks_for_the_weakest(words):
                pool = pool if actor in pool or self._name_in(said) else [*pool, actor]
            fit = fitting(self.game, state, pool, [word for word in words if word not in ("other", "any")])
            named = [one for one in fit if name_key(one.group) == name_key(self._name_in(said))]
            return named or self._one_will_do(state, fit, any_of_them="any" in words)
        if said == ATTACKER:
            victim = self._actor(state) or state.find(self.game.whose_go(state))
            victims = [victim] if victim and victim.attacker else state.side("heroes")
            return [one for one in state.fighters if any(hero.attacker == one.name for hero in victims)]
        return pool if len(pool) == 1 else []

    def _one_will_do(
        self, state: State[Any, Any], fit: list[AnyFighter], *, any_of_them: bool
    ) -> list[AnyFighter]:
        """ "A bony one" is a Skeleton and not their king, as "a skeleton" is."""
        if any_of_them:
            return self._most_sensible_first(state, fit)[:1]
        return [one for one in fit if all(is_named(other, one.group) for other in fit)] or fit

    def _could_be(self, state: State[Any, Any], said: str | None) -> list[AnyFighter]:
        pool = self._pool(state, self._actor(state), None)
        if not (name := self._name_in(said)):
            return pool
        named = self._called(state, name)
        return [one for one in pool if one in named or is_named(one, name)] or named or pool

    @staticmethod
    def _name_in(said: str | None) -> str:
        kind, *parts = (said or "").split(":", 2)
        return "".join(parts[1:] if kind == DESCRIBED else parts)

    def _actor(self, state: State[Any, Any]) -> AnyFighter | None:
        return None if self.slot == "actor" else state.find(str(self.play.order.slots.get("actor")))

    def _speakers(self, state: State[Any, Any], *, named_nobody: bool) -> list[AnyFighter]:
        invited = state.find(self.game.whose_go(state))
        if (actor := self._actor(state)) and (invited is None or invited.side != actor.side):
            invited = actor
        heroes = state.standing("heroes") or state.side("heroes")
        if self.play.order.action == "give_item" and self.slot == "actor":
            takers = called(state, str(self.play.order.slots.get("target")))
            heroes = [hero for hero in heroes if hero not in takers] or heroes
            invited = None if invited in takers else invited
        holders = [hero for hero in heroes if self.item in hero.items]
        if (
            holders
            and self.slot == "actor"
            and (invited is None or (named_nobody and invited not in holders))
        ):
            return holders
        return [invited] if invited else heroes

    def _pointed_at(self, state: State[Any, Any], said: str | None) -> list[AnyFighter]:
        actor = self._actor(state)
        pool = self._pool(state, actor, said)
        if self.slot == "target":
            pool = list(filter(self.suits, pool)) or pool
        if said == HURT:
            hurt = [fighter for fighter in pool if fighter.wounds]
            return hurt or pool[: 1 if self.aim == "friend" else None]
        if said == IT and (last := state.find(state.last_target)) in pool:
            return [last] if last else []
        if said == OTHER:
            if state.find(state.last_target) is None:
                return pool
            pool = [fighter for fighter in pool if fighter.name != state.last_target] or pool
        if actor is None or self.aim != "foe":
            return pool
        pool = [fighter for fighter in pool if self.game.can_reach(state, actor, fighter)] or pool
        nearest = min((fighter.row for fighter in pool), default=1)
        return [fighter for fighter in pool if fighter.row == nearest or said is None]

    def _pool(self, state: State[Any, Any], actor: AnyFighter | None, said: str | None) -> list[AnyFighter]:
        own_side = actor.side if actor else "heroes"
        if self.slot == "actor":
            return (
                state.standing("monsters") if said == ANY else [one for one in state.fighters if one.in_play]
            )
        if self.aim == "foe" or said == ANY:
            return state.standing("monsters" if said == ANY else other_side(own_side))
        if self.aim == "friend":
            return [fighter for fighter in state.side(own_side) if fighter != actor] or state.side(own_side)
        return [fighter for fighter in state.fighters if fighter.in_play or fighter.side == "heroes"]

    def _most_sensible_first(
        self, state: State[Any, Any], fighters: Sequence[AnyFighter]
    ) -> list[AnyFighter]:
        actor = self._actor(state)

        def drawbacks(fighter: AnyFighter) -> tuple[int, ...]:
            if self.slot == "actor":
                return (not fighter.in_play, not self.game.can_act(state, fighter))
            reachable = actor is None or self.game.can_reach(state, actor, fighter)
            other = fighter.name != state.last_target
            is_foe = self.aim == "friend" and fighter.side != (actor.side if actor else "heroes")
            unfit = (is_foe, not self.suits(fighter), not fighter.in_play, fighter == actor, not reachable)
            return (*unfit, -fighter.wounds, other, fighter.row)

        return sorted(fighters, key=drawbacks) if len(fighters) > 1 else list(fighters)
