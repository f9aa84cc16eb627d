"""A whole fight in a few sentences: who was met, each hero's best moment, and how it ended."""

from collections import Counter, defaultdict

from num2words import num2words

from combat.core.plurals import plural
from talebox.narration.wording import joined, with_article
from talebox.tools.story.book import Cast, Happening, Spread, sentence

MOST_FOES_DRAWN = 3
MOST_HEROES_TOLD = 8

_SEEING_OFF = (
    "{hero} sends {foes} running.",
    "{hero} chases {foes} away.",
    "With a mighty effort, {hero} sees off {foes}.",
)
_KINDER_WAYS = {
    "freed": "{hero} sets {foes} free from the Darkness.",
    "talked_round": "{hero} talks {foes} into going home.",
}
_ENDINGS = {
    "won": "The heroes win!",
    "escaped": "The heroes run for it, and everybody gets away.",
    "lost": "It is too much for the heroes this time, but they all get safely away.",
}


class Fight:
    def __init__(self, cast: Cast, foes: str, opening: str = "") -> None:
        kinds = {monster.group: monster for monster in cast.state.side("monsters")}
        biggest = sorted(kinds.values(), key=lambda monster: -monster.max_health)[:MOST_FOES_DRAWN]
        self.spread = Spread(faces=cast.portraits(biggest))
        self._openings = [opening, f"The heroes come face to face with {foes}." if foes else ""]
        self._hits: Counter[str] = Counter()
        """Everybody who took part is in it, if only with nought."""
        self._seen_off: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        self._mended: dict[str, str] = {}
        self._cast = cast

    @property
    def was_fought(self) -> bool:
        """A fight that was only set up, or was cleared away by the grown-up, is no part of the story."""
        return bool(self._hits)

    def note(self, event: Happening, cast: Cast) -> None:
        self._cast, hero, target = cast, event.get("by") or event.get("actor"), event.get("target")
        if event["event"] == "fight_ended":
            self.spread.ending = _ENDINGS[event["result"]]
        elif event["event"] == "ending_told":
            self.spread.ending = event["ending"]
        elif isinstance(hero, str) and cast.is_hero(hero) and event.keys() & {"hit", "passed", "by", "idea"}:
            self._hits[hero] += bool(event.get("hit"))
            if "by" in event and "amount" in event:
                self._mended[hero] = str(target)
            elif "by" in event and (foe := cast.state.find(target)) and foe.side == "monsters":
                self._seen_off[hero].append((event["event"], foe.name))

    def written(self, number: int) -> Spread:
        """`number` varies the wording from one fight to the next."""
        heroes = enumerate(list(self._hits)[:MOST_HEROES_TOLD], number)
        moments = [sentence(self._best_moment(hero, place)) for place, hero in heroes]
        self.spread.sentences = [*filter(None, self._openings), *moments]
        return self.spread

    def _best_moment(self, hero: str, place: int) -> str:
        name, hits = self._cast.called(hero), self._hits[hero]
        if seen_off := self._seen_off[hero]:
            way = next((way for way, _ in seen_off if way in _KINDER_WAYS), None)
            foes = self._foes([foe for how, foe in seen_off if way in (None, how)])
            return (_KINDER_WAYS[way] if way else _SEEING_OFF[place % len(_SEEING_OFF)]).format(
                hero=name, foes=foes
            )
        if self._mended.get(hero, hero) != hero:
            return f"{name} patches {self._cast.called(self._mended[hero])} up."
        if hits:
            return f"{name} lands {'a fine hit' if hits == 1 else 'hit after hit'}."
        return f"{name} {('stands firm', 'is as brave as can be', 'keeps on trying')[place % 3]}."

    def _foes(self, names: list[str]) -> str:
        """ "Two Goblins and the Orc": their numbers were only for telling them apart at the table."""
        foes = filter(None, map(self._cast.state.find, dict.fromkeys(names)))
        groups = Counter((foe.group, foe.group == foe.name) for foe in foes)
        return joined(
            [
                self._cast.called(group)
                if is_alone
                else with_article(group)
                if count == 1
                else f"{num2words(count)} {plural(group)}"
                for (group, is_alone), count in groups.items()
            ]
        )
