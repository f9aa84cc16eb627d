"""Choosing what to say. The narrator has its own generator, so wording never touches the dice."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

from combat.core import events
from combat.core.state import Fighter, State
from talebox.narration.beats import Beat
from talebox.narration.facts import Facts, NoSuchFactError
from talebox.narration.script import POOLED_PARTS, Script
from talebox.narration.speakers import parts_of, pitch_of
from talebox.narration.wording import PLACEHOLDER, Wording
from talebox.preferences import Preferences
from voice.tts.pitch import NARRATOR

PARTS_SPOKEN = {
    "short": ("roll", "fact"),
    "normal": ("roll", "fact", "story"),
    "long": ("roll", "fact", "story", "more"),
}
SPECIFIC_ODDS = 4
"""How many times likelier a story line becomes with each condition that it meets."""
NOTABLE_ODDS = 10**9

_OPENING_NAME = re.compile(r"\{(\w+)\}('s)?(?= (?!and ))")


@dataclass(frozen=True)
class Passage:
    text: str
    effect: str | None = None
    """A sound to play first."""
    kind: Literal["story", "dice", "aside"] = "story"
    """An aside is a question or an invitation. A written story leaves out all but the first kind."""
    about: tuple[events.Event, ...] = field(default=(), compare=False)
    """The game's events that it tells."""
    pitch: float = NARRATOR
    speaker: str = ""
    """The character who says it, if it is not the narrator."""


@dataclass(frozen=True)
class Narration:
    passages: tuple[Passage, ...] = ()
    why: str = ""
    """The arithmetic, kept for when somebody asks."""

    @property
    def text(self) -> str:
        return " ".join(passage.text for passage in self.passages if passage.text)

    @property
    def story(self) -> str:
        return " ".join(passage.text for passage in self.passages if passage.kind == "story")

    def without_asides(self) -> "Narration":
        return Narration(tuple(passage for passage in self.passages if passage.kind != "aside"), self.why)

    def __add__(self, other: "Narration") -> "Narration":
        return Narration(self.passages + other.passages, self.why or other.why)


@dataclass(frozen=True)
class Line:
    template: str
    facts: Facts
    part: str
    is_aside: bool = False
    about: tuple[events.Event, ...] = ()


class Narrator:
    def __init__(self, script: Script, seed: int) -> None:
        self.script = script
        self._words = script.words
        self._voices = script.voices
        self._random = random.Random(seed)
        self._clock = count(1)
        self._last_used: dict[str, int] = {}
        self._fight_began = 0

    def say(self, state: State[Any, Any], preferences: Preferences, *said: events.Event) -> Narration:
        return self.narrate([Beat(event) for event in said], state, preferences)

    def narrate(self, beats: Sequence[Beat], state: State[Any, Any], preferences: Preferences) -> Narration:
        lines: list[Line] = []
        reasons: list[Line] = []
        for place, beat in enumerate(beats):
            if isinstance(beat.event, events.FightSet):
                self._fight_began = next(self._clock)
            facts = Facts(beat.event, state, beat.remembered)
            parts = _parts_for(beat, beats[place + 1 :], preferences)
            chosen = [line for part in parts if (line := self._choose(facts, part, preferences))]
            if beat.brief and not chosen:
                chosen = [line for line in [self._choose(facts, "fact", preferences)] if line]
            if type(beat.event) is events.LeftPlay and _says_a_monster_left(chosen):
                chosen = [line for line in chosen if line.part != "fact"]
            lines += [replace(line, is_aside=beat.is_aside, about=beat.about) for line in chosen]
            if not beat.brief and (reason := self._choose(facts, "why", preferences)):
                reasons.append(reason)
        why = " ".join(passage.text for passage in self._worded(reasons))
        return Narration(tuple(self._worded(lines)), why)

    def _choose(self, facts: Facts, part: str, preferences: Preferences) -> Line | None:
        weights = self._fitting(facts, part, preferences)
        if not weights:
            return None
        unused = [template for template in weights if template not in self._last_used]
        fresh = unused or [template for template in weights if self._last_used[template] < self._fight_began]
        if fresh:
            template = self._random.choices(fresh, [weights[one] for one in fresh])[0]
        else:
            stalest = sorted(weights, key=self._last_used.__getitem__)
            template = self._random.choice(stalest[: (len(stalest) + 1) // 2])
        self._last_used[template] = next(self._clock)
        return Line(template, facts, part)

    def _fitting(self, facts: Facts, part: str, preferences: Preferences) -> dict[str, int]:
        """Each line that could be said, with its weight."""
        weights: dict[str, int] = {}
        for group in self.script.entries(type(facts.event), part):
            for lines in group:
                if facts.fit(lines.when):
                    usable = (one for one in lines.at(preferences.level) if self._can_fill(one, facts))
                    weight = NOTABLE_ODDS if lines.notable else SPECIFIC_ODDS ** min(len(lines.when), 9)
                    weights.update(dict.fromkeys(usable, weight))
            if weights and part not in POOLED_PARTS:
                most = max(weights.values())
                return {template: 1 for template, weight in weights.items() if weight == most}
        return weights

    @staticmethod
    def _can_fill(template: str, facts: Facts) -> bool:
        try:
            return all(
                facts[path.strip().lower()] not in (None, "") for path, _ in PLACEHOLDER.findall(template)
            )
        except NoSuchFactError:
            return False

    def _worded(self, lines: Sequence[Line]) -> Iterator[Passage]:
        just_named: list[Fighter[Any]] = []
        for line in lines:
            template = _with_pronoun(line, just_named) if line.part in POOLED_PARTS else line.template
            if passages := list(self._passages(template, line)):
                just_named = _named_in(template, line.facts)
                yield replace(passages[0], effect=_effect(line))
                yield from passages[1:]

    def _passages(self, template: str, line: Line) -> Iterator[Passage]:
        """A character's words are a passage of their own."""
        wording, event = Wording(self._words, line.facts), line.facts.event
        for place, (path, words) in enumerate(parts_of(template)):
            runs_on = place > 0 and words.lstrip()[:1].islower()
            if text := wording.phrase(words) if runs_on else wording.fill(words):
                speaker = line.facts[path] if path else None
                voice = getattr(event, "voice", None)
                if voice and speaker is None and "<" not in template:
                    speaker = getattr(event, "who", None)
                yield Passage(
                    text,
                    kind="aside" if line.is_aside else "dice" if line.part == "roll" else "story",
                    about=line.about,
                    pitch=pitch_of(speaker, self._voices, voice),
                    speaker=speaker.name if isinstance(speaker, Fighter) else str(speaker or ""),
                )


def _parts_for(beat: Beat, later: Sequence[Beat], preferences: Preferences) -> tuple[str, ...]:
    if beat.brief:
        return ("brief",)
    # One line of story is enough for a blow, and the leaving has the better one.
    upstaged = isinstance(beat.event, events.Attacked) and any(
        isinstance(next_beat.event, events.LeftPlay) for next_beat in later[:1]
    )
    return PARTS_SPOKEN["short" if upstaged and preferences.length == "normal" else preferences.length]


def _says_a_monster_left(lines: Sequence[Line]) -> bool:
    """The story of a monster's leaving already says that it has gone."""
    return any(line.part == "story" and line.facts["target.side"] == "monsters" for line in lines)


def _named_in(template: str, facts: Facts) -> list[Fighter[Any]]:
    values = (facts[path.strip().lower()] for path, _ in PLACEHOLDER.findall(template))
    return [value for value in values if isinstance(value, Fighter)]


def _with_pronoun(line: Line, just_named: Sequence[Fighter[Any]]) -> str:
    """ "That hits the Orc! It wobbles", where the pronoun can mean nobody else."""
    opening = _OPENING_NAME.match(line.template)
    fighter = line.facts[opening[1].lower()] if opening else None
    if not (opening and isinstance(fighter, Fighter)) or (fighter.pronouns == "they" and not opening[2]):
        return line.template
    if {one.name for one in just_named if one.pronouns == fighter.pronouns} != {fighter.name}:
        return line.template
    return f"{{{opening[1]}.{'their' if opening[2] else 'they'}}}{line.template[opening.end() :]}"


def _effect(line: Line) -> str | None:
    event = line.facts.event
    if line.part != "fact":
        return None
    if isinstance(event, events.Attacked):
        return "hit" if event.hit else "miss"
    return "fanfare" if event == events.FightEnded("won") else None
