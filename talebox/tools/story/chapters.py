"""From a party's steps to chapters: one for each adventure, and one for each fight outside one.

It is written from events, and never from what was heard, so talk at the table cannot get into it.
"""

import textwrap
from collections.abc import Iterator

from combat.core.catalogue import OWN_FIGHT
from talebox.conversation.referee import journey_of
from talebox.store.save import Row, Save
from talebox.tables import LoadedTable
from talebox.tools.story.book import LONGEST_QUOTE, Cast, Chapter, Happening, Spread, sentence
from talebox.tools.story.fights import Fight

MOST_IDEAS_A_SPREAD = 3
LETTERS_A_SPREAD = 200
"""Past this, no more of the author's words are taken for one place, except at the ending."""
MOST_DEEDS = 6


def chapters_of(loaded: LoadedTable, save: Save, players: dict[str, str]) -> list[Chapter]:
    writer = _Writer(loaded)
    for row in _rows(save):
        writer.read(row, Cast(row.snapshot.state, players))
    writer.close_fight()
    return [chapter for chapter in writer.chapters if chapter.spreads]


def _rows(save: Save) -> Iterator[Row]:
    for number in range(1, save.last_number() + 1):
        if (row := save.latest(before=number + 1)) and row.number == number:
            yield row


class _Writer:
    def __init__(self, loaded: LoadedTable) -> None:
        self.chapters: list[Chapter] = []
        self._encounters = loaded.game.catalogue.encounters
        self._adventure: Chapter | None = None
        self._place: str | None = None
        self._scenes: set[str] = set()
        self._is_new_scene = False
        self._fight: tuple[Fight, Chapter] | None = None
        self._fights = 0

    def read(self, row: Row, cast: Cast) -> None:
        journey, happened = journey_of(row.snapshot), row.step.events
        is_ending = any(event["event"] == "adventure_ended" for event in happened)
        in_adventure = journey.is_under_way or is_ending
        if in_adventure and row.step.attempt and (choice := row.step.attempt.order.slots.get("choice")):
            self._add(
                f"{cast.called(journey.hero) or 'the party'} decides: “{sentence(str(choice)).rstrip('.!')}!”"
            )
        is_back = in_adventure and all(event["event"] != "adventure_began" for event in happened)
        if is_back and journey.source and self._adventure and self._adventure.title != journey.source.name:
            self.close_fight()
            self._begin_adventure(journey.source.name, row)
        for event in happened:
            if event["event"] in ("fight_set", "adventure_began"):
                self.close_fight()
            is_fighting = row.step.result == "unfinished" or "hit" in event
            if self._fight is None and (is_fighting or event["event"].startswith(("fight_set", "returned"))):
                self._open_fight(row, cast, in_adventure=in_adventure)
            if self._fight:
                self._fight[0].note(event, cast)
            if in_adventure:
                self._read_adventure(event, row, cast, is_ending=is_ending)
            self._note_idea(event, cast, in_adventure=in_adventure)
        if row.step.result in ("won", "escaped", "lost"):
            self.close_fight()
        if self._adventure and in_adventure:
            self._adventure.deeds, self._adventure.is_finished = journey.deeds[-MOST_DEEDS:], journey.ended

    def close_fight(self) -> None:
        if self._fight and self._fight[0].was_fought:
            fight, chapter = self._fight
            chapter.spreads.append(fight.written(self._fights))
            self._fights += 1
            self._place = None
        self._fight = None

    def _chapter(self, title: str, row: Row) -> Chapter:
        self.chapters.append(Chapter(title, row.snapshot.sitting))
        return self.chapters[-1]

    def _begin_adventure(self, title: str, row: Row) -> None:
        self._adventure, self._place, self._scenes = self._chapter(title, row), None, set()

    def _open_fight(self, row: Row, cast: Cast, *, in_adventure: bool) -> None:
        step = row.step
        if in_adventure and self._adventure:
            self._fight = Fight(cast, step.foes), self._adventure
            return
        if self.chapters and any(event["event"].startswith("returned") for event in step.events):
            self._fight = Fight(cast, "", "The heroes go back for another try."), self.chapters[-1]
            return
        encounter = self._encounters.find(step.encounter or "")
        title = (
            f"Against {step.foes or 'all odds'}"
            if step.encounter in (None, OWN_FIGHT)
            else str(step.encounter)
        )
        opening = encounter.opening if encounter and not cast.state.stand_ins else ""
        self._fight = Fight(cast, step.foes, opening), self._chapter(title, row)

    def _read_adventure(self, event: Happening, row: Row, cast: Cast, *, is_ending: bool) -> None:
        match event:
            case {"event": "adventure_began", "title": title}:
                self._begin_adventure(title, row)
            case {"event": "scene_entered", "scene": scene, "place": place, "picture": picture} if (
                self._adventure
            ):
                self.close_fight()
                self._is_new_scene = scene not in self._scenes
                self._scenes.add(scene)
                if self._is_new_scene and (place != self._place or is_ending):
                    self._adventure.spreads.append(
                        Spread(
                            emoji=picture,
                            faces=[] if picture else cast.portraits(cast.state.side("heroes")[:3]),
                        )
                    )
                    self._place = place
            case {"event": "told", "text": text, "who": who} if self._adventure and self._adventure.spreads:
                so_far = sum(map(len, self._adventure.spreads[-1].sentences))
                if self._is_new_scene and (so_far < LETTERS_A_SPREAD or is_ending):
                    self._add(f"{who} says, “{text}”" if who else text)
            case {"event": "guessed", "right": True, "answer": answer}:
                self._add(f"The heroes solve the riddle: {answer}!")
        self._is_new_scene &= event["event"] not in ("fight_ended", "guessed")

    def _note_idea(self, event: Happening, cast: Cast, *, in_adventure: bool) -> None:
        spreads = self._adventure.spreads[-1:] if self._adventure and in_adventure else []
        spread = self._fight[0].spread if self._fight else next(iter(spreads), None)
        if spread and event.get("idea") and len(spread.ideas) < MOST_IDEAS_A_SPREAD:
            idea = sentence(textwrap.shorten(event["idea"], LONGEST_QUOTE, placeholder="…")).rstrip(".!")
            if (told := (sentence(cast.called(event["actor"])), idea)) not in spread.ideas:
                spread.ideas.append(told)

    def _add(self, words: str) -> None:
        if self._adventure and self._adventure.spreads:
            self._adventure.spreads[-1].sentences.append(sentence(words))
