""" "New game": setting a party up aloud."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import cast, get_args

from combat.core.catalogue import ContentError
from combat.core.events import Event
from combat.core.names import name_key
from combat.core.roster import first_state, scene
from combat.core.state import Order
from combat.core.table import Entry, Level
from combat.games import game_names, game_titles
from combat.shared.spoken_names import names_in, plain
from talebox.conversation.command import AnyPlay, Aside, BoxCommand
from talebox.conversation.sitting import Sitting
from talebox.errors import UserError
from talebox.notices import (
    PLAYS,
    AnyoneElse,
    Notice,
    SetUpQuestion,
    WhichGame,
    WhichHero,
    WhichLevel,
    WhoIsPlaying,
    WhoseDice,
)
from talebox.reply import Reply
from talebox.store.records import Snapshot
from talebox.tables import LoadedTable
from talebox.vocabulary import hero_kinds

MOST_PLAYERS = 8
DESCRIBE_HERO = "describe_hero"


_NOBODY_ELSE = re.compile(
    r"(no|nope|nobody|no one|none|that's (all|it|everyone|everybody))( else| thanks)?", re.IGNORECASE
)


class PartyPutAside(Event, name="party_put_aside"):
    party: str


class GoodAt(Event, name="good_at"):
    hero: str
    skill: str


class NewGame(BoxCommand):
    for_grown_up = True
    is_patient = True
    interrupts = True

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        titles = tuple(game_titles(rules)[0] for rules in game_names())
        rules = play.ask(WhichGame(rules=sitting.match.loaded.rules, titles=titles, choices=game_names()))
        loaded = sitting.matches.table_for(rules)
        heroes = _choose_heroes(loaded, play)
        level = play.ask(WhichLevel(rules=rules, choices=get_args(Level)))
        dice = play.ask(WhoseDice(rules=rules, choices=("box", "table")))
        try:
            return _begin(sitting, loaded, heroes, cast(Level, level), dice)
        except UserError:
            return sitting.decline("game_unavailable")


class DescribeHero(Aside):
    """It tells of the game that is being set up, and of every kind of hero if none of them is named."""

    kind: str = ""

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        question = sitting.question
        loaded = (
            sitting.matches.table_for(question.rules)
            if isinstance(question, SetUpQuestion)
            else sitting.match.loaded
        )
        creatures, kinds = loaded.game.catalogue.creatures, hero_kinds(loaded.game)
        listed = next((one.like for one in loaded.table.heroes if one.name == self.kind), None)
        asked = tuple(kind for kind in kinds if kind in (self.kind, listed))
        told = [
            GoodAt(spoken, creatures[kind].good_at)
            for kind, spoken in zip(asked or kinds, _spoken(loaded, asked or kinds), strict=True)
        ]
        return sitting.tell(*([] if asked else [Notice("all_good")]), *told, sitting.prompt())


COMMANDS = {"new_game": NewGame, DESCRIBE_HERO: DescribeHero}


def _begin(sitting: Sitting, loaded: LoadedTable, heroes: list[Entry], level: Level, dice: str) -> Reply:
    game, old, before = loaded.game, sitting.match, sitting.matches.party
    table = loaded.table.model_copy(update={"heroes": _filled_out(loaded, heroes), "dice": dice})
    try:
        state = first_state(game, table, 0, game.catalogue.rotation[0])
    except ContentError:
        # The first fight does not suit this party, which is no reason to lose the party.
        state = first_state(game, table, 0, None)
    snapshot = Snapshot(
        state=replace(state, dice=old.state.dice),
        preferences=replace(old.preferences, level=level),
        table_digest=loaded.digest,
    )
    sitting.matches.start_party(Order("new_game"), loaded, snapshot)
    kept = [PartyPutAside(before.name)] if before.is_played else []
    opening = [scene(game, state)] if state.phase == "ready" else []
    return sitting.tell(
        *kept, Notice("party_made"), *opening, *sitting.name_warnings(state), sitting.prompt()
    )


def _choose_heroes(loaded: LoadedTable, play: AnyPlay) -> list[Entry]:
    kinds = hero_kinds(loaded.game)
    heroes: list[Entry] = []
    answer = "yes"
    while answer != "no" and len(heroes) < MOST_PLAYERS:
        if PLAYS not in answer:
            answer = play.ask(WhoIsPlaying(rules=loaded.rules, so_far=len(heroes)))
        if heroes and _NOBODY_ELSE.fullmatch(plain(answer)):
            break
        said, _, kind = answer.partition(PLAYS)
        players = [name for name in names_in(said) if _is_free(loaded, heroes, name)][
            : MOST_PLAYERS - len(heroes)
        ]
        for player in players:
            which = WhichHero(rules=loaded.rules, player=player, kinds=_spoken(loaded, kinds), choices=kinds)
            chosen = kind if kind in kinds else play.ask(which)
            heroes.append(_hero(loaded, heroes, player, chosen))
        answer = "yes"
        if players:
            hero = _spoken(loaded, (heroes[-1].like or heroes[-1].name,))[0]
            answer = play.ask(AnyoneElse(rules=loaded.rules, player=players[-1], hero=hero))
    return heroes


def _is_free(loaded: LoadedTable, heroes: list[Entry], name: str) -> bool:
    return not loaded.game.catalogue.arrivals.find(name) and name_key(name) not in _names_of(heroes)


def _names_of(heroes: Iterable[Entry]) -> set[str]:
    return {name_key(name) for hero in heroes for name in (hero.name, hero.player) if name}


def _spoken(loaded: LoadedTable, kinds: tuple[str, ...]) -> tuple[str, ...]:
    creatures = (loaded.game.catalogue.creatures[kind] for kind in kinds)
    return tuple(one.name if one.the is False else f"the {one.name}" for one in creatures)


def _hero(loaded: LoadedTable, chosen: list[Entry], player: str, kind: str) -> Entry:
    """The first to pick a kind is called by it too. A second goes by the player's name alone."""
    listed = (hero for hero in loaded.table.heroes if name_key(hero.name) == name_key(kind))
    entry: Entry = next(listed, None) or loaded.game.entry(name=kind)
    if name_key(kind) in _names_of(chosen):
        return entry.model_copy(
            update={"name": player, "like": kind, "the": False, "player": None, "count": 1}
        )
    return entry.model_copy(update={"player": player, "count": 1})


def _filled_out(loaded: LoadedTable, chosen: list[Entry]) -> tuple[Entry, ...]:
    """Make the party up to the size that the fights were made for, companions last."""
    spare = [hero for hero in loaded.table.heroes if not _names_of([hero]) & _names_of(chosen)]
    room = min(len(loaded.table.heroes), MOST_PLAYERS) - len(chosen)
    return (*chosen, *(hero.model_copy(update={"count": 1}) for hero in (spare[-room:] if room > 0 else ())))
