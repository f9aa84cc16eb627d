"""What the people at a table can say: its names, and what the game expects next."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from num2words import num2words

from combat.core.descriptions import clues_to, describing_words, lasting_looks
from combat.core.game import AnyGame
from combat.core.names import name_key
from combat.core.plurals import plural
from combat.core.questions import Question, RollWanted
from combat.core.state import Fighter, State, other_side
from combat.games import game_names, game_titles
from combat.shared.abilities import abilities_of
from intents.grammar.entries import ALIAS
from intents.grammar.lexicon import WAKE_WORD
from intents.grammar.phrasebook import PhraseError, load_phrasebook
from intents.grammar.table import Grammar
from intents.lang.en.names import ways_to_say
from intents.meaning import ANSWER, ANYTHING, Context, Vocabulary
from talebox.errors import UserError
from talebox.tables import LoadedTable

HEARD_THROUGH_FREE_SPEECH = frozenset({ANSWER, "undo", "cancel", "repeat", "quit", "pause", "assign_player"})
"""While a description or a name is awaited, anything else that is said is part of it."""

DEFAULT_WAKE_WORD = "narrator"
"""Always heard. It is required only when the table or the settings name a wake word."""
OWN_NAME = "talebox"
"""It serves as well, unless the family has named a wake word."""

Forms = dict[str, tuple[str, ...]]


def fighter_forms(fighters: Sequence[Fighter[Any]], other_kinds: Iterable[str] = ()) -> Forms:
    """Names first, so that a nickname or a kind can never take a name that is at the table."""
    forms: dict[str, list[str]] = defaultdict(list)
    taken: set[str] = set()

    def add(value: str, *ways: str) -> None:
        fresh = [way for way in ways if name_key(way) not in taken]
        taken.update(map(name_key, fresh))
        if fresh:
            forms[value] += fresh

    numbered = {fighter.group for fighter in fighters if fighter.name != fighter.group}
    for fighter in fighters:
        add(fighter.name, fighter.name)
    for fighter in fighters:
        add(fighter.group, fighter.group)
        if fighter.group in numbered:
            number = int(fighter.name.removeprefix(fighter.group) or 1)
            ways = _numbered_forms(fighter.group, number)
            add(f"{fighter.group} {number}", *ways)
            add(fighter.group, plural(fighter.group))
    for fighter in fighters:
        add(fighter.group, *ways_to_say(fighter.group), *ways_to_say(fighter.player or fighter.group))
        add(fighter.group, *fighter.sounds_like)
    for kind in (*(fighter.kind for fighter in fighters), *other_kinds):
        add(kind, kind)
    return {value: tuple(ways) for value, ways in forms.items()}


def _numbered_forms(group: str, number: int) -> tuple[str, ...]:
    return f"{group} {number}", f"{group} number {number}", f"{num2words(number, to='ordinal')} {group}"


def hero_kinds(game: AnyGame) -> tuple[str, ...]:
    return tuple(one.name for one in game.catalogue.creatures if one.side == "heroes" and not one.companion)


def vocabulary_for(game: AnyGame, state: State[Any, Any], *, naming: bool = False) -> Vocabulary:
    lists = {name: dict(values) for name, values in game.catalogue.vocabulary().items()}
    for name in ("creature", "item"):
        lists[name] = {value: (*ways, plural(value)) for value, ways in lists[name].items()}
    powers = (ability.name for hero in state.side("heroes") for ability in abilities_of(game, hero))
    lists["power"] = {name: (name,) for name in powers} | lists.get("power", {})
    fighters = fighter_forms(state.fighters, hero_kinds(game) if naming else ())
    kinds = {one.kind for one in state.fighters} - {
        name for one in state.fighters for name in (one.name, one.group)
    }
    return {
        **lists,
        ALIAS: {kind: (kind,) for kind in fighters if kind in kinds},
        "fighter": fighters,
        "topic": lists["item"],
        "game": {rules: game_titles(rules) for rules in game_names()},
    }


def likely_slots(game: AnyGame, state: State[Any, Any]) -> frozenset[tuple[str, str]]:
    actor = state.find(game.whose_go(state))
    if actor is None:
        return frozenset()
    actors = [fighter for fighter in state.standing(actor.side) if game.can_act(state, fighter)] or [actor]
    foes = state.standing(other_side(actor.side))
    targets = [foe for foe in foes if game.can_reach(state, actor, foe)]
    pairs = [("actor", fighter) for fighter in actors] + [("target", fighter) for fighter in targets]
    named = {(slot, name) for slot, fighter in pairs for name in (fighter.name, fighter.group, fighter.kind)}
    return frozenset({*named, ("actor", "@me"), ("target", "@it"), ("target", "@hurt"), ("target", "@any")})


def context_for(game: AnyGame, state: State[Any, Any], question: Question | None) -> Context:
    heroes, mover = state.side("heroes"), state.find(game.whose_go(state))
    carriers = ([mover] if mover else [], heroes)
    context = Context(
        likely=likely_slots(game, state),
        heroes=frozenset(name for hero in heroes for name in (hero.name, hero.group, hero.kind))
        - {monster.group for monster in state.side("monsters")},
        describing=describing_words(game, state),
        foes_looks=lasting_looks(game, state.side("monsters")),
        carried=tuple(frozenset(item for one in some for item in one.items) for some in carriers),
        moment="between" if mover is None else "hero" if mover.side == "heroes" else "monster",
    )
    if question is None:
        return context
    return replace(
        context,
        expects=question.expects,
        choices=frozenset(question.offered),
        in_order=tuple(question.offered),
        clues={one.name: clues_to(one) for one in game.catalogue.creatures if one.name in question.choices},
        dice_awaited=question.count if isinstance(question, RollWanted) else 0,
        only=HEARD_THROUGH_FREE_SPEECH if question.expects == ANYTHING else None,
    )


class TableGrammar:
    """The grammar of one table, rebuilt only when its names change."""

    def __init__(self, loaded: LoadedTable, wake_word: str | None = None) -> None:
        self._loaded = loaded
        self.wake_word = loaded.table.wake_word or wake_word
        try:
            own_files = loaded.beside(loaded.table.phrases)
            self.phrasebook = load_phrasebook(loaded.rules, own_files, loaded.game.catalogue.vocabulary())
        except PhraseError as error:
            raise UserError(str(error)) from error
        self.extra: Vocabulary = {}
        """More values for any list, such as the names of a family's inventions."""
        self._built: tuple[object, Grammar] | None = None

    def at(self, state: State[Any, Any], *, naming: bool = False) -> Grammar:
        game = self._loaded.game
        names = [
            (one.name, one.kind, one.player, one.sounds_like, game.ability_names(one))
            for one in state.fighters
        ]
        key = (naming, names, self.extra, game.catalogue)
        if self._built is None or self._built[0] != key:
            vocabulary = dict(vocabulary_for(game, state, naming=naming))
            vocabulary |= {name: {**vocabulary.get(name, {}), **more} for name, more in self.extra.items()}
            vocabulary[WAKE_WORD] = {} if self.wake_word else {OWN_NAME: (OWN_NAME, "tale box")}
            wake_word = self.wake_word or DEFAULT_WAKE_WORD
            self._built = key, Grammar(self.phrasebook, vocabulary, wake_word, self._loaded.table.magic_word)
        return self._built[1]
