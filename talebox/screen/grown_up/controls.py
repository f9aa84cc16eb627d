"""What the grown-up's view is told besides the board: secrets, the open question, and what can be tapped."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from combat.core.binding import slots_of
from combat.core.game import AnyGame
from combat.core.state import Fighter, Pronouns, Side
from combat.games import game_names, game_titles
from talebox.adventures.library import shelf
from talebox.conversation.match import Match
from talebox.conversation.session import Session
from talebox.screen.grown_up import panels
from talebox.screen.grown_up.asking import Asking, asking
from talebox.screen.grown_up.forms import Choice, Choices, Form, FormMaker, label_of, named
from talebox.screen.picture.board import Board
from talebox.screen.picture.tale import adventure_in
from talebox.store.inventions import INVENTIONS


@dataclass(frozen=True, kw_only=True)
class Details:
    pronouns: Pronouns
    items: tuple[str, ...]
    secrets: Mapping[str, int]
    settings: Mapping[str, str]
    """What holds for this fighter, by the action that changes it."""
    pointless: tuple[str, ...]
    """Actions that would change nothing."""


@dataclass(frozen=True)
class Move:
    action: str
    label: str
    aims_at: str | None
    """foe or friend. None needs no target."""
    side: Side | None
    """The only one that can make it."""


@dataclass(frozen=True)
class Notes:
    """What only the grown-up knows of an adventure."""

    riddle_answers: tuple[str, ...]
    next_scenes: tuple[str | None, ...]
    """How the scene begins that each option leads to."""


@dataclass(frozen=True, kw_only=True)
class Controls:
    notes: Notes | None
    question: Asking | None
    details: tuple[Details, ...]
    """In the order of the fighters who are present."""
    moves: tuple[Move, ...]
    panels: Mapping[str, tuple[Form, ...]]
    editing: Mapping[Side, tuple[Form, ...]]
    """What Edit offers for one fighter."""
    has_magic_word: bool


def controls_of(session: Session, board: Board, question_words: str) -> Controls:
    match, question = session.match, session.question
    fighters = {fighter.name: fighter for fighter in match.state.fighters}
    under_way = {"fight": board.phase in ("ready", "fighting"), "adventure": board.adventure is not None}
    maker = FormMaker(match.game, _menus(session, board), _settings(session), under_way)
    return Controls(
        notes=_notes(session),
        question=asking(session, question, question_words) if question else None,
        details=tuple(_details(match, fighters[card.name]) for card in board.present),
        moves=_moves(match.game),
        panels={title: maker.forms(offers) for title, offers in panels.PANELS.items()},
        editing={"heroes": maker.forms(panels.FOR_A_HERO), "monsters": maker.forms(panels.FOR_A_MONSTER)},
        has_magic_word=match.loaded.table.magic_word is not None,
    )


def _details(match: Match, fighter: Fighter[Any]) -> Details:
    helps = {"quiet_help": fighter.quiet_help, "spare": fighter.spared}
    return Details(
        pronouns=fighter.pronouns,
        items=fighter.items,
        secrets=match.game.secrets(match.state, fighter),
        settings={action: "on" if is_on else "off" for action, is_on in helps.items()},
        pointless=("away",) if fighter.away else ("back",),
    )


def _notes(session: Session) -> Notes | None:
    if (view := adventure_in(session)) is None:
        return None
    return Notes(view.riddle_answers, tuple(view.next_scenes.get(option.say) for option in view.options))


def _moves(game: AnyGame) -> tuple[Move, ...]:
    """Those that need nothing but somebody to make them, and perhaps a target."""
    moves = []
    for action, command in game.commands.items():
        needed = {slot for slot, is_needed in slots_of(command).items() if is_needed}
        is_a_move = not (command.is_query or command.for_grown_up or action in panels.NOT_MOVES)
        if is_a_move and needed in ({"actor"}, {"actor", "target"}):
            label = panels.MOVE_LABELS.get(action, label_of(action))
            side: Side | None = "monsters" if action in panels.MONSTERS_MOVES else None
            moves.append(Move(action, label, command.aims_at if "target" in needed else None, side))
    return tuple(sorted(moves, key=lambda move: move.action != "attack"))


def _menus(session: Session, board: Board) -> dict[str, Choices]:
    catalogue = session.match.game.catalogue
    return {
        "@carried": (Choice("@carried", ""),),
        "fighters": named(card.name for card in board.present),
        "heroes": named(card.name for card in board.present if card.side == "heroes"),
        "kinds": named(one.name for one in catalogue.creatures if one.side == "heroes"),
        "monsters": named(one.name for one in catalogue.creatures if one.side == "monsters"),
        "items": named(item.name for item in catalogue.items),
        "encounters": tuple(
            Choice(one.name, f"{one.name} ({one.difficulty})") for one in catalogue.encounters
        ),
        "adventures": named(book.cover.name for book in shelf(session.match.loaded.rules)),
        "inventions": named(one.name for one in session.match.history.household[INVENTIONS].values()),
        "never_used": named(one.word for one in session.match.state.stand_ins if not one.keeps_kind),
        "games": tuple(Choice(name, game_titles(name)[0]) for name in game_names()),
        "parties": tuple(
            Choice(party.id, f"{party.name} ({game_titles(party.rules)[0]})")
            for party in session.matches.store.parties.kept()
            if party.rules in game_names()
        ),
    }


def _settings(session: Session) -> dict[str, str]:
    match = session.match
    options, preferences = match.state.options, match.preferences
    return {
        "set_level": preferences.level,
        "set_sounds": "on" if preferences.sounds else "off",
        "set_sums": options.sums,
        "set_dice": options.dice,
        "set_monster_turns": options.monster_turns,
        "set_companions": options.companions,
        "switch_game": match.loaded.rules,
        "play_party": match.history.save.party,
    }
