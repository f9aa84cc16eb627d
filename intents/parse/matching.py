"""Whole-sentence readings: a command, with the wake word, the magic word and any talk round it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from intents import actions
from intents.grammar.compiled import Compiled
from intents.grammar.entries import FIGHTER, NAMED, Entry
from intents.grammar.lexicon import MAGIC_WORD, WAKE_WORD
from intents.grammar.template import Slot
from intents.lang.en.numbers import COUNTING_WORDS
from intents.lang.en.words import ARTICLES, OPEN_A_COMMAND, is_plural
from intents.meaning import Intent
from intents.parse import costs
from intents.parse.search import Path, complete_paths
from intents.parse.sentence import Filling, Sentence

_MOST_STARTS = 12
_LONGEST_MAGIC_WORD = 12
_SHORTEST_LONE_CLAUSE = 3


class Frame(NamedTuple):
    """The tokens that are left once any wake word and magic word have been taken off."""

    start: int
    end: int
    addressed: bool = False
    magic: bool = False


@dataclass(frozen=True)
class Parse:
    entry: Entry
    order: int
    path: Path
    frame: Frame
    doubt: float
    worst: float
    slack: float
    dropped_talk: bool

    @cached_property
    def intent(self) -> Intent:
        """Of two slots with one name the later counts, as in "the orc, I mean the goblin"."""
        action, fillings = self.entry.action, dict(self.path.fillings)
        slots = {**self.entry.fixed, **{name: one.value for name, one in fillings.items()}}
        target = fillings.get("target")
        if target and target.kind == "name" and is_plural(target.words[-1], str(target.value)):
            slots |= {"all": 1} if action == "leave" else {}
            slots |= {"target": f"@all:{target.value}"} if action in actions.FOR_SEVERAL else {}
        return Intent(action, slots)

    @property
    def cost(self) -> float:
        return round(self.doubt + self.slack, 6)

    @property
    def precedence(self) -> tuple[float, bool, int, int, int]:
        return self.cost, not self.entry.answers, -len(self.fillings("name")), -self.entry.rank, self.order

    def fillings(self, *kinds: str) -> list[Filling]:
        return [filling for _, filling in self.path.fillings if filling.kind in kinds]


class _Margin(NamedTuple):
    """The price of what stands on one side of a command."""

    doubt: float = 0.0
    slack: float = 0.0
    dropped: bool = False


class Matcher:
    def __init__(self, sentence: Sentence, compiled: Compiled, *, spoken: bool) -> None:
        self._sentence = sentence
        self._compiled = compiled
        self._spoken = spoken
        self._paths: dict[int, list[Path]] = {}
        self._tails: dict[int, dict[int, float]] = {}

    def matches(self) -> list[Parse]:
        """Best first. Talk is only dropped when no reading covers the whole sentence without doubt."""
        found = [match for frame in self.frames for match in self._within(frame, self._early_starts(frame))]
        if self._sentence.forgiving and not any(match.cost <= costs.SURE_UP_TO for match in found):
            found += [
                match for frame in self.frames for match in self._within(frame, self._late_starts(frame))
            ]
        return sorted(
            found, key=lambda match: (*match.precedence, not match.frame.addressed, not match.frame.magic)
        )

    @property
    def frame(self) -> Frame:
        """The sentence with the wake word and the magic word off, if it has them."""
        return max(self.frames, key=lambda frame: (frame.addressed, frame.magic))

    @cached_property
    def frames(self) -> list[Frame]:
        words, size = self._sentence.words, len(self._sentence.words)
        frames = [Frame(0, size)]
        for at in {0, *(len(hail) for hail in self._sentence.talk.hails if words[: len(hail)] == hail)}:
            frames += [
                Frame(end, size, addressed=True) for end in self._ends(WAKE_WORD, at, costs.SURE_UP_TO)
            ]
        if len(frames) == 1:
            starts = range(max(1, size - _LONGEST_MAGIC_WORD), size)
            frames += [Frame(0, at, addressed=True) for at in starts if self._is_a_last_call(at)][:1]
        strict = costs.INEXACT_NAME + costs.PER_UNLIKENESS * (1 - costs.LEAST_LIKENESS_OF_MAGIC)
        frames += [
            frame._replace(start=end, magic=True)
            for frame in frames
            for end in self._ends(MAGIC_WORD, frame.start, strict)
        ]
        closers = [
            at
            for at in range(max(1, size - _LONGEST_MAGIC_WORD), size)
            if size in self._ends(MAGIC_WORD, at, strict)
        ]
        return frames + [
            frame._replace(end=at, magic=True) for frame in frames for at in closers if at > frame.start
        ]

    def _is_a_last_call(self, at: int) -> bool:
        """As in "yes please, narrator", but not "I like the narrator"."""
        is_called = len(self._sentence.words) in self._ends(WAKE_WORD, at, 0.0)
        return is_called and self._sentence.words[at - 1] not in ARTICLES

    def _ends(self, source: str, at: int, most_doubt: float) -> set[int]:
        return {
            found.end for found in self._sentence.fillings(Slot("", source), at) if found.doubt <= most_doubt
        }

    def _lead_ins(self, frame: Frame) -> dict[int, float]:
        return {
            at: doubt
            for at, _, doubt in self._sentence.walk(self._compiled.before, frame.start)
            if at < frame.end
        }

    def _early_starts(self, frame: Frame) -> dict[int, float]:
        """A command may itself begin with words such as "yes" and "okay", but only with a few."""
        return dict(list(self._lead_ins(frame).items())[-_MOST_STARTS:])

    def _late_starts(self, frame: Frame) -> dict[int, None]:
        """After a pause, after harmless words, or where a name or a clear verb stands."""
        sentence, talk = self._sentence, self._sentence.talk
        openers = talk.clear_verbs | sentence.lexicon.table_words | OPEN_A_COMMAND
        lead_ins = self._lead_ins(frame)
        starts = [
            at
            for at in range(frame.start + 1, frame.end)
            if at not in lead_ins
            and (
                sentence.tokens[at - 1].ends_clause
                or sentence.words[at - 1] in talk.harmless
                or sentence.words[at] in openers
            )
        ]
        return dict.fromkeys(starts[:_MOST_STARTS] + starts[-_MOST_STARTS:])

    def _within(self, frame: Frame, starts: dict[int, float] | dict[int, None]) -> Iterator[Parse]:
        for start, doubt in starts.items():
            if start not in self._paths:
                self._paths[start] = list(complete_paths(self._sentence, self._compiled.network.start, start))
            for path in self._paths[start]:
                around = _Margin(doubt or 0.0, costs.PER_WORD_AROUND * (start - frame.start))
                lead = self._dropped_lead(path, frame) if doubt is None else around
                tail = self._tail(path, frame) if lead and path.at <= frame.end else None
                if lead and tail:
                    yield from self._entries(path, frame, lead, tail)

    def _entries(self, path: Path, frame: Frame, lead: _Margin, tail: _Margin) -> Iterator[Parse]:
        context = self._sentence.context
        doubt, worst = path.doubt + lead.doubt + tail.doubt, max(path.worst, lead.doubt, tail.doubt)
        slack = path.slack + lead.slack + tail.slack
        for order in path.state.moves.endings:
            entry = self._compiled.entries[order]
            match = Parse(entry, order, path, frame, doubt, worst, slack, lead.dropped or tail.dropped)
            if (
                entry.is_open(context)
                and (frame.addressed or not entry.needs_wake_word(context, spoken=self._spoken))
                and (self._sentence.forgiving or not entry.free_text)
                and not (entry.answers and match.dropped_talk)
                and self._strangers_are_clear(match, lead.dropped)
            ):
                yield match

    def _strangers_are_clear(self, match: Parse, after_talk: bool) -> bool:
        """A name or a clear verb must vouch for a stranger: "I hit the ball" is only talk."""
        strangers = match.fillings("stranger", "absent")
        if not strangers:
            return True
        if (
            len(strangers) > 1
            or not match.entry.strangers
            or (after_talk and strangers[0].start == match.path.start)
        ):
            return False
        earlier = self._sentence.words[match.path.start : strangers[0].start]
        fighters = self._sentence.lexicon.names(NAMED).values
        is_named = any(
            name.doubt <= costs.SURE_UP_TO and name.value in fighters for name in match.fillings("name")
        )
        return (
            is_named
            or strangers[0].kind == "absent"
            or not self._sentence.talk.clear_verbs.isdisjoint(earlier)
        )

    def _dropped_lead(self, path: Path, frame: Frame) -> _Margin | None:
        sentence = self._sentence
        names = _sure_names(path)
        is_clear = not sentence.talk.clear_verbs.isdisjoint(path.words)
        talk_ends = path.start
        while talk_ends > frame.start and sentence.words[talk_ends - 1] in sentence.talk.harmless:
            talk_ends -= 1
        slack = costs.PER_WORD_DROPPED * (path.start - frame.start)
        if talk_ends == frame.start:
            is_command = names or is_clear or len(path.words) >= _SHORTEST_LONE_CLAUSE
            return _Margin(costs.FILLER, slack, True) if is_command else None
        if any(token.ends_clause for token in sentence.tokens[talk_ends - 1 : path.start]):
            if not names and not (is_clear and path.fillings):
                return None
            is_muddled = self._names_others(range(frame.start, path.start), path)
            return _Margin(costs.UNSURE if is_muddled else costs.DROPPED_TALK, costs.DROPPING + slack, True)
        has_subject = any(name.start == path.start for name in names)
        if has_subject and (len(names) > 1 or is_clear):
            return _Margin(costs.UNSURE, costs.DROPPING + slack, True)
        return None

    def _tail(self, path: Path, frame: Frame) -> _Margin | None:
        sentence, at = self._sentence, path.at
        if at not in self._tails:
            self._tails[at] = {end: doubt for end, _, doubt in sentence.walk(self._compiled.after, at)}
        if frame.end in self._tails[at]:
            return _Margin(self._tails[at][frame.end], costs.PER_WORD_AROUND * (frame.end - at))
        if not sentence.forgiving or not (
            sentence.tokens[at - 1].ends_clause or sentence.words[at] in sentence.talk.links
        ):
            return None
        # Without its object a command is not over, and the rest may be the name of a stranger.
        has_object = any(
            one.start > path.start and one.kind not in ("text", "number") for _, one in path.fillings
        )
        if not has_object or not (_sure_names(path) or not sentence.talk.clear_verbs.isdisjoint(path.words)):
            return None
        rest = range(at, frame.end)
        has_number = any(
            sentence.words[at] in COUNTING_WORDS or sentence.words[at].isdecimal() for at in rest
        )
        is_muddled = has_number or self._names_others(rest, path) or _awaits_fighter(path, sentence.words[at])
        doubt = costs.UNSURE if is_muddled else costs.DROPPED_TALK
        return _Margin(doubt, costs.DROPPING + costs.PER_WORD_DROPPED * len(rest), True)

    def _names_others(self, span: range, path: Path) -> bool:
        values = {filling.value for _, filling in path.fillings}
        return any(self._named_at[at] and values.isdisjoint(self._named_at[at]) for at in span)

    @cached_property
    def _named_at(self) -> list[set[object]]:
        sentence = self._sentence
        lists = (sentence.lexicon.names(NAMED), sentence.lexicon.names(NAMED, possessive=True))
        return [
            {found.value for names in lists for found in sentence.exact_names(names, at, at)}
            for at in range(len(sentence.words))
        ]


def _awaits_fighter(path: Path, word: str) -> bool:
    """Dropping "on the wizard" would have the knight use the potion on himself."""
    state = path.state.moves.words.get(word)
    return state is not None and any(slot.source in (FIGHTER, NAMED) for slot in state.moves.slots)


def _sure_names(path: Path) -> list[Filling]:
    return [one for _, one in path.fillings if one.kind == "name" and one.doubt <= costs.SURE_UP_TO]
