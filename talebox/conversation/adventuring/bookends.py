"""An adventure at the start and the end of a sitting: `--adventure`, the recap and the cliffhanger."""

from dataclasses import replace

from combat.core.engine import Done
from combat.core.events import Event
from combat.core.play import Given
from combat.core.state import Order
from talebox.adventures import events
from talebox.adventures.engine import prompts, steps
from talebox.adventures.library import Book, find_adventure, next_on_shelf
from talebox.conversation.match import Match
from talebox.conversation.matches import Launch
from talebox.conversation.referee import JOURNEY, TAKE_UP, journey_of
from talebox.errors import UserError
from talebox.reply import Reply
from talebox.store.reading import reading_store
from talebox.tables import load_table


def book_for(launch: Launch) -> tuple[Launch, Book | None]:
    """Read before any save is opened. An adventure that names its game chooses it, unless a table does."""
    if launch.adventure is None:
        return launch, None
    table = load_table(launch.table, launch.rules) if launch.table or launch.rules else None
    book = find_adventure(launch.adventure, table.game if table else None)
    rules = table.rules if table else _rules_of_party(launch.party)
    if rules:
        require_same_game(book, rules)
    return launch if rules else replace(launch, rules=book.cover.rules), book


def _rules_of_party(name: str | None) -> str | None:
    if name is None:
        return None
    with reading_store() as store:
        return store.parties.named(name).rules


def require_same_game(book: Book, rules: str) -> None:
    if not book.suits(rules):
        raise UserError(
            f'"{book.cover.name}" is for {book.cover.rules}, but this table plays {rules}; '
            f"choose one from `talebox adventures --rules {rules}`"
        )


def open_book(match: Match, book: Book) -> Reply | None:
    """Start it. None if it is under way already, though its file may have moved."""
    order, journey = match.referee.order_to_begin(book), journey_of(match.history.snapshot)
    if journey.source and journey.source.name == book.source.name and not journey.ended:
        match.history.amend(JOURNEY.set(match.history.snapshot, replace(journey, source=book.source)))
        if not journey.is_aside:
            return None
        order = Order(TAKE_UP)
    match.drop_question()
    if not match.history.is_fresh:
        return match.carry_out(order)
    # For a new party this is where it all begins, so there is nothing for "undo" to go back to.
    begun, snapshot = match.referee.apply(match.history.snapshot, order, Given(unattended=True))
    assert isinstance(begun, Done)
    match.history.amend(snapshot)
    return match.reply("done", *begun.events, match.prompt())


def opening(match: Match) -> list[Event]:
    """The story so far and the scene in hand, or else the offer of an adventure."""
    standing, journey = match.story, journey_of(match.history.snapshot)
    if standing is None and journey.is_under_way:
        return [events.StoryNotice("adventure_missing")]
    if standing is None:
        return [] if match.state.phase == "fighting" else [offer(match)]
    if journey.ended:
        return []
    told, _ = steps.tell(match.game, standing, Order(TAKE_UP), Given(), prompts.retell)
    assert isinstance(told, Done)
    return [prompts.story_so_far(standing), *told.events]


def offer(match: Match) -> Event:
    journey = journey_of(match.history.snapshot)
    if journey.source and journey.is_aside and not journey.ended:
        return events.AdventureOffered(journey.source.name, is_begun=True)
    book = next_on_shelf(match.loaded.rules, journey.finished)
    return events.AdventureOffered(book.cover.name if book else "")


def parting(match: Match) -> list[Event]:
    standing = match.story
    if standing is None or standing.journey.ended:
        return []
    return [prompts.cliffhanger(standing)]
