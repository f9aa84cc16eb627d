"""From the body of a request to something that the session can obey, or to the reason why not."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, get_type_hints

from pydantic import Field, StrictInt, StrictStr, TypeAdapter, ValidationError

from combat.core.binding import slots_of
from combat.core.dice import MOST_DICE
from combat.core.engine import command_for
from combat.core.names import tidy_name
from intents.meaning import ANSWER, Intent, SlotValue
from talebox.conversation.commands import BOX_COMMANDS
from talebox.conversation.session import LONGEST_LINE, Session
from talebox.reply import Reply
from talebox.screen.grown_up.asking import choices_for, wants_numbers
from talebox.screen.picture.tale import adventure_in

LARGEST_NUMBER = 999
_NOT_FOR_PEOPLE = frozenset({"carry_on", "new_sitting"})

_Number = Annotated[StrictInt, Field(ge=0, le=LARGEST_NUMBER)]
_Words = Annotated[StrictStr, Field(max_length=LONGEST_LINE)]
_BODY = TypeAdapter(
    dict[str, _Words | _Number | Annotated[tuple[_Number, ...], Field(min_length=1, max_length=MOST_DICE)]]
)


@dataclass(frozen=True)
class Objection:
    reason: str
    status: int = 422


def read_command(body: bytes) -> str | Intent | Objection:
    """A typed line, or an action with its slots beside it, as in the `command` of `--json`."""
    try:
        fields = _BODY.validate_json(body)
    except ValidationError as error:
        if place := error.errors()[0]["loc"]:
            return Objection(
                f"{_quoted(place[0])} must be text of at most {LONGEST_LINE:,} characters,"
                f" a whole number from 0 to {LARGEST_NUMBER}, or a list of 1 to {MOST_DICE} such numbers."
            )
        return Objection("The body must be one JSON object.", 400)
    slots = {slot: tidy_name(value) if isinstance(value, str) else value for slot, value in fields.items()}
    if blank := [slot for slot, value in slots.items() if value == ""]:
        return Objection(f"{_quoted(blank[0])} is empty.")
    if len(slots) == 1 and isinstance(text := slots.get("text"), str):
        return text
    if isinstance(action := slots.pop("action", None), str):
        return Intent(action, slots)
    return Objection('Give either "text" alone, or an "action" and its slots.')


def obey(session: Session, command: str | Intent) -> Reply | Objection:
    """On the loop's thread, for somebody who has shown that they are the grown-up."""
    if isinstance(command, str):
        return session.type(command, magic=True)
    check = _objection_to_answer if command.action == ANSWER else _objection_to_order
    return check(session, command) or session.tap(command, magic=True)


def choose(place: int, session: Session) -> Reply | Objection:
    """Take one of an adventure's options, as any child may."""
    view = adventure_in(session)
    if view is None or place >= len(view.options):
        return Objection("There is no such choice.", 409)
    order = view.options[place].order
    return session.tap(Intent(order.action, dict(order.slots)))


def _objection_to_answer(session: Session, intent: Intent) -> Objection | None:
    if intent.slots.keys() != {"value"}:
        return Objection('An answer has one slot, "value".')
    question, value = session.question, intent.slots["value"]
    if question is None:
        return Objection("No question is open.", 409)
    if wants_numbers(question):
        return Objection("This question wants numbers.") if isinstance(value, str) else None
    if value in [choice.value for choice in choices_for(session, question)]:
        return None
    return Objection('That is not one of the answers on offer. Send any other as "text".')


def _objection_to_order(session: Session, intent: Intent) -> Objection | None:
    action = intent.action
    command = None if action in _NOT_FOR_PEOPLE else command_for(session.match.game, action)
    move = session.match.referee.move_for(session.match.history.snapshot, action)
    kind: Any = move or BOX_COMMANDS.get(action) or command
    if kind is None:
        return Objection(f"{session.match.game.title} has no action called {_quoted(action)}.")
    hints = get_type_hints(kind, include_extras=True)
    kinds = {slot: hints[slot] for slot in slots_of(kind)}
    # A move's missing slot is asked for aloud, as it would be in a sentence.
    needed = {slot for slot, is_needed in slots_of(kind).items() if is_needed and kind is not command}
    if missing := needed - intent.slots.keys():
        return Objection(f"{action} needs {_quoted(min(missing))}.")
    for slot, value in intent.slots.items():
        if slot not in kinds:
            return Objection(f"{action} has no slot called {_quoted(slot)}.")
        if problem := _misfit(kinds[slot], value):
            return Objection(f"{_quoted(slot)}: {problem}.")
    return None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _misfit(kind: Any, value: SlotValue) -> str | None:
    try:
        settled = _adapter(kind).validate_python(value)
    except ValidationError as error:
        return error.errors()[0]["msg"]
    is_too_large = isinstance(settled, int) and not 0 <= settled <= LARGEST_NUMBER
    return f"give a whole number from 0 to {LARGEST_NUMBER}" if is_too_large else None


def _quoted(name: object) -> str:
    return f'"{tidy_name(str(name))[:40]}"'
