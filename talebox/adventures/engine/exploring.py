"""Choosing, searching, talking, shopping, and ideas that the author did not foresee."""

from combat.core.questions import Describe
from combat.core.refusals import CalledOff
from combat.shared.money import add_coins, coins_of
from talebox.adventures import events
from talebox.adventures.engine.move import Move, SceneMove
from talebox.adventures.engine.riddles import give_hint
from talebox.adventures.engine.standing import Standing
from talebox.adventures.engine.telling import Telling
from talebox.adventures.model import Character, Choice, Outcome, key_of
from talebox.adventures.pacing import CHOICE_MINUTES, minutes_to_the_end
from talebox.narration.levels import suits

LONGEST_IDEA_KEPT = 120


def require_peace(telling: Telling) -> None:
    if telling.standing.is_fighting:
        telling.play.refuse(events.NotInTheStory("fighting"))


class Choose(Move):
    """With no choice named, the only one on offer."""

    choice: str = ""
    actor: str | None = None

    def run(self, telling: Telling) -> None:
        require_peace(telling)
        meant = (one for one in telling.standing.open_choices if key_of(one.say) == key_of(self.choice))
        if not self.choice and len(offered := telling.standing.offered) == 1:
            meant = (one for one in offered)
        choice = next(meant, None) or telling.play.refuse(events.NotInTheStory("not_on_offer"))
        hero = telling.take_turn(self.actor)
        passed = choice.check is None or telling.check(hero, choice.check, choice.difficulty)
        if choice.is_used_up:
            telling.remember(telling.scene.used(choice))
        telling.spend(CHOICE_MINUTES)
        telling.follow(choice.outcome if passed else choice.failure)


class Suggest(SceneMove):
    """For a shy child: a way on that needs only a yes. Somewhere new comes first, and then the shortest."""

    def run(self, telling: Telling) -> None:
        ahead = minutes_to_the_end(telling.adventure)

        def dullness(choice: Choice) -> tuple[bool, float]:
            place = key_of(choice.to or telling.scene.name)
            return place in telling.journey.flags, ahead.get(place, 0.0)

        choice = min(telling.standing.offered, key=dullness)
        if telling.play.ask(events.ChoiceSuggested(option=choice.say.rstrip(".!?"))) == "no":
            telling.play.refuse(CalledOff())
        Choose(choice.say).run(telling)


class Pass(SceneMove):
    """The choice goes to the next child."""

    def run(self, telling: Telling) -> None:
        telling.take_turn(None)


class Search(Move):
    actor: str | None = None

    def run(self, telling: Telling) -> None:
        require_peace(telling)
        scene, searched = telling.scene, f"@{telling.scene.key} searched"
        again = searched in telling.journey.flags
        # Looking about costs nobody their choice.
        telling.change(hero=self.actor or telling.standing.chooser)
        telling.remember(searched)
        if scene.search and not again:
            telling.follow(scene.search)
        else:
            telling.play.tell(events.NothingFound(telling.hero, again))


class TryIdea(SceneMove):
    idea: str = ""
    actor: str | None = None

    def run(self, telling: Telling) -> None:
        hero = telling.take_turn(self.actor)
        idea = self.idea or telling.play.ask(Describe(actor=hero))
        passed = telling.check(hero, None, "normal")
        onward = self._way_on(telling.standing)
        telling.spend(CHOICE_MINUTES)
        telling.play.tell(
            events.IdeaTried(hero, idea.strip(), passed, moves_on=bool(onward or telling.scene.riddle))
        )
        if not passed:
            return
        if 0 < len(idea.strip()) <= LONGEST_IDEA_KEPT and suits(idea, "gentle"):
            telling.record(telling.worded("{hero} had an idea that worked: ") + f'"{idea.rstrip(".!?")}!"')
        if onward:
            telling.follow(onward)
        elif telling.scene.riddle:
            give_hint(telling, telling.scene.riddle)
        else:
            telling.change(is_lucky=True)

    @staticmethod
    def _way_on(standing: Standing) -> Outcome | None:
        """Where several choices all lead to one place, a good idea gets there too."""
        if idea := standing.scene.idea:
            return idea
        places = [key_of(choice.to) for choice in standing.open_choices if choice.to]
        sets_flags = any(choice.remember or choice.treasure for choice in standing.open_choices)
        is_a_hurdle = len(places) > 1 and len(set(places)) == 1 and not sets_flags
        return Outcome(to=places[0]) if is_a_hurdle else None


def company(standing: Standing) -> list[Character]:
    """The characters who speak in this scene, the latest first."""
    scene, flags = standing.scene, standing.journey.flags
    names = [line.who for line in (*scene.say, *scene.again) if line.who and line.holds(flags)]
    return [one for name in dict.fromkeys(reversed(names)) if (one := standing.adventure.character(name))]


def addressee(standing: Standing, said: str) -> Character | None:
    words = set(key_of(said).split()) - {"the"}
    named = (
        one
        for one in company(standing)
        if words & set(key_of(" ".join((one.name, *one.sounds_like))).split())
    )
    return next(named, None)


class TalkTo(Move):
    character: str = ""

    def run(self, telling: Telling) -> None:
        who = addressee(telling.standing, self.character) or next(iter(company(telling.standing)), None)
        if who is None:
            telling.play.tell(events.StoryNotice("nobody_to_talk_to"))
            return
        chat = [line for line in who.chat if line.holds(telling.journey.flags)]
        chats = telling.journey.visit.chats
        telling.note(chats=chats + 1)
        if chats < len(chat):
            telling.say([chat[chats].model_copy(update={"who": chat[chats].who or who.name})])
        else:
            telling.play.tell(events.StoryNotice("nothing_more_to_say"))


class Buy(Move):
    ware: str = ""
    actor: str | None = None

    @classmethod
    def applies(cls, standing: Standing) -> bool:
        return bool(standing.wares)

    def run(self, telling: Telling) -> None:
        play = telling.play
        meant = (one for one in telling.standing.wares if key_of(one.item) == key_of(self.ware))
        ware = next(meant, None) or play.refuse(events.NotInTheStory("not_for_sale"))
        coins = coins_of(telling.game, play)
        if ware.price > coins:
            play.object_to(events.TooFewCoins(ware.price, coins))
        hero = telling.take_turn(self.actor)
        add_coins(telling.game, play, -min(ware.price, coins))
        play.tell(events.WareBought(hero, telling.hand_over(ware.item), coins_of(telling.game, play)))
