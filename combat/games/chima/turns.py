"""Rounds: the Speed Roll, declaring if the round is a full one, and then acting from the fastest down."""

from dataclasses import replace
from itertools import takewhile

from combat.core.dice import D6, TWO_D6
from combat.core.events import Event
from combat.core.refusals import NotYourGo
from combat.games.chima import events, refusals, stats, tactics
from combat.games.chima.effects import change_round, declare, drop_plan, move_to_front, set_rush
from combat.games.chima.questions import ChargeBack
from combat.games.chima.sheet import RUSHES, ChimaFighter, ChimaPlay, ChimaState, Plan, Round
from combat.games.chima.table import ChimaGame
from combat.shared.events import GoLost
from combat.shared.moves import AtFoe, Move, aimed
from combat.shared.taking_part import left_to_the_box


class SpeedRounds(ChimaGame):
    def forget_fight(self, play: ChimaPlay) -> None:
        play.change_record(round=Round())

    def goes_to_come(self, state: ChimaState | ChimaPlay) -> list[str]:
        standing = {fighter.name for fighter in state.fighters if fighter.is_standing}
        return [name for name in state.record.round.waiting if name in standing]

    def whose_go(self, state: ChimaState) -> str | None:
        this_round = state.record.round

        def drawbacks(hero: ChimaFighter) -> tuple[int, ...]:
            """Before the Speed Roll, the hero likeliest to win it is invited."""
            has_plan = this_round.plan_of(hero.name) is not None
            speed = sum(stats.speed(hero.sheet).values())
            return (not hero.is_standing, left_to_the_box(state, hero), has_plan, hero.companion, -speed)

        if not state.in_fight:
            return None
        declaring = next_to_declare(state) if this_round.stage == "declaring" else None
        return declaring or super().whose_go(state) or min(state.side("heroes"), key=drawbacks).name

    def prompt(self, state: ChimaState) -> Event:
        fighter, stage = state.find(self.whose_go(state)), state.record.round.stage
        if fighter and fighter.sheet.spare_attacks:
            return events.SpareAttackInvited(fighter.name, fighter.sheet.spare_attacks)
        if fighter is None or state.phase != "fighting" or stage == "acting":
            return super().prompt(state)
        return (events.ChargesInvited if stage == "opening" else events.DeclarationInvited)(fighter.name)

    def take_in_turn(self, play: ChimaPlay, move: Move) -> None:
        """It is done at once on its fighter's go. Before the Speed Roll, or while declaring, it is held."""
        move.check(self, play)
        stage = play.record.round.stage
        if stage != "opening":
            self._require_go(play, move)
        answer = self._answering_charge(play, move)
        if stage == "opening":
            self._open_with(play, move, answer)
        elif stage == "acting" and not answer:
            self.carry_out(play, move)
        else:
            moves, waiting = [move, *filter(None, [answer])], (*play.record.round.waiting, move.actor)
            for one in sorted(moves, key=lambda one: -waiting.index(one.actor)):
                _announce(play, one)
                if one.action in RUSHES or one.actor not in play.record.round.waiting:
                    move_to_front(play, one.actor)

    def _answering_charge(self, play: ChimaPlay, move: Move) -> Move | None:
        """A person who is charged may answer it before any blow lands (CH-21, CH-25)."""
        this_round = play.record.round
        is_too_late = this_round.full and this_round.stage != "opening"
        if not isinstance(move, AtFoe) or move.action not in RUSHES or is_too_late:
            return None
        foe = play[move.target]
        has_a_go = (this_round.stage == "opening" or foe.name in this_round.waiting) and not foe.sheet.stunned
        is_free = not (this_round.rush_of(foe.name) or foe.sheet.spare_attacks or left_to_the_box(play, foe))
        if not (has_a_go and is_free and foe.side != play[move.actor].side):
            return None
        said = play.ask(ChargeBack(actor=foe.name, group=foe.group, target=move.actor))
        if said != "yes" and said not in RUSHES:
            return None
        answers = (
            self.move_of(aimed(rush, foe, play[move.actor]))
            for rush in (RUSHES.get(said, "charge"), "charge")
        )
        return next((answer for answer in answers if answer.is_still_possible(self, play)), None)

    def _open_with(self, play: ChimaPlay, move: Move, answer: Move | None) -> None:
        if play.phase == "ready":
            open_round(self, play)
        _announce(play, move)
        if answer:
            _announce(play, answer)
        if move.action in RUSHES and play.record.round.full:
            return
        roll_speed(self, play)
        waiting = play.record.round.waiting
        ahead = [
            name for name in waiting[: waiting.index(move.actor)] if not left_to_the_box(play, play[name])
        ]
        if ahead and not (play.record.round.full or answer):
            play.tell(events.PlanHeld(move.actor, ahead[0]))

    def _require_go(self, play: ChimaPlay, move: Move) -> None:
        this_round, actor, invited = play.record.round, move.actor, self.whose_go(play.state)
        if play[actor].sheet.spare_attacks and move.action not in ("attack", "skip"):
            play.refuse(refusals.OnlySpareAttacks(actor))
        if actor not in this_round.waiting:
            play.object_to(refusals.NoGoLeft(actor))
        if move.action == "skip":
            return
        if play[actor].sheet.stunned:
            play.object_to(refusals.TooDazed(actor))
            play.change_sheet(actor, stunned=False)
        if move.action in RUSHES:
            if this_round.full and not this_round.rush_of(actor):
                play.object_to(refusals.TooLateToCharge(actor))
        elif actor != invited:
            out_of_turn = refusals.SlowestDeclaresFirst if this_round.stage == "declaring" else NotYourGo
            play.object_to(out_of_turn(actor, invited))

    def carry_out(self, play: ChimaPlay, move: Move) -> None:
        if move.action in RUSHES:
            set_rush(play, move.actor, RUSHES[move.action])
        elif move.action == "skip":
            play.change_sheet(move.actor, spare_attacks=0, stunned=False)
        super().carry_out(play, move)

    def spend_action(self, play: ChimaPlay, name: str) -> None:
        if play[name].sheet.spare_attacks:
            drop_plan(play, name)
            move_to_front(play, name)
        else:
            self.end_go(play, name)

    def end_go(self, play: ChimaPlay, name: str) -> None:
        drop_plan(play, name)
        change_round(play, waiting=tuple(other for other in play.record.round.waiting if other != name))
        if play[name].sheet.downed or play[name].sheet.spare_attacks:
            play.change_sheet(name, downed=False, spare_attacks=0)
        if play[name].is_under("loses_go"):
            play.change_sheet(name, stunned=True)
        super().end_go(play, name)

    def end_round(self, play: ChimaPlay) -> None:
        play.tell(events.RoundEnded(play.record.round.number))
        open_round(self, play)

    def settle_order(self, play: ChimaPlay) -> bool:
        this_round = play.record.round
        if this_round.stage == "opening":
            players = (hero.name for hero in play.standing("heroes") if not left_to_the_box(play, hero))
            if this_round.full and not all(map(this_round.plan_of, players)):
                return False
            roll_speed(self, play)
        while play.record.round.stage == "declaring":
            if (name := next_to_declare(play.state)) is None:
                change_round(play, stage="acting")
            elif left_to_the_box(play, play[name]):
                declare(play, Plan(name, tactics.take_aim(self, play, name)))
            else:
                return False
        return True

    def next_to_act(self, play: ChimaPlay) -> str | None:
        """Whoever is out, or gone from the table, loses the rest of the round."""
        standing = tuple(self.goes_to_come(play))
        if standing != play.record.round.waiting:
            change_round(play, waiting=standing)
        return next(iter(standing), None)

    def play_for_the_box(self, play: ChimaPlay) -> None:
        this_round = play.record.round
        names = list(takewhile(lambda name: left_to_the_box(play, play[name]), this_round.waiting))
        for rush in ("charge", "swoop"):
            rushing = (name for name in names if this_round.rush_of(name) == rush)
            if setting_off := tuple(name for name in rushing if not play[name].sheet.stunned):
                play.tell(events.RushBegan(setting_off, rush))
        super().play_for_the_box(play)

    def loses_go(self, play: ChimaPlay, name: str) -> bool:
        if stunned := play[name].sheet.stunned:
            play.change_sheet(name, stunned=False)
            play.tell(GoLost((name,), play[name].side))
        return stunned

    def kept_move(self, play: ChimaPlay, name: str) -> Move | None:
        """The box's flyers take off first, which is free."""
        sheet, plan, by_box = (
            play[name].sheet,
            play.record.round.plan_of(name),
            left_to_the_box(play, play[name]),
        )
        if (
            by_box
            and not sheet.airborne
            and play.record.room_to_fly
            and stats.can_fly(sheet, stats.LEVEL_TO_FIGHT)
        ):
            play.change_sheet(name, airborne=True)
            play.tell(events.TookOff(name))
        if plan is None:
            return None
        if (move := self.move_of(plan.order)).is_still_possible(self, play, allowed=plan.allowed):
            return move
        drop_plan(play, name)
        if not by_box:
            play.tell(events.PlanSpoiled(name))
        return None


def open_round(game: ChimaGame, play: ChimaPlay) -> None:
    """The first round begins the battle. The box's chargers make up their minds before Speed is rolled."""
    this_round = Round(number=play.record.round.number + 1, full=stats.plays_full_rounds(game, play.record))
    play.phase = "fighting"
    play.change_record(round=this_round)
    play.tell(events.RoundBegan(this_round.number))
    for fighter in play.fighters:
        rush = tactics.opening_rush(play, fighter)
        if rush and fighter.is_standing and left_to_the_box(play, fighter):
            set_rush(play, fighter.name, rush)
            if this_round.full:
                declare(play, Plan(fighter.name, tactics.take_aim(game, play, fighter.name)))


def _announce(play: ChimaPlay, move: Move) -> None:
    """Any doubt about a roll that came with it is cleared up now, while the table remembers saying it."""
    set_rush(play, move.actor, RUSHES.get(move.action))
    if isinstance(move, AtFoe) and move.roll is not None:
        move = replace(move, roll=sum(play.roll(TWO_D6, move.actor, "attack", called=move.roll)))
    declare(play, Plan(move.actor, move.as_order(), play.given.allowed))


def roll_speed(game: ChimaGame, play: ChimaPlay) -> None:
    """Heroes roll, then monsters. A charger rolls only to be placed among other chargers."""
    fighters = [*play.standing("heroes"), *play.standing("monsters")]
    rushing = {fighter.name for fighter in fighters if play.record.round.rush_of(fighter.name)}
    speeds = {one.name: _speed_roll(game, play, one) for one in fighters if rushing != {one.name}}

    def place(fighter: ChimaFighter) -> tuple[int, ...]:
        agility = fighter.sheet.agility if game.rules.speed_ties == "agility" else 0
        return (fighter.name not in rushing, -speeds.get(fighter.name, 0), -agility)

    order = tuple(fighter.name for fighter in sorted(fighters, key=place))
    change_round(play, waiting=order, stage="declaring" if play.record.round.full else "acting")
    play.tell(events.OrderSettled(order, tuple(speeds[name] for name in order if name in speeds)))


def _speed_roll(game: ChimaGame, play: ChimaPlay, fighter: ChimaFighter) -> int:
    by_box = stats.box_rolls_speed(game, play.record)
    die = play.box_die(D6.sides) if by_box else play.roll(D6, fighter.name, "speed")[0]
    rolled = events.SpeedRolled(fighter.name, die, sum(stats.speed(fighter.sheet).values()))
    play.tell(rolled)
    return rolled.total


def next_to_declare(state: ChimaState) -> str | None:
    this_round = state.record.round
    for name in reversed(this_round.waiting):
        fighter = state.find(name)
        if fighter and fighter.is_standing and not fighter.sheet.stunned and not this_round.plan_of(name):
            return name
    return None
