"""What the grown-up's view is told besides the board: secrets, the open question, and what can be tapped."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from combat.core.binding import slots_of
from combat.core.game import AnyGame
from combat.core.questions import Question, RollWanted
from combat.core.state import Fighter, Options, Pronouns, State
from combat.games import game_names, game_titles
from talebox.conversation.session import Session
from talebox.notices import WhichOne, WhichThing
from talebox.preferences import Preferences
from talebox.reply import Reply

_MOVE_LABELS = {"break_darkness": "Hug", "help_friend": "Help", "skip": "Skip the go"}
_ANSWER_LABELS = {"box": "The box rolls", "table": "We roll"}


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True, kw_only=True)
class Asking:
    words: str
    choices: tuple[Choice, ...]
    wants_numbers: bool
    dice: tuple[int, int] | None
    """How many, and their sides."""


@dataclass(frozen=True, kw_only=True)
class Details:
    pronouns: Pronouns
    items: tuple[str, ...]
    secrets: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Menus:
    games: tuple[Choice, ...]
    moves_at_foes: tuple[Choice, ...]
    moves_alone: tuple[Choice, ...]
    heroes: tuple[str, ...]
    monsters: tuple[str, ...]
    items: tuple[str, ...]
    encounters: tuple[Choice, ...]


@dataclass(frozen=True, kw_only=True)
class Controls:
    heard: str
    """Kept from the children's view, since it may hold the magic word."""
    question: Asking | None
    details: tuple[Details, ...]
    """In the order of the board's fighters."""
    options: Options
    preferences: Preferences
    has_magic_word: bool
    menus: Menus


def details_of(game: AnyGame, state: State[Any, Any], fighter: Fighter[Any]) -> Details:
    return Details(pronouns=fighter.pronouns, items=fighter.items, secrets=game.secrets(state, fighter))


def menus_of(game: AnyGame) -> Menus:
    creatures = game.catalogue.creatures
    return Menus(
        games=tuple(Choice(name, game_titles(name)[0]) for name in game_names()),
        moves_at_foes=tuple(
            move
            for move in _moves_needing(game, {"actor", "target"})
            if game.commands[move.value].aims_at == "foe"
        ),
        moves_alone=_moves_needing(game, {"actor"}),
        heroes=tuple(creature.name for creature in creatures if creature.side == "heroes"),
        monsters=tuple(creature.name for creature in creatures if creature.side == "monsters"),
        items=tuple(item.name for item in game.catalogue.items),
        encounters=tuple(
            Choice(one.name, f"{one.name} ({one.difficulty})") for one in game.catalogue.encounters
        ),
    )


def _moves_needing(game: AnyGame, slots: set[str]) -> tuple[Choice, ...]:
    return tuple(
        Choice(action, _MOVE_LABELS.get(action, _label(action)))
        for action, command in game.commands.items()
        if not command.is_query and slots == {slot for slot, needed in slots_of(command).items() if needed}
    )


def asking(session: Session, question: Question, words: str) -> Asking:
    return Asking(
        words=words,
        choices=choices_for(session, question),
        wants_numbers=wants_numbers(question),
        dice=(question.count, question.sides) if isinstance(question, RollWanted) else None,
    )


def question_in(reply: Reply) -> str:
    """The words that ended the reply. Wording the question afresh would use up the narrator's lines."""
    last = reply.narration.passages[-1:]
    return last[0].text if last and last[0].kind == "aside" else reply.said


def wants_numbers(question: Question) -> bool:
    return question.expects in ("number", "numbers")


def choices_for(session: Session, question: Question) -> tuple[Choice, ...]:
    if isinstance(question, WhichOne | WhichThing):
        return tuple(map(Choice, ("@first", "@second"), question.names))
    state = session.match.state
    if question.expects == "game":
        return tuple(Choice(name, game_titles(name)[0]) for name in question.offered)
    anything = {
        "fighter": [fighter.name for fighter in state.fighters if fighter.in_play],
        "item": [item for hero in state.side("heroes") for item in hero.items],
    }
    if question.expects in anything:
        return tuple(
            Choice(name, name) for name in dict.fromkeys(question.offered or anything[question.expects])
        )
    values = ("yes", "no") if question.expects == "yes_no" else question.offered
    return tuple(Choice(value, _ANSWER_LABELS.get(value, _label(value))) for value in values)


def _label(keyword: str) -> str:
    return keyword[:1].upper() + keyword[1:].replace("_", " ")
