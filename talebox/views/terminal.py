"""What was heard, what was said, and the board, which is drawn again whenever it changes."""

from itertools import groupby
from typing import Any

from rich.console import Console
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from combat.core.game import AnyGame
from combat.core.names import tidy_name
from combat.core.state import Fighter, State
from talebox.conversation.session import Session
from talebox.reply import Reply

MOST_HEARTS_DRAWN = 10


class TerminalView:
    """Everything goes through `Text`, so no name is ever read as markup."""

    def __init__(self, *, echo_heard: bool) -> None:
        self._console = Console(highlight=False)
        self._echo_heard = echo_heard
        self._drawn: list[tuple[Text, Text]] = []

    def show(self, reply: Reply, session: Session) -> None:
        ignored = reply.outcome == "ignored"
        if reply.heard and self._echo_heard:
            self._console.print(Text(f"> {tidy_name(reply.heard)}", style="dim" if ignored else "bold cyan"))
        elif ignored:
            self._console.print(Text('(Not a command. Try "what can I say".)', style="dim"))
        if reply.said:
            self._console.print(Text(tidy_name(reply.said)), soft_wrap=not self._console.is_terminal)
        rows = board_rows(session.match.game, session.match.state)
        if rows != self._drawn:
            self._drawn = rows
            board = Table.grid(padding=(0, 2))
            for row in rows:
                board.add_row(*row)
            self._console.print(Panel(board, title=Text(session.match.game.title), expand=False))


def board_rows(game: AnyGame, state: State[Any, Any]) -> list[tuple[Text, Text]]:
    """The farthest monsters first, and the heroes nearest the reader."""
    monsters = sorted(state.standing("monsters"), key=lambda monster: -monster.row)
    groups = [(f"Row {row}", list(ones)) for row, ones in groupby(monsters, lambda monster: monster.row)]
    if len(groups) == 1:
        groups = [("Monsters", monsters)]
    whose_go = game.whose_go(state)
    return [
        (Text(label, style="dim"), Text("   ").join(_card(game, state, one, whose_go) for one in fighters))
        for label, fighters in (*groups, ("Heroes", state.side("heroes")))
    ]


def _card(game: AnyGame, state: State[Any, Any], fighter: Fighter[Any], whose_go: str | None) -> Text:
    is_up = fighter.name == whose_go
    card = Text(f"{'▶ ' if is_up else ''}{fighter.name} ", style="bold" if is_up else "")
    if fighter.max_health <= MOST_HEARTS_DRAWN:
        card.append("♥" * fighter.health + "♡" * fighter.wounds, style="red")
    else:
        card.append(f"♥ {fighter.health}/{fighter.max_health}", style="red")
    notes = game.conditions(state, fighter) if fighter.in_play else ("out",)
    if notes:
        card.append(f" ({', '.join(notes).replace('_', ' ')})", style="yellow")
    return card
