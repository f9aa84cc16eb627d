"""The household's inventions, which every game finds in its catalogue beside its table file's creatures."""

from weakref import WeakKeyDictionary

from combat.core.game import AnyGame
from combat.core.names import name_key
from talebox.inventions.invention import Invention
from talebox.inventions.kit import catalogue_with
from talebox.store.household import Household, Register
from talebox.tables import LoadedTable

INVENTIONS = Register("inventions", Invention)

_stocked: WeakKeyDictionary[AnyGame, list[Invention]] = WeakKeyDictionary()


def key_of(name: str) -> str:
    """Apart from people's names, which are forgotten with their party."""
    return f"invention {name_key(name)}"


def stock_catalogue(household: Household, loaded: LoadedTable) -> None:
    inventions = list(household[INVENTIONS].values())
    if inventions != _stocked.get(loaded.game, []):
        loaded.game.catalogue = catalogue_with(inventions, loaded)
        _stocked[loaded.game] = inventions
