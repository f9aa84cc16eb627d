"""Pillow Fight: everybody goes in table order, and one die plus Oomph must reach four."""

from dataclasses import dataclass

from combat.core.dice import D6
from combat.core.events import Attacked, Checked
from combat.core.play import Play
from combat.core.state import Side, State, Who
from combat.core.table import Entry, Health, Item, Section, Stat, Table
from combat.shared.frame import Frame
from combat.shared.moves import AtFoe, point_at
from combat.shared.rolls import Rolled, Trial, roll_trial

NEEDED = {"easy": 3, "normal": 4, "hard": 5}


class Sleeper(Entry):
    oomph: Stat = 0
    feathers: Health = 5


@dataclass(frozen=True)
class Sheet:
    oomph: int = 0


@dataclass(frozen=True)
class Record:
    gone: tuple[Who, ...] = ()


PillowPlay = Play[Sheet, Record]


def roll(
    play: PillowPlay, actor: str, purpose: str, needed: int, bonus: int = 0, called: int | None = None
) -> Rolled:
    bonus += play[actor].sheet.oomph
    return roll_trial(
        play, Trial(actor=actor, purpose=purpose, dice=D6, bonus=bonus, needed=needed, called=called)
    )


class PillowFight(Frame[Sheet, Record, Sleeper, Item, Section]):
    table_type = Table[Sleeper, Item, Section]
    state_type = State[Sheet, Record]

    def new_record(self) -> Record:
        return Record()

    def make_sheet(self, entry: Sleeper, side: Side) -> tuple[int, Sheet]:
        return entry.feathers, Sheet(entry.oomph)

    def goes_to_come(self, state: State[Sheet, Record] | PillowPlay) -> list[str]:
        line = (*state.standing("heroes"), *state.standing("monsters"))
        return [fighter.name for fighter in line if fighter.name not in state.record.gone]

    def end_go(self, play: PillowPlay, name: str) -> None:
        play.change_record(gone=(*play.record.gone, name))
        super().end_go(play, name)

    def end_round(self, play: PillowPlay) -> None:
        play.record = Record()

    def story_check(
        self, play: PillowPlay, actor: str, knack: str | None, difficulty: str | None, bonus: int = 0
    ) -> bool:
        rolled = roll(play, actor, "check", NEEDED.get(difficulty or "", NEEDED["normal"]), bonus)
        play.tell(Checked(**rolled.told, passed=rolled.passed))
        return rolled.passed


class Attack(AtFoe, action="attack"):
    def perform(self, game: PillowFight, play: PillowPlay) -> None:
        rolled = roll(play, self.actor, "attack", NEEDED["normal"], called=self.roll)
        damage = int(rolled.passed)
        left = play[self.target].health - damage
        play.tell(
            Attacked(**rolled.told, target=self.target, hit=rolled.passed, damage=damage, health_left=left)
        )
        point_at(play, self.actor, self.target)
        game.wound(play, self.target, damage, self.actor)


GAME = PillowFight
