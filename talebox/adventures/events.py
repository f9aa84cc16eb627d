"""What can happen in an adventure, besides what can happen in a fight."""

from combat.core.events import Event
from combat.core.questions import YesOrNo
from combat.core.refusals import Refusal


class Told(Event, name="told"):
    """The author's own words. `who` is the character who says them, if it is not the narrator."""

    text: str
    who: str | None = None
    voice: str | None = None
    picture: str = ""


class SceneEntered(Event, name="scene_entered"):
    """It has no words of its own: the screen changes its picture here."""

    scene: str
    place: str
    picture: str


class SpeakerNamed(Event, name="speaker_named"):
    who: str


class AdventureBegan(Event, name="adventure_began"):
    title: str


class AdventureResumed(Event, name="adventure_resumed"):
    title: str
    so_far: str


class AdventureEnded(Event, name="adventure_ended"):
    title: str
    deeds: str


class AdventureOffered(Event, name="adventure_offered"):
    """`title` is empty when every written one has been played."""

    title: str
    is_begun: bool = False


class Invitation(Event, name="story_invitation"):
    """What the table is asked at the end of a reply, where there is no fight."""


class SequelOffered(Invitation, name="sequel_offered"):
    title: str


class AdventuresListed(Event, name="adventures_listed"):
    titles: tuple[str, ...]


class ChoicesOffered(Invitation, name="choices_offered"):
    actor: str
    options: str
    count: int
    is_nudge: bool = False


class ChoiceSuggested(YesOrNo, name="choice_suggested", kw_only=True):
    lapses = True
    option: str


class GuessInvited(Invitation, name="guess_invited"):
    actor: str
    options: str
    """The choices beside the riddle."""
    is_nudge: bool = False


class Guessed(Event, name="guessed"):
    answer: str
    right: bool


class Hinted(Event, name="hinted"):
    hint: str
    letter: str
    """What the answer starts with, for when the hints have run out."""


class AnswerGiven(Event, name="answer_given"):
    answer: str


class WaysOffered(Event, name="ways_offered"):
    """How this fight might be won without blows."""

    ideas: str


class Swayed(Event, name="swayed"):
    actor: str
    way: str
    passed: bool


class NearlyWonOver(Event, name="nearly_won_over"):
    to_go: int


class WonWithoutBlows(Event, name="won_without_blows"):
    """For a fight whose author gave no words for it."""

    way: str


class IdeaTried(Event, name="story_idea_tried"):
    actor: str
    idea: str
    passed: bool
    moves_on: bool


class TreasureFound(Event, name="story_treasure_found"):
    actor: str
    things: tuple[str, ...]
    coins: int


class NothingFound(Event, name="nothing_found"):
    actor: str
    again: bool


class WaresShown(Event, name="wares_shown"):
    wares: str
    coins: int


class WareBought(Event, name="ware_bought"):
    actor: str
    ware: str
    coins: int


class TooFewCoins(Refusal, name="too_few_coins"):
    price: int
    coins: int


class Whereabouts(Event, name="whereabouts"):
    title: str
    place: str


class OutsideAStory(Event, name="outside_a_story"):
    monsters: tuple[str, ...]


class KeepsakesHeld(Event, name="keepsakes_held"):
    things: tuple[str, ...]


class TimeNoted(Event, name="story_time_noted"):
    minutes: int


class Cliffhanger(Event, name="cliffhanger"):
    text: str


class StoryNotice(Event, name="story_notice"):
    about: str


class NotInTheStory(Refusal, name="not_in_the_story"):
    because: str


class SwapAdventure(YesOrNo, name="swap_adventure", kw_only=True):
    for_grown_up = True
    lapses = True
    title: str
