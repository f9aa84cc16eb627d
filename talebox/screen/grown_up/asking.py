"""The open question, with the answers that can be tapped."""

from dataclasses import dataclass

from combat.core.questions import Question, RollWanted
from combat.games import game_titles
from talebox.conversation.session import Session
from talebox.notices import WhichOne, WhichThing
from talebox.reply import Reply
from talebox.screen.grown_up.forms import Choice, label_of

_ANSWER_LABELS = {"box": "The box rolls", "table": "We roll"}


@dataclass(frozen=True, kw_only=True)
class Asking:
    words: str
    choices: tuple[Choice, ...]
    wants_numbers: bool
    dice: tuple[int, int] | None
    """How many, and their sides."""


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
    return tuple(Choice(value, _ANSWER_LABELS.get(value, label_of(value))) for value in values)
