"""Opening a table's match, and remembering which game was last asked for by voice."""

import contextlib
import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from combat.games import game_names
from talebox.conversation.match import Match
from talebox.errors import UserError
from talebox.home import saves_folder
from talebox.narration.narrator import Narrator
from talebox.narration.script import load_script
from talebox.store.history import History
from talebox.store.save import save_path
from talebox.tables import LoadedTable, load_table, starter_table
from talebox.vocabulary import TableGrammar


@dataclass(frozen=True, kw_only=True)
class Launch:
    """How a sitting was started."""

    table: Path | None = None
    rules: str | None = None
    new: bool = False
    seed: int | None = None
    loaded_faces: tuple[int, ...] = ()
    saved: bool = True
    """False keeps the game in memory alone."""
    wake_word: str | None = None


def _chosen_game_file() -> Path:
    return saves_folder() / "chosen-game"


def chosen_rules(table: Path | None, rules: str | None) -> str | None:
    """With no table and no rules given, the game that was last asked for by voice, if any."""
    if table or rules is not None:
        return rules
    with contextlib.suppress(OSError):
        chosen = _chosen_game_file().read_text(encoding="utf-8", errors="replace")
        return chosen if chosen in game_names() else None
    return None


class Matches:
    """The match in hand, with its grammar."""

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        rules = chosen_rules(launch.table, launch.rules) if launch.saved else launch.rules
        self._launch_table = load_table(launch.table, rules)
        self.grammar = TableGrammar(self._launch_table, launch.wake_word)
        self.match = _open_match(self._launch_table, launch)

    def switch_to(self, rules: str) -> bool:
        """Put this game away as it stands and take another out. False if that one cannot be opened."""
        old = self.match
        if rules == old.loaded.rules:
            return True
        loaded = self._launch_table if rules == self._launch_table.rules else starter_table(rules)
        words = {"magic_word": self._launch_table.table.magic_word, "wake_word": self.grammar.wake_word}
        loaded = replace(loaded, table=loaded.table.model_copy(update=words))
        try:
            grammar = TableGrammar(loaded)
            self.match = _open_match(loaded, replace(self.launch, new=False, loaded_faces=old.loaded_faces))
        except UserError:
            return False
        self.grammar = grammar
        self.match.history.amend(replace(self.match.history.snapshot, preferences=old.preferences))
        old.history.close()
        return True

    def remember_game(self) -> None:
        """So that the next launch with no table and no rules comes back to it."""
        if self.launch.saved and self.launch.table is None and self.launch.rules is None:
            with contextlib.suppress(OSError):
                _chosen_game_file().write_text(self.match.loaded.rules, encoding="utf-8")


def _open_match(loaded: LoadedTable, launch: Launch) -> Match:
    seed = secrets.randbits(48) if launch.seed is None else abs(launch.seed)
    script = load_script(loaded.rules, loaded.beside(loaded.table.lines))
    history = History(loaded, save_path(loaded) if launch.saved else None, seed, new=launch.new)
    if launch.seed is not None:
        history.reseed(seed)
    return Match(history, Narrator(script, seed), launch.loaded_faces)
