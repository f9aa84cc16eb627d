"""A game as the engine and the app see it. `combat.shared.frame` provides most of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Generic

from combat.core import events
from combat.core.catalogue import Catalogue
from combat.core.command import Command
from combat.core.play import Play
from combat.core.state import Fighter, Order, RecordT, Result, SheetT, Side, State
from combat.core.table import AnyTable, Entry, EntryT, ItemT, RulesT, Table

KNACKS = ("strength", "agility", "smarts", "senses", "courage", "kindness")


class Game(ABC, Generic[SheetT, RecordT, EntryT, ItemT, RulesT]):
    """One set of rules, with one table's house rules and catalogue. It holds no state of play.

    A game is a package under `combat.games` that names its class `GAME` and keeps its creatures, items,
    encounters and starter party in `content.toml` and its names in `titles.txt`.
    """

    table_type: ClassVar[type[AnyTable]]
    state_type: ClassVar[type[State[Any, Any]]]
    commands: Mapping[str, type[Command]]
    """By action."""
    title: str
    die_sides: ClassVar[int] = 6
    """Of the dice that attacks and checks are rolled with."""
    coin: ClassVar[str] = "coin"
    """The smallest piece of its money."""
    seconds_a_turn: ClassVar[int] = 20
    """A guess at how long a family takes over one hero's go, for forecasts."""

    def __init__(self, content: Table[EntryT, ItemT, RulesT], table: Table[EntryT, ItemT, RulesT]) -> None:
        self.content = content
        self.rules: RulesT = table.house_rules
        self.catalogue: Catalogue[EntryT, ItemT] = Catalogue(content, table)

    @abstractmethod
    def new_record(self) -> RecordT: ...

    @abstractmethod
    def make_sheet(self, entry: EntryT, side: Side) -> tuple[int, SheetT]:
        """Full health and a sheet. Stats that `entry` leaves unset get the game's ordinary values."""

    @abstractmethod
    def prepare_fight(self, play: Play[SheetT, RecordT]) -> None:
        """The monsters have just been placed and the phase is "ready". Rolls nothing."""

    @abstractmethod
    def tidy_up(self, play: Play[SheetT, RecordT]) -> None:
        """A fight is over, however it ended: clear what lasts only for a fight, and wake fallen heroes."""

    @abstractmethod
    def advance(self, play: Play[SheetT, RecordT]) -> None:
        """After every step: end turns, rounds and the fight, and play on until a person must decide."""

    @abstractmethod
    def whose_go(self, state: State[SheetT, RecordT]) -> str | None:
        """Who is invited to act, and so whom "I" means. None only when there is no fight."""

    @abstractmethod
    def sensible_order(self, play: Play[SheetT, RecordT]) -> Order:
        """What a sensible player would do now, with exact names, for forecasts. Never refused."""

    @abstractmethod
    def end_fight(self, play: Play[SheetT, RecordT], result: Result) -> None:
        """Monsters that still stand when the heroes win have been talked round or tricked, and leave."""

    @abstractmethod
    def joined(self, play: Play[SheetT, RecordT], name: str) -> None:
        """A fighter has been added to the table, perhaps in mid-fight."""

    @abstractmethod
    def story_check(
        self,
        play: Play[SheetT, RecordT],
        actor: str,
        knack: str | None,
        difficulty: str | None,
        bonus: int = 0,
    ) -> bool:
        """Roll and tell a check by the game's own rules, in any phase and at no cost.

        `knack` is one of `KNACKS` or a stat of the game's own, and None is the hero's best. `difficulty` is
        easy, normal or hard, and None is the game's usual one for a stunt.
        """

    @abstractmethod
    def spend_go(self, play: Play[SheetT, RecordT], actor: str) -> None:
        """In a fight, use up a fighter's go on something that the caller tells of."""

    def can_act(self, state: State[SheetT, RecordT], fighter: Fighter[SheetT]) -> bool:
        return fighter.name == self.whose_go(state)

    def can_reach(
        self, state: State[SheetT, RecordT], actor: Fighter[SheetT], target: Fighter[SheetT]
    ) -> bool:
        return True

    def conditions(self, state: State[SheetT, RecordT], fighter: Fighter[SheetT]) -> tuple[str, ...]:
        """Lower-case adjectives for the board and for "how is the knight?". Nothing secret."""
        return tuple(one.condition for one in fighter.lasting if one.effect != "own")

    def secrets(self, state: State[SheetT, RecordT], fighter: Fighter[SheetT]) -> Mapping[str, int]:
        """Numbers that only the grown-up's view shows."""
        return {}

    def counters(self, state: State[SheetT, RecordT], fighter: Fighter[SheetT]) -> Mapping[str, int]:
        """Tokens that everybody may see."""
        return {}

    def ability_names(self, hero: Fighter[SheetT]) -> tuple[str, ...]:
        """The hero's own, which need not be in the catalogue."""
        kind = self.catalogue.creatures.find(hero.kind)
        return hero.abilities or (kind.abilities if kind else ())

    def money_of(self, hero: Fighter[SheetT]) -> int:
        """In the game's smallest coin."""
        return hero.coins

    def set_money(self, play: Play[SheetT, RecordT], name: str, coins: int) -> None:
        play.change(name, coins=coins)

    def prompt(self, state: State[SheetT, RecordT]) -> events.Event:
        """What the table is told at the end of a reply."""
        actor = self.whose_go(state)
        return events.Invited(actor) if actor else events.NoFightYet(escaped=state.phase == "escaped")

    def exported_stats(self, fighter: Fighter[SheetT]) -> Mapping[str, object]:
        """Table-file keys for whatever this hero has that its kind does not."""
        kind = self.catalogue.creatures.find(fighter.kind)
        abilities = fighter.abilities if fighter.abilities != (kind.abilities if kind else ()) else ()
        return {key: own for key, own in (("coins", fighter.coins), ("abilities", list(abilities))) if own}

    def exported_rules(self, state: State[SheetT, RecordT]) -> Mapping[str, object]:
        """Keys under [house_rules] for whatever has been switched aloud."""
        return {}

    def new_sitting(self, play: Play[SheetT, RecordT]) -> None:
        """The family sits down on a new game night."""
        play.last_goes = None
        for hero in play.side("heroes"):
            play.change(hero.name, away=False, spared=False)

    def entry(self, **keys: object) -> EntryT:
        """A hero or monster as a table file would give it."""
        entry: EntryT = self.table_type.model_validate({"heroes": [keys]}).heroes[0]
        return entry

    def make_fighter(self, entry: EntryT, side: Side) -> Fighter[SheetT]:
        entry = self.catalogue.respelt(entry, side)
        known = self.catalogue.creatures.find(entry.name)
        entry = self.catalogue.complete(entry)
        health, sheet = self.make_sheet(entry, side)
        return Fighter(
            name=entry.name,
            group=entry.name,
            kind=entry.like or entry.name,
            side=side,
            health=health,
            max_health=health,
            sheet=sheet,
            row=entry.row,
            companion=entry.companion,
            boss=entry.boss,
            takes_the=_takes_the(entry, side, known=known is not None),
            pronouns=entry.pronouns or ("it" if side == "monsters" else "they"),
            weapon=entry.weapon or "",
            items=tuple(self.catalogue.items[item].name for item in entry.items),
            player=entry.player,
            sounds_like=entry.sounds_like,
            looks=entry.looks,
            abilities=entry.abilities,
            coins=entry.coins,
            noise=entry.noise,
            afraid_of=entry.afraid_of,
        )

    def equipped(self, fighter: Fighter[SheetT], items: tuple[str, ...]) -> Fighter[SheetT]:
        """The fighter carrying `items` instead. A game whose items change health or stats does that here."""
        return replace(fighter, items=items)


def _takes_the(entry: Entry, side: Side, *, known: bool) -> bool:
    if entry.the is not None:
        return entry.the
    return (known or side == "monsters") and not entry.name.lower().startswith("the ")


AnyGame = Game[Any, Any, Any, Any, Any]
