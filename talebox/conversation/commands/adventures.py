"""Choosing an adventure, and what the box says to an adventure's questions when none is under way."""

from dataclasses import replace

from combat.core.questions import AbandonFight
from combat.core.refusals import CalledOff
from combat.core.state import Order
from talebox.adventures import events
from talebox.adventures.generator.baking import bake
from talebox.adventures.generator.recipes import new_recipe
from talebox.adventures.journey import Source
from talebox.adventures.library import Book, next_on_shelf, shelf
from talebox.conversation.adventuring.bookends import offer
from talebox.conversation.adventuring.family import family_of
from talebox.conversation.command import AnyPlay, Aside, BoxCommand
from talebox.conversation.commands.bedtime import BEDTIME, SECONDS_A_GO
from talebox.conversation.match import Match
from talebox.conversation.referee import RECIPES, TAKE_UP, journey_of
from talebox.conversation.sitting import Sitting
from talebox.reply import Reply


def _begin(sitting: Sitting, play: AnyPlay, book: Book) -> Reply:
    match, journey = sitting.match, journey_of(sitting.match.history.snapshot)
    if journey.source and not journey.ended:
        is_agreed = play.ask(events.SwapAdventure(title=journey.source.name)) == "yes"
    else:
        is_agreed = match.state.phase != "fighting" or play.ask(AbandonFight()) == "yes"
    if not is_agreed:
        play.refuse(CalledOff())
    match.drop_question()
    order = play.order.with_slot("adventure", book.cover.name)
    return replace(_keeping_to_bedtime(match, match.referee.order_to_begin(book)), order=order)


def _keeping_to_bedtime(match: Match, opening: Order) -> Reply:
    """Minutes that were given for a fight now hold for the adventure."""
    reply, snapshot = match.carry_out(opening), match.history.snapshot
    bedtime = BEDTIME.of(snapshot)
    if bedtime is None or bedtime.sitting != snapshot.sitting:
        return reply
    match.history.amend(BEDTIME.set(snapshot, None))
    minutes = round(bedtime.goes_left * SECONDS_A_GO / 60)
    return reply.followed_by(match.carry_out(Order("time_left", {"amount": minutes})))


class StartAdventure(BoxCommand):
    """With none named: one that was begun, or else the next that the party has not played."""

    adventure: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply | Order:
        match = sitting.match
        begun = match.referee.standing(match.history.snapshot, even_aside=True)
        if begun and not begun.journey.ended and self.adventure in (None, begun.adventure.name):
            if not begun.journey.is_aside:
                return Order("where_are_we")
            if match.state.phase == "fighting" and play.ask(AbandonFight()) == "no":
                play.refuse(CalledOff())
            match.drop_question()
            return replace(_keeping_to_bedtime(match, Order(TAKE_UP)), order=play.order)
        rules = match.loaded.rules
        if self.adventure is None:
            for mark in reversed(journey_of(match.history.snapshot).bookmarks):
                if mark.source and (adventure := match.referee.adventure(mark.source)):
                    return _begin(sitting, play, Book.of(mark.source, adventure))
            family = family_of(match)
            book = next_on_shelf(rules, journey_of(match.history.snapshot).finished, family.never_use)
            return _begin(sitting, play, book) if book else MakeAdventure().run(sitting, play)
        named = (book for book in shelf(rules) if book.cover.name == self.adventure)
        return _begin(sitting, play, next(named, None) or play.refuse(events.NotInTheStory("unknown")))


class MakeAdventure(BoxCommand):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        match = sitting.match
        begun = journey_of(match.history.snapshot).source
        seed = f"{match.state.dice} {begun}"
        recipe = new_recipe(seed, family_of(match))
        adventure = bake(recipe, match.game)
        source = Source(name=adventure.name, recipe=RECIPES.dump_json(recipe).decode())
        return _begin(sitting, play, Book.of(source, adventure))


class ListAdventures(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        titles = tuple(book.cover.name for book in shelf(sitting.match.loaded.rules))
        return sitting.tell(events.AdventuresListed(titles))


class WhatNext(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        is_busy = sitting.question or sitting.match.state.phase == "fighting"
        is_offered = sitting.match.story is not None
        return sitting.tell(*([] if is_busy or is_offered else [offer(sitting.match)]), sitting.prompt())


class WhereAreWe(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        state, story = sitting.match.state, sitting.match.story
        if story:
            return sitting.tell(
                events.Whereabouts(story.adventure.name, story.journey.place), sitting.prompt()
            )
        monsters = tuple(monster.name for monster in state.standing("monsters") if state.phase != "escaped")
        return sitting.tell(events.OutsideAStory(monsters), sitting.prompt())


class Search(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        is_fighting = sitting.match.state.phase in ("ready", "fighting")
        about = "search_later" if is_fighting else "search_in_a_story"
        return sitting.tell(events.StoryNotice(about), *([sitting.prompt()] if is_fighting else []))


class Hint(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Order:
        return Order("tip")


class OnlyInAStory(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        because = "not_on_offer" if sitting.match.story else "no_adventure"
        return sitting.match.reply("refused", events.NotInTheStory(because), sitting.prompt())


COMMANDS: dict[str, type[BoxCommand]] = {
    "start_adventure": StartAdventure,
    "make_adventure": MakeAdventure,
    "list_adventures": ListAdventures,
    "what_next": WhatNext,
    "where_are_we": WhereAreWe,
    "search": Search,
    "hint": Hint,
    **dict.fromkeys(("choose", "guess", "give_up", "talk_to", "win_over", "leave_adventure"), OnlyInAStory),
}
