"""The story as one HTML file, with its drawings inside it."""

import re
from collections.abc import Iterable
from importlib import resources

import jinja2

from talebox.narration.wording import joined, spoken_name
from talebox.screen.picture.portraits import Portrait, sheet
from talebox.store.parties import Parties
from talebox.store.save import Save
from talebox.tables import LoadedTable
from talebox.tools.story.book import Cast, sentence
from talebox.tools.story.chapters import chapters_of


def story_page(loaded: LoadedTable, save: Save) -> str:
    latest = save.latest()
    state = latest.snapshot.state if latest else loaded.first_state(0)
    heroes = state.side("heroes")
    players = {hero.name: hero.player for hero in heroes if hero.player}
    faces = Cast(state, players).portraits(heroes)
    chapters = chapters_of(loaded, save, players)
    nights = sorted({chapter.night for chapter in chapters})
    others = [party.name for party in Parties(save.database).kept() if party.id != save.party]
    source = resources.files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    template: jinja2.Template = jinja2.Template(source, autoescape=True)
    return template.render(
        game=loaded.game.title,
        children=sentence(joined(list(players.values()) or [spoken_name(hero) for hero in heroes])),
        stars=list(zip(heroes, faces, strict=True)),
        chapters=chapters,
        night_numbers={night: place for place, night in enumerate(nights, 1)},
        earlier=[] if chapters else others,
        drawings=_drawings(
            [*faces, *(face for one in chapters for spread in one.spreads for face in spread.faces)]
        ),
    )


def _drawings(portraits: Iterable[Portrait]) -> str:
    """The parts that drawings share, and only those drawings that are used."""
    used = {portrait.drawing for portrait in portraits}
    parts = re.finditer(r'<defs>.*?</defs>|<symbol id="([a-z-]+)".*?</symbol>', sheet(), re.DOTALL)
    return "".join(part[0] for part in parts if part[1] is None or part[1] in used)
