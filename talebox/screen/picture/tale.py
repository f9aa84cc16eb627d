"""An adventure as the children may see it: no riddle's answer, and nothing of the scenes to come."""

from dataclasses import dataclass, replace

from combat.core.events import Event
from talebox.adventures.events import SceneEntered
from talebox.adventures.view import View, view_of
from talebox.conversation.session import Session


@dataclass(frozen=True)
class Pictured:
    words: str
    picture: str
    """An emoji, or nothing."""


@dataclass(frozen=True, kw_only=True)
class Tale:
    title: str
    place: Pictured
    ended: bool = False
    riddle: str = ""
    options: tuple[Pictured, ...] = ()
    keepsakes: tuple[str, ...] = ()
    coins: int = 0

    def untold(self) -> "Tale":
        """While the story is on its way to its next choice."""
        return replace(self, ended=False, riddle="", options=())

    def after(self, event: Event) -> "Tale":
        return (
            replace(self, place=Pictured(event.place, event.picture))
            if isinstance(event, SceneEntered)
            else self
        )


def adventure_in(session: Session) -> View | None:
    """An open question has to be answered before any choice is taken."""
    story = session.match.story
    view = view_of(session.match.game, story) if story else None
    return replace(view, options=()) if view and session.question else view


def tale_of(view: View) -> Tale:
    return Tale(
        title=view.adventure,
        place=Pictured(view.place, view.picture),
        ended=view.ended,
        riddle=view.riddle,
        options=tuple(Pictured(option.say, option.picture) for option in view.options),
        keepsakes=view.keepsakes,
        coins=view.coins,
    )
