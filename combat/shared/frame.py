"""The frame that every game is built on: what happens unless a game's own rules say otherwise."""

from dataclasses import replace
from typing import Any, ClassVar

from combat.core.command import commands_in
from combat.core.dice import Dice
from combat.core.events import CameBack, FightEnded, Healed, Hurt, LeftPlay
from combat.core.play import Play
from combat.core.questions import PickEffect
from combat.core.refusals import AlreadyWell, Refusal
from combat.core.roster import tellable
from combat.core.state import Fighter, RecordT, Result, SheetT
from combat.core.table import MOST_HEALTH, EntryT, ItemT, RulesT, Table
from combat.core.titles import titles_in
from combat.shared import abilities, checks, events, refusals, rewards
from combat.shared.renaming import renamed
from combat.shared.turns import Turns


class Frame(Turns[SheetT, RecordT, EntryT, ItemT, RulesT]):
    effect_question: ClassVar[type[PickEffect]] = PickEffect
    story_event: ClassVar[type[events.StoryChanged]] = events.StoryChanged
    waits_for_rulings: ClassVar[bool] = True
    """Otherwise a stunt that nobody describes or rules on is just a story."""
    healing: ClassVar[Dice] = Dice(0, 6, 2)
    """What a healing ability gives back."""
    small_fry: ClassVar[int] = 2
    """A monster with no more health than this can be talked into leaving at once."""
    boost_size: ClassVar[int] = 1
    health_on_waking = 1

    def __init__(self, content: Table[EntryT, ItemT, RulesT], table: Table[EntryT, ItemT, RulesT]) -> None:
        """A command in the game's own package replaces the common one for the same action."""
        super().__init__(content, table)
        package = ".".join(type(self).__module__.split(".")[:3])
        self.commands = commands_in("combat.shared.commands") | commands_in(package)
        self.title = titles_in(package)[0]

    def joined(self, play: Play[SheetT, RecordT], name: str) -> None:
        """The name may have been that of a monster since cleared from the table."""
        play.record = renamed(play.record, name, "")

    def wound(self, play: Play[SheetT, RecordT], name: str, amount: int, by: str | None) -> None:
        """The caller has told of it already."""
        play.change(name, health=max(0, play[name].health - amount))
        if not play[name].health:
            self.run_out_of_health(play, name, by)

    def run_out_of_health(self, play: Play[SheetT, RecordT], name: str, by: str | None) -> None:
        self.leave_play(play, name, by)

    def leave_play(self, play: Play[SheetT, RecordT], name: str, by: str | None = None) -> None:
        play.change(name, in_play=False, can_cheer=play[name].side == "heroes")
        play.tell(LeftPlay(name, by))

    def restore(self, play: Play[SheetT, RecordT], name: str, amount: int) -> None:
        """The caller has told of it already. It brings back a fighter who is out."""
        before = play[name]
        play.change(name, health=before.health + amount, in_play=True)
        if not before.in_play:
            play.tell(CameBack(name))

    def set_health(self, play: Play[SheetT, RecordT], name: str, health: int, by: str | None = None) -> None:
        """`health` is already within bounds."""
        change = health - play[name].health
        play.tell(Hurt(name, -change, health) if change < 0 else Healed(name, change, health))
        if change < 0 and play[name].in_play:
            self.wound(play, name, -change, by)
        elif health:
            self.restore(play, name, change)

    def stunt_effects(self, foe: Fighter[SheetT]) -> tuple[str, ...]:
        return "wound", "stun"

    def affect(self, play: Play[SheetT, RecordT], actor: str, target: str, effect: str) -> None:
        """One of `stunt_effects`, which needs no further roll to land."""
        if effect == "stun":
            self.impose(play, target, "stunned", None, actor)
        else:
            self.set_health(play, target, play[target].health - 1, actor)

    def affect_somehow(self, play: Play[SheetT, RecordT], actor: str, target: str, effect: str) -> None:
        """A monster with no darkness to calm is stunned instead, and a worn-out one is calmed."""
        possible = self.stunt_effects(play[target])
        self.affect(play, actor, target, next(one for one in (effect, "stun", *possible) if one in possible))

    def inspire(self, play: Play[SheetT, RecordT], *names: str) -> None:
        for name in names:
            play.change(name, boost=max(play[name].boost, self.boost_size))
        play.tell(events.Inspired(names, self.boost_size))

    def require_healable(self, play: Play[SheetT, RecordT], name: str) -> None:
        if play[name].side == "monsters":
            checks.require_in_play(play, name)
        if play[name].in_play and not play[name].wounds:
            play.object_to(AlreadyWell(name))

    def set_full_health(self, play: Play[SheetT, RecordT], name: str, full: int) -> None:
        before = play[name]
        gain = max(0, full - before.max_health) if before.health else 0
        play.change(name, max_health=full, health=min(before.health + gain, full))

    def tamed(self, sheet: SheetT) -> SheetT:
        """A monster's sheet, once it has joined the party."""
        return self.at_ease(sheet)

    def advance(self, play: Play[SheetT, RecordT]) -> None:
        super().advance(play)
        if not play.given.unattended:
            abilities.remind(self, play)

    def can_grow(self, hero: Fighter[SheetT]) -> bool:
        return rewards.wins_to_next_growth(hero) <= 0

    def why_not_grow(self, hero: Fighter[SheetT]) -> Refusal:
        return refusals.NotReadyToGrow(
            hero.name, None if hero.companion else rewards.wins_to_next_growth(hero)
        )

    def ways_to_grow(self, hero: Fighter[SheetT]) -> tuple[str, ...]:
        """Everyday words, such as "stronger"."""
        return ("tougher",)

    def grow(self, play: Play[SheetT, RecordT], name: str, way: str) -> None:
        """A game adds what its other ways do."""
        if way == "tougher":
            self.set_full_health(play, name, min(play[name].max_health + self.boost_size, MOST_HEALTH))
        play.change(name, grown=play[name].grown + self.can_grow(play[name]))
        play.tell(events.Grew(name, way))

    def end_fight(self, play: Play[SheetT, RecordT], result: Result) -> None:
        play.phase = "between" if result == "won" else "escaped"
        play.last_target, play.last_goes, play.result = None, None, result
        play.tell(FightEnded(result))
        if result == "won":
            for monster in play.standing("monsters"):
                play.change(monster.name, in_play=False)
            encounter = self.catalogue.encounters.find(play.encounter or "")
            if encounter and (ending := tellable(encounter.ending, play.stand_ins)):
                play.tell(events.EndingTold(ending))
            if play.encounter and play.encounter not in play.won:
                play.won = (*play.won, play.encounter)
        self.tidy_up(play)
        if result == "won" and play.side("heroes") and not play.given.unattended:
            self.reward(play)

    def reward(self, play: Play[SheetT, RecordT]) -> None:
        """The heroes have won."""
        rewards.share_coins(self, play)
        rewards.award_trophy(self, play)
        rewards.count_the_win(play)

    def tidy_up(self, play: Play[SheetT, RecordT]) -> None:
        self.forget_fight(play)
        for fighter in play.fighters:
            play.change(
                fighter.name, sheet=self.at_ease(fighter.sheet), attacker=None, lasting=(), can_cheer=False
            )
        abilities.refresh(play)
        self.wake_the_fallen(play)

    def prepare_fight(self, play: Play[SheetT, RecordT]) -> None:
        play.result = play.last_goes = None
        abilities.refresh(play)
        self.forget_fight(play)

    def forget_fight(self, play: Play[SheetT, RecordT]) -> None:
        """Clear from the record whatever lasts only for a fight."""
        play.record = self.new_record()

    def at_ease(self, sheet: SheetT) -> SheetT:
        """The sheet without whatever lasts only for a fight."""
        return sheet

    def wake_the_fallen(self, play: Play[SheetT, RecordT]) -> None:
        fallen = [hero for hero in play.side("heroes") if not hero.in_play]
        for hero in fallen:
            health = hero.health or min(self.health_on_waking, hero.max_health)
            play.put(replace(hero, health=health, in_play=True))
        if woken := tuple(hero.name for hero in fallen if not hero.health):
            play.tell(events.WokeUp(woken, play[woken[0]].health))


AnyFrame = Frame[Any, Any, Any, Any, Any]
