"""Calling parties up, listing and forgetting them, and what the box asks when it is unsure who is who."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from pydantic import Field
from rapidfuzz import process

from combat.core.events import Event
from combat.core.names import name_key
from combat.core.questions import YesOrNo
from combat.core.refusals import CalledOff, Refusal
from combat.core.state import Order
from combat.games import game_names, game_titles
from combat.shared.spoken_names import names_in
from talebox.conversation.command import AnyPlay, Aside, BoxCommand
from talebox.conversation.sitting import Sitting
from talebox.errors import UserError
from talebox.notices import Notice
from talebox.reply import Reply
from talebox.store.history import beginning
from talebox.store.parties import Party
from talebox.store.table_edits import with_doubt_settled

MOST_LISTED = 5
LEAST_LIKENESS = 75
"""Out of 100, for a name that was heard freely to be taken for one that the store knows."""


class PartyListed(Event, name="party_listed"):
    party: str
    game: str
    in_play: bool


class PartiesKept(Event, name="parties_kept"):
    count: int


class PartyCalledUp(Event, name="party_called_up"):
    party: str


class PartyForgotten(Event, name="party_forgotten"):
    party: str


class NoSuchParty(Refusal, name="no_such_party"):
    party: str


class ThisParty(YesOrNo, name="this_party", kw_only=True):
    party: str
    game: str


class ReallyForget(YesOrNo, name="really_forget", kw_only=True):
    lapses = True
    party: str = ""
    """Empty for everything."""
    game: str = ""


class IsSameHero(YesOrNo, name="is_same_hero", kw_only=True):
    newcomer: str
    former: str


def _title(party: Party) -> str:
    return game_titles(party.rules)[0]


def change_party(sitting: Sitting, change: Callable[[], object], *said: Event) -> Reply:
    try:
        change()
    except UserError:
        return sitting.decline("game_unavailable")
    return sitting.tell(*said).followed_by(sitting.welcome()) if said else sitting.welcome()


def undo_change_of_party(sitting: Sitting) -> Reply | None:
    """None if the last thing that happened was something else."""
    try:
        went_back = sitting.matches.go_back()
    except UserError:
        return sitting.decline("game_unavailable")
    return sitting.tell(Notice("party_change_undone")).followed_by(sitting.welcome()) if went_back else None


class SwitchGame(BoxCommand):
    for_grown_up = True

    game: Annotated[str, Field(pattern=f"^({'|'.join(game_names())})$")]

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        return change_party(sitting, lambda: sitting.matches.switch_to(play.order, self.game))


class AboutAParty(BoxCommand):
    for_grown_up = True

    party: str = ""
    """Its name as `talebox saves` shows it, or the names of some of its people."""
    second: str = ""
    third: str = ""
    game: str = ""

    def fitting(self, sitting: Sitting, play: AnyPlay) -> list[Party]:
        parties = sitting.matches.store.parties
        said = " and ".join(filter(None, [self.party, self.second, self.third]))
        kept = parties.kept()
        known = [name for party in kept for one in party.members for name in (one.name, one.player) if name]
        nearest = (
            process.extractOne(name, known, processor=name_key, score_cutoff=LEAST_LIKENESS) or (name,)
            for name in names_in(said) or [said]
        )
        numbered = [party for party in kept if name_key(party.name) == name_key(said) and said[-1:].isdigit()]
        found = numbered or parties.with_people(name[0] for name in nearest)
        return [party for party in found if self.game in ("", party.rules)] or play.refuse(NoSuchParty(said))


class PlayParty(AboutAParty):
    """With no name, one of the others. With `id`, exactly that one, as from a menu."""

    id: str = ""

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        party = sitting.matches.store.parties.get(self.id) or self._chosen(sitting, play)
        # The step is kept with the party, and so must not hold the name of another.
        order = Order(play.order.action)
        return change_party(sitting, lambda: sitting.matches.call_up(order, party), PartyCalledUp(party.name))

    def _chosen(self, sitting: Sitting, play: AnyPlay) -> Party:
        fitting = self.fitting(sitting, play) if self.party else sitting.matches.store.parties.kept()
        others = [party for party in fitting if party.id != sitting.matches.party.id] or fitting
        if len(others) == 1:
            return others[0]
        for party in others[:MOST_LISTED]:
            if play.ask(ThisParty(party=party.name, game=_title(party))) == "yes":
                return party
        return play.refuse(CalledOff())


class ListParties(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        kept, in_play = sitting.matches.store.parties.kept(), sitting.matches.party.id
        listed = (PartyListed(one.name, _title(one), one.id == in_play) for one in kept[:MOST_LISTED])
        return sitting.tell(PartiesKept(len(kept)), *listed)


def _forget(sitting: Sitting, party: Party | None, said: Event) -> Reply:
    match = sitting.match
    try:
        sitting.matches.forget(party)
    except UserError:
        return sitting.decline("cannot_forget")
    return sitting.tell(said).followed_by(
        sitting.tell(sitting.prompt()) if sitting.match is match else sitting.welcome()
    )


class ForgetParty(AboutAParty):
    """With no name, the one in play."""

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        fitting = self.fitting(sitting, play) if self.party else [sitting.matches.party]
        for party in fitting[:MOST_LISTED]:
            if play.ask(ReallyForget(party=party.name, game=_title(party))) == "yes":
                return _forget(sitting, party, PartyForgotten(party.name))
        return play.refuse(CalledOff())


class ForgetEverything(BoxCommand):
    for_grown_up = True

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        if play.ask(ReallyForget()) == "no":
            play.refuse(CalledOff())
        return _forget(sitting, None, Notice("all_forgotten"))


class SameParty(BoxCommand):
    """The box asks this itself, of a table file that it has not seen at this path or with these contents."""

    parties: str

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        likely = filter(None, map(sitting.matches.store.parties.get, self.parties.split()))
        same = (one for one in likely if play.ask(ThisParty(party=one.name, game=_title(one))) == "yes")
        party = next(same, None)
        if party is None:
            return sitting.tell(Notice("new_party"), sitting.prompt())
        return change_party(sitting, lambda: sitting.matches.adopt(party))


class SameHero(BoxCommand):
    """The box asks this itself, of a new name in the table file."""

    hero: str
    formers: str

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        match, history = sitting.match, sitting.match.history
        entry = beginning(match.loaded).state.find(self.hero) or play.refuse(CalledOff())
        # One who has been claimed by another new name is no longer on offer.
        formers = [name for name in self.formers.split("\t") if name_key(name) in history.snapshot.unlisted]
        same = (name for name in formers if play.ask(IsSameHero(newcomer=self.hero, former=name)) == "yes")
        former = next(same, None)
        match.drop_question()
        settled = with_doubt_settled(
            match.game, history.snapshot, history.save.table_as_it_was, entry, former
        )
        history.amend(settled)
        told = sitting.tell(Notice("same_hero" if former else "new_hero"))
        return replace(told.followed_by(match.carry_out(Order("carry_on"))), order=play.order)


COMMANDS = {
    "switch_game": SwitchGame,
    "play_party": PlayParty,
    "list_parties": ListParties,
    "forget_party": ForgetParty,
    "forget_everything": ForgetEverything,
    "same_party": SameParty,
    "same_hero": SameHero,
}
