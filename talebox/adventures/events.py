"""What can happen in an adventure, besides what can happen in a fight."""

from dataclasses import dataclass

from combat.core.events import Event
from combat.core.questions import YesOrNo
from combat.core.refusals import Refusal


@dataclass(frozen=True)
class Told(Event, name="told"):
    """The author's own words. `who` is the character who says them, if it is not the narrator."""

    text: str
    who: str | None = None
    voice: str | None = None
    picture: str = ""


@dataclass(frozen=True)
class SceneEntered(Event, name="scene_entered"):
    """It has no words of its own: the screen changes its picture here."""

    scene: str
    place: str
    picture: str


@dataclass(frozen=True)
class SpeakerNamed(Event, name="speaker_named"):
    who: str


@dataclass(frozen=True)
class AdventureBegan(Event, name="adventure_began"):
    title: str


@dataclass(frozen=True)
class AdventureResumed(Event, name="adventure_resumed"):
    title: str
    so_far: str


@dataclass(frozen=True)
class AdventureEnded(Event, name="adventure_ended"):
    title: str
    deeds: str


@dataclass(frozen=True)
class AdventureOffered(Event, name="adventure_offered"):
    """`title` is empty when every written one has been played."""

    title: str
    is_begun: bool = False


@dataclass(frozen=True)
class Invitation(Event, name="story_invitation"):
    """What the table is asked at the end of a reply, where there is no fight."""


@dataclass(frozen=True)
class SequelOffered(Invitation, name="sequel_offered"):
    title: str


@dataclass(frozen=True)
class AdventuresListed(Event, name="adventures_listed"):
    titles: tuple[str, ...]


@dataclass(frozen=True)
class ChoicesOffered(Invitation, name="choices_offered"):
    actor: str
    options: str
    count: int
    is_nudge: bool = False


@dataclass(frozen=True, kw_only=True)
class ChoiceSuggested(YesOrNo, name="choice_suggested"):
    lapses = True
    option: str


@dataclass(frozen=True)
class GuessInvited(Invitation, name="guess_invited"):
    actor: str
    options: str
    """The choices beside the riddle."""
    is_nudge: bool = False


@dataclass(frozen=True)
class Guessed(Event, name="guessed"):
    answer: str
    right: bool


@dataclass(frozen=True)
class Hinted(Event, name="hinted"):
    hint: str
    letter: str
    """What the answer starts with, for when the hints have run out."""


@dataclass(frozen=True)
class AnswerGiven(Event, name="answer_given"):
    answer: str


@dataclass(frozen=True)
class WaysOffered(Event, name="ways_offered"):
    """How this fight might be won without blows."""

    ideas: str


@dataclass(frozen=True)
class Swayed(Event, name="swayed"):
    actor: str
    way: str
    passed: bool


@dataclass(frozen=True)
class NearlyWonOver(Event, name="nearly_won_over"):
    to_go: int


@dataclass(frozen=True)
class WonWithoutBlows(Event, name="won_without_blows"):
    """For a fight whose author gave no words for it."""

    way: str


@dataclass(frozen=True)
class IdeaTried(Event, name="story_idea_tried"):
    actor: str
    idea: str
    passed: bool
    moves_on: bool


@dataclass(frozen=True)
class TreasureFound(Event, name="story_treasure_found"):
    actor: str
    things: tuple[str, ...]
    coins: int


@dataclass(frozen=True)
class NothingFound(Event, name="nothing_found"):
    actor: str
    again: bool


@dataclass(frozen=True)
class WaresShown(Event, name="wares_shown"):
    wares: str
    coins: int


@dataclass(frozen=True)
class WareBought(Event, name="ware_bought"):
    actor: str
    ware: str
    coins: int


@dataclass(frozen=True)
class TooFewCoins(Refusal, name="too_few_coins"):
    price: int
    coins: int


@dataclass(frozen=True)
class Whereabouts(Event, name="whereabouts"):
    title: str
    place: str


@dataclass(frozen=True)
class OutsideAStory(Event, name="outside_a_story"):
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class KeepsakesHeld(Event, name="keepsakes_held"):
    things: tuple[str, ...]


@dataclass(frozen=True)
class TimeNoted(Event, name="story_time_noted"):
    minutes: int


@dataclass(frozen=True)
class Cliffhanger(Event, name="cliffhanger"):
    text: str


@dataclass(frozen=True)
class StoryNotice(Event, name="story_notice"):
    about: str


@dataclass(frozen=True)
class NotInTheStory(Refusal, name="not_in_the_story"):
    because: str


@dataclass(frozen=True, kw_only=True)
class SwapAdventure(YesOrNo, name="swap_adventure"):
    for_grown_up = True
    lapses = True
    title: str
