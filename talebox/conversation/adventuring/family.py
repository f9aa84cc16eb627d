"""What a family's own play can bring to an adventure."""

from talebox.adventures.generator.recipes import Family
from talebox.adventures.library import shelf
from talebox.adventures.model import Character, key_of
from talebox.conversation.adventuring.referee import journey_of
from talebox.conversation.match import Match


def family_of(match: Match) -> Family:
    journey, table = journey_of(match.history.snapshot), match.loaded.table
    monsters = [one.name for one in table.creatures if one.side == "monsters"]
    monsters += [one.name for one in table.monsters if not match.game.catalogue.creatures.find(one.name)]
    return Family(monsters=monsters, friends=_old_friends(match), lore=journey.lore)


def _old_friends(match: Match) -> list[Character]:
    """Characters of finished adventures whom the party's flags call a friend."""
    journey = journey_of(match.history.snapshot)
    friendly = {word for flag in journey.lore if "friend" in flag for word in flag.split()}
    books = [book for book in shelf(match.loaded.rules) if book.adventure.name in journey.finished]
    met = {one.name: one for book in books for one in book.adventure.characters}
    return [one for name, one in met.items() if key_of(name).split()[-1] in friendly]
