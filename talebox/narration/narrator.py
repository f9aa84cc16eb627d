"""From beats to passages: which parts of each are spoken, and by whom."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from combat.core import events
from combat.core.state import Fighter, State
from talebox.narration.beats import Beat, NumberHeard, staged
from talebox.narration.choosing import Chooser, Telling
from talebox.narration.facts import Facts
from talebox.narration.script import POOLED_PARTS, Script
from talebox.narration.speakers import SPEECH, parts_of, pitch_of
from talebox.narration.told import Told
from talebox.narration.trimming import Line, trimmed
from talebox.narration.wording import PLACEHOLDER, Wording
from talebox.preferences import Preferences
from voice.tts.pitch import NARRATOR

PARTS_SPOKEN = {
    "short": ("roll", "fact"),
    "normal": ("roll", "fact", "story"),
    "long": ("roll", "fact", "story", "more"),
}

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


class Narrator:
    def __init__(self, script: Script, seed: int, told: Told | None = None) -> None:
        self.script = script
        self.told = told or Told()
        self._words = script.words
        self._voices = script.voices
        self._chooser = Chooser(script, seed, self.told)

    def say(self, state: State[Any, Any], preferences: Preferences, *said: events.Event) -> Narration:
        return self.narrate([Beat(event) for event in said], state, preferences)

    def narrate(self, beats: Sequence[Beat], state: State[Any, Any], preferences: Preferences) -> Narration:
        telling = Telling(preferences.level, _tells_sums(state, preferences))
        beats = staged(beats, state, sums=telling.sums)
        lines: list[Line] = []
        reasons: list[Line] = []
        for beat in beats:
            if isinstance(beat.event, events.FightSet):
                self._chooser.begin_fight()
            chosen = self._lines(beat, state, telling, _parts_for(beat, preferences))
            if beat.brief and not chosen:
                chosen = self._lines(beat, state, telling, ("fact",))
            if type(beat.event) is events.LeftPlay and _says_a_monster_left(chosen):
                chosen = [line for line in chosen if line.part != "fact"]
            lines += chosen
            if not beat.brief:
                reasons += self._lines(beat, state, replace(telling, sums=True), ("why",))
        if any(map(_says_a_roll, lines)):
            lines = [line for line in lines if not isinstance(line.facts.event, NumberHeard)]
        if preferences.length != "long":
            lines = trimmed(
                lines, self._length, lambda line: self._chooser.choose(line.facts, "brief", telling)
            )
        why = " ".join(passage.text for passage in self._worded(reasons))
        return Narration(tuple(self._worded(lines)), why)

    def _length(self, line: Line) -> int:
        return len(Wording(self._words, line.facts).phrase(line.template).split())

    def _lines(
        self, beat: Beat, state: State[Any, Any], telling: Telling, parts: Sequence[str]
    ) -> list[Line]:
        facts = Facts(beat.event, state, beat.remembered)
        chosen = ((part, self._chooser.choose(facts, part, telling)) for part in parts)
        return [
            Line(line, facts, part, beat.is_aside, beat.about) for part, line in chosen if line is not None
        ]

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
                if hasattr(event, "voice") and not SPEECH.search(template):
                    speaker = getattr(event, "who", None)
                yield Passage(
                    text,
                    kind="aside" if line.is_aside else "dice" if line.part == "roll" else "story",
                    about=line.about,
                    pitch=pitch_of(speaker, self._voices, voice),
                    speaker=speaker.name if isinstance(speaker, Fighter) else str(speaker or ""),
                )


def _tells_sums(state: State[Any, Any], preferences: Preferences) -> bool:
    return preferences.level != "gentle" if state.options.sums == "by_level" else state.options.sums != "none"


def _says_a_roll(line: Line) -> bool:
    is_rolled = isinstance(line.facts.event, events.Attacked | events.Checked)
    return is_rolled and line.part == "roll" and bool(line.template)


def _parts_for(beat: Beat, preferences: Preferences) -> tuple[str, ...]:
    if beat.brief:
        return ("brief",)
    # One line of story is enough for a blow, and the leaving has the better one.
    upstaged = isinstance(beat.event, events.Attacked) and not beat.event.health_left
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
