"""What the commands for inventions share: the questions, what is told, and keeping the result."""

from collections.abc import Iterable
from dataclasses import replace

from combat.core.catalogue import Catalogue
from combat.core.events import Event
from combat.core.names import name_key
from combat.core.questions import Question
from combat.core.refusals import Refusal
from combat.core.state import Order
from talebox.conversation.command import AnyPlay, BoxCommand
from talebox.conversation.sitting import Sitting
from talebox.inventions import kit
from talebox.inventions.description import has_no_idea, name_in, size_in, trait_in
from talebox.inventions.invention import Invention, Kind, Size
from talebox.notices import Declined
from talebox.reply import Reply
from talebox.store.inventions import INVENTIONS, key_of
from talebox.store.records import Attempt, Snapshot, Step

MOST_INVENTIONS = 100

_NAMES_OFFERED: dict[Kind, tuple[str, ...]] = {
    "monster": ("Wobbleglop", "Snufflebeast", "Grumblepot", "Flopsnoot"),
    "pet": ("Pudding", "Nibbles", "Button", "Sprout"),
    "item": ("Twinkle Stone", "Wishing Spoon", "Lucky Sock", "Giggle Stick"),
}
_TRAITS_OFFERED = {
    "talent": ("tickling", "bouncing", "hiding", "burping"),
    "effect": ("heals", "makes you fast", "protects you", "makes monsters sleepy"),
    "fear": ("bath time", "broccoli", "ducklings", "its own shadow"),
    "noise": ("blurp", "snuffle snuffle", "honk", "wibble"),
    "species": ("puppy", "baby dragon", "owl", "rabbit"),
}


class AboutInvention(Question, name="about_invention", kw_only=True):
    expects = "text"
    about: str
    """name, another_name, size, talent, effect, fear, noise, species or change."""
    kind: Kind
    called: str = ""


class InventionTold(Event, name="invention_told"):
    called: str
    kind: Kind
    occasion: str
    """made, changed or asked."""


class InventionStats(Event, name="invention_stats"):
    size: Size | None
    health: int | None
    stats: str


class InventionTrait(Event, name="invention_trait"):
    about: str
    words: str


class AmountLimited(Event, name="amount_limited"):
    amount: int
    is_most: bool


class TooManyInventions(Refusal, name="too_many_inventions"):
    most: int


class InventionCommand(BoxCommand):
    for_grown_up = True


def called(invention: Invention) -> str:
    return f"the {invention.name}" if invention.takes_the else invention.name


class Workshop:
    def __init__(self, sitting: Sitting, play: AnyPlay) -> None:
        self.sitting, self.play = sitting, play
        self.match = sitting.match
        self.loaded = sitting.match.loaded
        self.kept = sitting.match.history.household[INVENTIONS]

    def find(self, name: str) -> Invention | None:
        return self.kept.get(key_of(name))

    def require_room(self, *, for_another: bool = True) -> None:
        if self.match.is_mid_command:
            self.play.refuse(Declined("answer_first"))
        if for_another and len(self.kept) >= MOST_INVENTIONS:
            self.play.refuse(TooManyInventions(MOST_INVENTIONS))

    def is_free(self, name: str) -> bool:
        own = Catalogue(self.match.game.content, self.loaded.table)
        people = (*self.play.fighters, *self.play.aside, *self.loaded.table.heroes)
        names = {name_key(one) for person in people for one in (person.name, person.player) if one}
        names |= {name_key(fighter.group) for fighter in self.play.fighters}
        is_known = own.arrivals.find_loosely(name) or own.items.find_loosely(name) or self.find(name)
        return not is_known and name_key(name) not in names

    def ask_name(self, kind: Kind, said: str | None = None) -> str:
        """Until one is given that nothing else has."""
        name = name_in(said) if said else None
        while not (name and self.is_free(name)):
            about = "another_name" if name else "name"
            answer = self.play.ask(AboutInvention(about=about, kind=kind, called=name or ""))
            offered = next(filter(self.is_free, _NAMES_OFFERED[kind]), None)
            name = offered if has_no_idea(answer) else name_in(answer)
        return name

    def ask_size(self, invention: Invention) -> Size:
        question = AboutInvention(about="size", kind=invention.kind, called=called(invention))
        return size_in(self.play.ask(question)) or "medium"

    def ask_trait(self, about: str, kind: Kind, name: str = "") -> str:
        answer = self.play.ask(AboutInvention(about=about, kind=kind, called=name))
        offered = _TRAITS_OFFERED[about]
        return offered[len(self.kept) % len(offered)] if has_no_idea(answer) else trait_in(answer)

    def with_amount(self, invention: Invention, amount: int | None) -> tuple[Invention, list[Event]]:
        """With that much health or healing in this game, or as near as is fair."""
        most = kit.kit_of(self.loaded.rules).most(invention)
        if amount is None or not most:
            return invention, []
        fair = min(max(amount, 1), most)
        remark: list[Event] = [AmountLimited(fair, is_most=amount > most)] if fair != amount else []
        return replace(invention, amounts=invention.amounts | {self.loaded.rules: fair}), remark

    def telling(self, invention: Invention, occasion: str, before: Invention | None = None) -> list[Event]:
        """Only what differs from `before`."""
        known = self._facts(before) if before else []
        news = (fact for fact in self._facts(invention) if fact not in known)
        return [InventionTold(called(invention), invention.kind, occasion), *news]

    def _facts(self, invention: Invention) -> list[Event]:
        stats = kit.stats_said(invention, self.loaded)
        if invention.kind == "item":
            return [InventionStats(None, None, stats)]
        skill = invention.talent if invention.talent.partition(" ")[0].endswith("ing") else ""
        traits = {"talent": skill, "fear": invention.fear, "noise": invention.noise}
        return [
            InventionStats(invention.size, kit.fighter_of(invention, self.loaded).max_health, stats),
            *(InventionTrait(about, words) for about, words in traits.items() if words),
        ]

    def keeping(self, invention: Invention) -> Snapshot[object]:
        return INVENTIONS.put(self.match.history.snapshot, key_of(invention.name), invention)

    def commit(self, snapshot: Snapshot[object], said: Iterable[Event], move: Order | None = None) -> Reply:
        """One step, with `move` in it if that needs no answer, so that one undo takes it all back."""
        match, history = self.match, self.match.history
        order = Order(self.play.order.action)
        match.drop_question()
        told = self.sitting.tell(*said)
        if move is None:
            match.step_to(order, snapshot)
            prompt = self.sitting.tell(match.prompt()) if match.state.phase == "fighting" else Reply("done")
            return replace(told.followed_by(prompt), order=self.play.order)
        made = Step(attempt=Attempt(order=order, said=told.narration.story), why=match.why)
        history.add(made, snapshot)
        step = history.step
        moved = match.carry_out(move)
        if history.step is not step:
            history.fuse_last_two()
        return replace(told.followed_by(moved), order=self.play.order)
