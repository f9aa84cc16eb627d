"""Initiative, and one go each in that order. A fight's first move is kept until its fighter's go comes."""

from dataclasses import replace
from itertools import groupby

from combat.core.events import Event
from combat.core.refusals import NotYourGo
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.effects import remove_conditions
from combat.games.tales_and_tails.questions import WhoIsCutest
from combat.games.tales_and_tails.rolls import Attempt, roll_d20
from combat.games.tales_and_tails.sheet import Character, Condition, Go, TalesPlay, TalesState, is_active
from combat.games.tales_and_tails.stats import alternates, sits_out
from combat.games.tales_and_tails.table import HouseRules, Tales
from combat.shared.conditions import is_counted
from combat.shared.moves import Move

LAST_ONE_TURN: tuple[Condition, ...] = ("sleepy", "frozen", "blinded", "charmed")


class InitiativeTurns(Tales):
    most_rounds_unasked = 3

    def forget_fight(self, play: TalesPlay) -> None:
        play.change_record(
            round=1, order=(), acted=(), go=None, last_go=None, plan=None, melees=(), terrain="plain"
        )

    def goes_to_come(self, state: TalesState | TalesPlay) -> list[str]:
        record = state.record
        active = {fighter.name for fighter in state.fighters if is_active(fighter)}.difference(record.acted)
        line = dict.fromkeys((*([record.go.name] if record.go else []), *record.order))
        return [name for name in line if name in active]

    def whose_go(self, state: TalesState) -> str | None:
        heroes = (hero.name for hero in state.standing("heroes"))
        return (super().whose_go(state) or next(heroes, None)) if state.in_fight else None

    def can_act(self, state: TalesState, fighter: Character) -> bool:
        """When sides alternate, those on a side may go in any order."""
        current = state.find(state.record.go.name) if state.record.go else None
        if current is None or fighter.name == current.name:
            return is_active(fighter)
        waiting = is_active(fighter) and fighter.name not in state.record.acted
        return waiting and fighter.side == current.side and alternates(self.rules, state.record)

    def prompt(self, state: TalesState) -> Event:
        any_in_play = any(hero.in_play for hero in state.side("heroes"))
        return super().prompt(state) if any_in_play else events.RestNeeded()

    def require_able(self, play: TalesPlay, name: str) -> None:
        if not play[name].in_play and sits_out(self.rules, play[name]):
            play.refuse(refusals.SittingOut(name))
        super().require_able(play, name)
        if not play[name].health:
            play.refuse(refusals.TooTiredToAct(name))

    def require_target(self, play: TalesPlay, actor: str, target: str) -> None:
        super().require_target(play, actor, target)
        if not play[target].health:
            play.refuse(refusals.NeedsAHug(target))
        if play[actor].sheet.charmed_by == target:
            play.object_to(refusals.CharmedByTarget(actor, target))

    def take_in_turn(self, play: TalesPlay, move: Move) -> None:
        record = play.record
        is_up = record.go is not None and record.go.name == move.actor
        if record.last_go and record.last_go.name == move.actor and not (move.is_action or is_up):
            play.change_record(go=record.last_go)
            move.check(self, play)
            move.perform(self, play)
            play.change_record(go=record.go, last_go=play.record.go)
        elif play.phase == "fighting":
            super().take_in_turn(play, move)
        else:
            self._open_with(play, move)

    def carry_out(self, play: TalesPlay, move: Move) -> None:
        go = play.record.go
        super().carry_out(play, move)
        if play[move.actor].side == "heroes" and not play.box_plays(move.actor):
            is_over = go and go.name == move.actor and move.actor in play.record.acted
            play.change_record(last_go=replace(go, has_acted=True) if go and is_over else None)

    def _open_with(self, play: TalesPlay, move: Move) -> None:
        move.check(self, play)
        play.phase = "fighting"
        play.change_record(plan=move.as_order())
        if alternates(self.rules, play.record) and play[move.actor].side == "heroes":
            _begin_go(play, move.actor)
        self.advance(play)
        if play.record.plan is not None:
            play.tell(events.PlanKept(move.actor))

    def claim_go(self, play: TalesPlay, name: str) -> None:
        """Whoever is allowed to go out of turn takes this round's go early."""
        record = play.record
        whose = record.go.name if record.go and record.go.name in play else None
        if whose == name:
            return
        if not self.can_act(play.state, play[name]):
            planned = record.plan is not None and record.plan.slots["actor"] == name
            play.object_to(refusals.PlanIsWaiting(name, whose) if planned else NotYourGo(name, whose))
        elif "sleepy" in play[name].sheet.conditions:
            play.object_to(refusals.TooSleepy(name))
        _begin_go(play, name)

    def settle_order(self, play: TalesPlay) -> bool:
        """Roll initiative if the fight has none. Whoever joins later goes last, or last on their side."""
        placed = play.record.order
        missing = [one for one in play.fighters if one.name not in placed and is_active(one)]
        if missing:
            missing.sort(key=lambda fighter: fighter.side != "heroes")
            order = (*(name for name in placed if name in play), *(fighter.name for fighter in missing))
            if alternates(self.rules, play.record):
                order = tuple(sorted(order, key=lambda name: play[name].side != "heroes"))
            elif not placed:
                order = _rolled(play, self.rules, missing)
            play.change_record(order=order)
        return True

    def next_to_act(self, play: TalesPlay) -> str | None:
        name, go = super().next_to_act(play), play.record.go
        if name and (go is None or go.name != name):
            _begin_go(play, name)
        return name

    def loses_go(self, play: TalesPlay, name: str) -> bool:
        if dozes := "sleepy" in play[name].sheet.conditions:
            play.tell(events.Dozed(name))
        return dozes

    def kept_move(self, play: TalesPlay, name: str) -> Move | None:
        plan = play.record.plan
        if plan is None or plan.slots["actor"] != name:
            return None
        play.change_record(plan=None)
        move = self.move_of(plan)
        if not move.is_still_possible(self, play, allowed=play.given.allowed):
            play.tell(events.PlanDropped(name))
            return None
        if (play.order.action, play.order.slots.get("actor")) != (plan.action, name):
            play.tell(events.PlanBegun(name))
        return move

    def end_go(self, play: TalesPlay, name: str) -> None:
        if worn_off := [
            one
            for one in play[name].sheet.conditions
            if one in LAST_ONE_TURN and not is_counted(play[name], one)
        ]:
            remove_conditions(play, name, *worn_off)
        super().end_go(play, name)
        go, plan = play.record.go, play.record.plan
        play.change_record(
            go=None if go and go.name == name else go,
            acted=(*play.record.acted, name),
            plan=None if plan and plan.slots["actor"] == name else plan,
        )

    def end_round(self, play: TalesPlay) -> None:
        play.change_record(round=play.record.round + 1, acted=(), go=None, plan=None)

    def rouse_heroes(self, play: TalesPlay) -> None:
        for hero in play.standing("heroes"):
            remove_conditions(play, hero.name, "sleepy")


def _begin_go(play: TalesPlay, name: str) -> None:
    play.change_record(go=Go(name=name))
    if play[name].sheet.defending:
        play.change_sheet(name, defending=False)
    for fighter in play.fighters:
        if fighter.sheet.helped_by == name:
            play.change_sheet(fighter.name, helped_by=None)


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
    return result.faces[0] + result.bonus


def _cutest_first(play: TalesPlay, rules: HouseRules, tied: tuple[str, ...]) -> list[str]:
    """Nobody is asked about a tie among the box's own creatures."""
    if len(tied) == 1 or rules.ties != "ask" or all(map(play.box_plays, tied)):
        return list(tied)
    cutest = play.ask(WhoIsCutest(choices=tied, fallback=tied[0]))
    return [cutest, *(name for name in tied if name != cutest)]
