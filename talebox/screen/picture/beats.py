"""A picture for each sentence of a reply, made from the events that the sentence tells."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from combat.core import events
from combat.core.events import Event
from combat.core.state import Phase
from talebox.adventures.events import SceneEntered, Told
from talebox.reply import Reply
from talebox.screen.picture.board import Board, Card
from talebox.screen.picture.rolls import Roll, rolls_in
from talebox.screen.picture.tale import Pictured
from talebox.views.sentences import Sentence, sentences_of

_CHANGES_OF_STAGE = (events.FightSet, events.FightEnded, events.Returned)


@dataclass(frozen=True, kw_only=True)
class Beat:
    board: Board
    """As far as it has been told."""
    die: Roll | None = None
    badges: Mapping[str, int] = field(default_factory=dict)
    """The health that each fighter last gained or lost in this reply. Nought is a miss."""
    acting: str | None = None
    """Who is doing or saying what is being told."""
    speaker: Pictured | None = None
    """The character of an adventure who is talking."""
    is_ending: bool = False
    """A fight's end is being told, which an adventure then moves on from."""


def beats_of(reply: Reply, before: Beat, after: Board, die_sides: int) -> list[Beat]:
    """One for each sentence. A reply that leaves the table as it was leaves its die and badges too."""
    sentences = sentences_of(reply.narration)
    rolls = {id(event): roll for event, roll in rolls_in(reply, die_sides)}
    due = _events_due(reply.events, sentences)
    is_aside = after == before.board and not rolls and not _badges(reply.events)
    beat = replace(before, acting=None) if is_aside else Beat(board=before.board)
    telling, last = _Telling(before.board, after, reply.events), max(due, default=0)
    beats = []
    for place, sentence in enumerate(sentences):
        passage, told = sentence.passage, due.get(place, [])
        board = telling.board_after(told)
        if place >= last:
            is_invited = is_aside or not due or passage.kind == "aside" or place == len(sentences) - 1
            board = after if is_invited or beat.board is after else _uninviting(after)
        die = beat.die
        for event in (*told, *passage.about) if sentence.is_first else ():
            die = rolls.get(id(event), die)
        if die and passage.kind == "dice" and not any(rolls.get(id(one)) is die for one in told):
            die = replace(die, result=None) if any(id(one) in rolls for one in passage.about) else None
        actors = {getattr(event, "actor", None) for event in passage.about if passage.kind != "aside"}
        acting = passage.speaker or (actors.pop() if len(actors) == 1 else None)
        speakers = (
            Pictured(one.who, one.picture) for one in passage.about if isinstance(one, Told) and one.who
        )
        beat = Beat(
            board=board,
            die=die,
            badges={**beat.badges, **_badges(told)},
            acting=acting,
            speaker=next(speakers, None),
            is_ending=board is not after and telling.is_ending,
        )
        beats.append(beat)
    return beats


def _uninviting(board: Board) -> Board:
    return replace(board, whose_go=None, adventure=board.adventure and board.adventure.untold())


def _events_due(happened: Sequence[Event], sentences: Sequence[Sentence]) -> dict[int, list[Event]]:
    """By sentence. A die's number gives nothing away, and an event with no words goes with the next."""
    told_at: dict[int, int] = {}
    for is_dice in (False, True):
        for place, sentence in enumerate(sentences):
            if (sentence.passage.kind == "dice") == is_dice:
                for event in sentence.passage.about:
                    told_at.setdefault(id(event), place)
    due: dict[int, list[Event]] = {}
    waiting: list[Event] = []
    for event in happened:
        waiting.append(event)
        if id(event) in told_at:
            due.setdefault(told_at[id(event)], []).extend(waiting)
            waiting = []
    if waiting:
        due.setdefault(max(due, default=0), []).extend(waiting)
    return due


def _badges(told: Sequence[Event]) -> dict[str, int]:
    """The numbers are the events' own, as the words' are, even where a blow was more than was left."""
    changes: Counter[str] = Counter()
    for event in told:
        match event, vars(event):
            case events.Attacked(), _ if event.damage or not event.hit:
                changes[event.target] -= event.damage
            case _, {"target": str(target), "amount": int(amount), "health_left": _} if amount:
                changes[target] += -amount if isinstance(event, events.Hurt) else amount
    return dict(changes)


class _Telling:
    """Health follows the events. All else about a fighter changes with the last event that names them."""

    def __init__(self, before: Board, after: Board, happened: Sequence[Event]) -> None:
        self._final = {card.name: card for card in after.fighters}
        self._after = after
        self._gains = _gains(before, happened)
        self._mentions = Counter(name for event in happened for name in _names_in(event))
        is_staged = any(isinstance(event, _CHANGES_OF_STAGE) for event in happened)
        self._stage = before if is_staged and before.game == after.game else after
        is_same_tale = (
            before.adventure and after.adventure and before.adventure.title == after.adventure.title
        )
        self._tale = before.adventure if is_same_tale else after.adventure
        self.is_ending = False
        earlier = {card.name: card for card in before.fighters}
        self._cards: dict[str, Card] = {}
        for card in self._stage.fighters:
            is_settled = not (self._mentions[card.name] or is_staged)
            if shown := card if is_settled else earlier.get(card.name):
                self._cards[card.name] = shown

    def board_after(self, told: Sequence[Event]) -> Board:
        for event in told:
            self._change_stage(event)
            for name in _names_in(event):
                self._change_card(name, event)
        return _uninviting(replace(self._stage, fighters=tuple(self._cards.values()), adventure=self._tale))

    def _change_stage(self, event: Event) -> None:
        self._tale = self._tale and self._tale.after(event)
        if isinstance(event, (*_CHANGES_OF_STAGE, SceneEntered)):
            self.is_ending = isinstance(event, events.FightEnded)
        if isinstance(event, events.FightEnded):
            phase: Phase = "between" if event.result == "won" else "escaped"
            self._stage = replace(self._stage, phase=phase, ending=event.result)
        elif isinstance(event, _CHANGES_OF_STAGE):
            self._stage = replace(self._stage, phase="ready", ending=None, encounter=self._after.encounter)
            heroes = {name: card for name, card in self._cards.items() if card.side == "heroes"}
            self._cards = {name: heroes.get(name, card) for name, card in self._final.items()}

    def _change_card(self, name: str, event: Event) -> None:
        self._mentions[name] -= 1
        earlier, final = self._cards.get(name), self._final.get(name)
        card = (earlier or final) if self._mentions[name] else (final or earlier)
        if card is None:
            return
        if getattr(event, "target", None) == name:
            if id(event) in self._gains and earlier:
                card = replace(
                    card, health=min(max(earlier.health + self._gains[id(event)], 0), card.max_health)
                )
            if isinstance(event, events.LeftPlay | events.CameBack):
                in_play = isinstance(event, events.CameBack)
                card = replace(
                    card, in_play=in_play, health=card.health if in_play else (earlier or card).health
                )
        self._cards[name] = card


def _gains(before: Board, happened: Sequence[Event]) -> dict[int, int]:
    """What each event did to its target's health. A summary may tell them in another order."""
    health, gains = {card.name: card.health for card in before.fighters}, {}
    for event in happened:
        match vars(event):
            case {"target": target, "health_left": left} if target in health:
                gains[id(event)], health[target] = left - health[target], left
    return gains


def _names_in(event: Event) -> Iterator[str]:
    """Every text in it. Those that are nobody's name come to nothing."""
    for value in vars(event).values():
        yield from (one for one in (value if isinstance(value, tuple) else (value,)) if isinstance(one, str))
