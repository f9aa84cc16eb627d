"""Playing on until a person must decide. A game says in what order its fighters go, and the rest is here."""

from abc import abstractmethod
from typing import ClassVar

from combat.core.game import Game
from combat.core.play import Play, Refuse
from combat.core.refusals import NotYourGo
from combat.core.state import Fighter, Order, RecordT, Result, SheetT, State
from combat.core.table import EntryT, ItemT, RulesT
from combat.shared import checks, conditions, events
from combat.shared.moves import Move, aimed
from combat.shared.taking_part import fair_game, left_to_the_box, let_the_fallen_cheer, unclaimed_starters


class Turns(Game[SheetT, RecordT, EntryT, ItemT, RulesT]):
    most_rounds_unasked: ClassVar[int] = 4
    """Rounds in a row in which nobody at the table had a go, before the heroes are roused."""

    @abstractmethod
    def goes_to_come(self, state: State[SheetT, RecordT] | Play[SheetT, RecordT]) -> list[str]:
        """Who has yet to go in this round, in order. Only fighters who are standing."""

    def end_go(self, play: Play[SheetT, RecordT], name: str) -> None:
        """A game adds its own note that the fighter has had this round's go."""
        if play.last_goes:
            play.last_goes = tuple(other for other in play.last_goes if other != name)
        for condition in conditions.count_down(play, name) if play[name].lasting else ():
            self.lift(play, name, condition)
            if play[name].in_play:
                play.tell(events.ConditionEnded(name, condition))

    @abstractmethod
    def end_round(self, play: Play[SheetT, RecordT]) -> None: ...

    def whose_go(self, state: State[SheetT, RecordT]) -> str | None:
        return next(iter(self.goes_to_come(state)), None) if state.in_fight else None

    def take(self, play: Play[SheetT, RecordT], move: Move) -> None:
        """A move that somebody at the table has asked for."""
        if play.phase not in move.free_in:
            checks.require_fight(play)
        self.require_able(play, move.actor)
        if play.phase not in move.free_in:
            self._take_without_waiting_for_nobody(play, move)
            return
        move.check(self, play)
        if move.is_agreed(play):
            move.perform(self, play)

    def spend_go(self, play: Play[SheetT, RecordT], actor: str) -> None:
        self.take(play, self.move_of(Order("spend_go", {"actor": actor})))

    def require_able(self, play: Play[SheetT, RecordT], name: str) -> None:
        checks.require_standing(play, name)

    def require_target(self, play: Play[SheetT, RecordT], actor: str, target: str) -> None:
        checks.require_foe(play, actor, target)

    def take_in_turn(self, play: Play[SheetT, RecordT], move: Move) -> None:
        self.claim_go(play, move.actor)
        move.check(self, play)
        self.carry_out(play, move)

    def claim_go(self, play: Play[SheetT, RecordT], name: str) -> None:
        """Begin the fight if need be, and object if the fighter has no go now."""
        play.phase = "fighting"
        if name != (whose := self.whose_go(play.state)):
            play.object_to(NotYourGo(name, whose))

    def carry_out(self, play: Play[SheetT, RecordT], move: Move) -> None:
        if move.is_agreed(play):
            move.perform(self, play)
            if move.is_action:
                self.spend_action(play, move.actor)

    def spend_action(self, play: Play[SheetT, RecordT], name: str) -> None:
        self.end_go(play, name)

    def move_of(self, order: Order) -> Move:
        """The move of an order whose names are already exact."""
        move = self.commands[order.action](**order.slots)
        assert isinstance(move, Move)
        return move

    def advance(self, play: Play[SheetT, RecordT]) -> None:
        if play.phase == "escaped" and not play.standing("monsters"):
            play.phase = "between"
        rounds = 0
        while play.in_fight and not (rounds >= 2 * self.most_rounds_unasked and self._heroes_are_up(play)):
            if result := self.result(play):
                self.end_fight(play, result)
            elif _is_bedtime(play):
                play.tell(events.MonstersDozedOff(tuple(one.name for one in play.standing("monsters"))))
                self.end_fight(play, "won")
            elif play.phase == "ready" or not play.standing("heroes") or not self.settle_order(play):
                return
            elif (name := self.next_to_act(play)) is None:
                self.end_round(play)
                let_the_fallen_cheer(play)
                rounds += 1
            elif left_to_the_box(play, play[name]):
                with play.box_turn():
                    self.play_for_the_box(play)
            elif not self._goes_unasked(play, name):
                return
            if rounds >= self.most_rounds_unasked:
                self.rouse_heroes(play)

    def result(self, play: Play[SheetT, RecordT]) -> Result | None:
        """With every player away, the fight waits for them."""
        if not play.standing("monsters"):
            return "won"
        is_lost = not play.standing("heroes") and not all(hero.away for hero in play.side("heroes"))
        return "lost" if is_lost else None

    def settle_order(self, play: Play[SheetT, RecordT]) -> bool:
        """Whatever comes before the goes of a round. False while that waits for the table."""
        return True

    def next_to_act(self, play: Play[SheetT, RecordT]) -> str | None:
        return next(iter(self.goes_to_come(play)), None)

    def play_for_the_box(self, play: Play[SheetT, RecordT]) -> None:
        while (
            not self.result(play) and (name := self.next_to_act(play)) and left_to_the_box(play, play[name])
        ):
            if not self._goes_unasked(play, name):
                self.box_go(play, play[name])

    def box_go(self, play: Play[SheetT, RecordT], fighter: Fighter[SheetT]) -> None:
        order = self.choose_move(play, fighter)
        if order.action == "skip":
            play.tell(events.HeldBack(fighter.name))
            self.end_go(play, fighter.name)
        else:
            self.carry_out(play, self.move_of(order))

    def choose_move(self, play: Play[SheetT, RecordT], fighter: Fighter[SheetT]) -> Order:
        """How the box plays a fighter. It never rolls to decide, and what it chooses is never refused."""
        foes = sorted(fair_game(play.foes_of(fighter.name)), key=lambda foe: foe.health)
        if not foes:
            return Order("skip", {"actor": fighter.name})
        return aimed("attack", fighter, foes[0 if fighter.side == "heroes" else -1])

    def sensible_order(self, play: Play[SheetT, RecordT]) -> Order:
        return self.choose_move(play, play[self.whose_go(play.state) or play.fighters[0].name])

    def loses_go(self, play: Play[SheetT, RecordT], name: str) -> bool:
        """Whether the fighter must miss the go that has come. It tells the table if so."""
        if lost := play[name].is_under("loses_go"):
            play.tell(events.GoLost((name,), play[name].side))
        return lost

    def kept_move(self, play: Play[SheetT, RecordT], name: str) -> Move | None:
        """A move that was said before this go came, if it can still be made."""
        return None

    def rouse_heroes(self, play: Play[SheetT, RecordT]) -> None:
        """End whatever keeps the heroes from acting."""

    def impose(
        self, play: Play[SheetT, RecordT], name: str, condition: str, goes: int | None, by: str | None
    ) -> None:
        """With no count of `goes`, it lasts as long as it usually does."""
        conditions.start_count(play, name, condition, goes or 1, conditions.EFFECTS[condition])
        play.tell(events.ConditionTimed(name, condition, goes or 1))

    def lift(self, play: Play[SheetT, RecordT], name: str, condition: str) -> None:
        conditions.stop_count(play, name, condition)

    def _take_without_waiting_for_nobody(self, play: Play[SheetT, RecordT], move: Move) -> None:
        """When a player goes on past a hero that nobody plays, the box plays that hero from then on."""
        whose = self.whose_go(play.state) if play.phase == "fighting" and play[move.actor].player else None
        try:
            self.take_in_turn(play, move)
        except Refuse as refuse:
            is_in_the_way = whose != move.actor and whose == getattr(refuse.refusal, "whose", None)
            if not (whose and is_in_the_way and whose in unclaimed_starters(self, play)):
                raise
            play.change(whose, by_box=True)
            play.tell(events.LeftToTheBox((whose,)))
            self.advance(play)
            if (
                play.in_fight
                and self.can_act(play.state, play[move.actor])
                and move.is_still_possible(self, play)
            ):
                self.take_in_turn(play, move)

    def _heroes_are_up(self, play: Play[SheetT, RecordT]) -> bool:
        return self.whose_go(play.state) in [hero.name for hero in play.side("heroes")]

    def _goes_unasked(self, play: Play[SheetT, RecordT], name: str) -> bool:
        is_yawning = play.last_goes is not None and play[name].side == "monsters"
        if is_yawning or self.loses_go(play, name):
            self.end_go(play, name)
        elif move := self.kept_move(play, name):
            self.carry_out(play, move)
        else:
            return False
        return True


def _is_bedtime(play: Play[SheetT, RecordT]) -> bool:
    owed = play.last_goes
    return owed is not None and not any(hero.name in owed for hero in play.standing("heroes"))
