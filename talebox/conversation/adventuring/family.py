"""What a family's own play can bring to an adventure."""

from talebox.adventures.generator.recipes import Family
from talebox.adventures.library import shelf
from talebox.adventures.model import Character, key_of
from talebox.conversation.match import Match
from talebox.conversation.referee import journey_of

PET_PICTURE = "🐾"


def family_of(match: Match) -> Family:
    catalogue, state = match.game.catalogue, match.state
    own = [catalogue.creatures[name] for name in catalogue.own_creatures]
    listed = [one.name for one in match.loaded.table.monsters if not catalogue.creatures.find(one.name)]
    travelling = {hero.group for hero in state.side("heroes")} | {hero.kind for hero in state.side("heroes")}
    pets = [one.name for one in own if one.side == "heroes" and one.companion and one.name not in travelling]
    return Family(
        monsters=[*(one.name for one in own if one.side == "monsters"), *listed],
        friends=[*(Character(name=name, picture=PET_PICTURE) for name in pets), *_old_friends(match)],
        pets=[
            hero.name
            for hero in state.side("heroes")
            if hero.companion and hero.kind in catalogue.own_creatures
        ],
        never_use=[stand_in.word for stand_in in state.stand_ins],
        lore=journey_of(match.history.snapshot).lore,
    )


def _old_friends(match: Match) -> list[Character]:
    """Characters of finished adventures whom the party's flags call a friend."""
    journey = journey_of(match.history.snapshot)
    friendly = {word for flag in journey.lore if "friend" in flag for word in flag.split()}
    books = [book for book in shelf(match.loaded.rules) if book.cover.name in journey.finished]
    met = {one.name: one for book in books for one in book.adventure.characters}
    return [one for name, one in met.items() if key_of(name).split()[-1] in friendly]
