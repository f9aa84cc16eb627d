"""The adventure so far, as a page to print."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib import resources

import jinja2

from combat.core.catalogue import OWN_FIGHT
from talebox.narration.wording import joined, spoken_name
from talebox.store.records import Step
from talebox.store.save import Save
from talebox.tables import LoadedTable

STEPS_A_PARAGRAPH = 3
_NO_STORY = frozenset(
    {"roll_dice", "set_dice", "set_monster_turns", "set_companions", "set_pronouns", "add_spellings"}
)


@dataclass
class Chapter:
    title: str
    night: int
    opening: str
    passages: list[str] = field(default_factory=list)


def story_page(loaded: LoadedTable, save: Save) -> str:
    latest = save.latest()
    heroes = latest.snapshot.state.side("heroes") if latest else []
    names = [f"{spoken_name(hero)} ({hero.player})" if hero.player else spoken_name(hero) for hero in heroes]
    source = resources.files("talebox.tools").joinpath("story.html").read_text(encoding="utf-8")
    template: jinja2.Template = jinja2.Template(source, autoescape=True)
    return template.render(
        game=loaded.game.title,
        heroes=joined(names),
        chapters=_chapters(loaded, save.steps()),
        steps_a_paragraph=STEPS_A_PARAGRAPH,
    )


def _chapters(loaded: LoadedTable, steps: Iterable[tuple[int, Step]]) -> list[Chapter]:
    """A chapter for each fight, with whatever followed it."""
    chapters: list[Chapter] = []
    nights: dict[int, int] = {}
    for sitting, step in steps:
        if not step.attempt or not step.attempt.said or step.attempt.order.action in _NO_STORY:
            continue
        sets_the_scene = any(event["event"] == "fight_set" for event in step.events)
        if sets_the_scene or not chapters:
            encounter = loaded.game.catalogue.encounters.find(step.encounter or "")
            title = (
                step.encounter
                if step.encounter not in (None, OWN_FIGHT)
                else f"Against {step.foes or 'all odds'}"
            )
            opening = encounter.opening if encounter and not sets_the_scene else ""
            chapters.append(Chapter(str(title), nights.setdefault(sitting, len(nights) + 1), opening))
        chapters[-1].passages.append(step.attempt.said)
    return chapters
