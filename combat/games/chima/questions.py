"""What CHIMA asks the table."""

from dataclasses import dataclass

from combat.core.questions import Question


@dataclass(frozen=True, kw_only=True)
class HowHard(Question, name="how_hard"):
    expects = "hardness"
    for_grown_up = True

    @property
    def offered(self) -> tuple[str, ...]:
        return ("3", "5", "7", "9", "12")


@dataclass(frozen=True, kw_only=True)
class NameTheHero(Question, name="name_the_hero"):
    expects = "text"
    again: bool
    """The last name offered was taken, or could not be a name."""


@dataclass(frozen=True, kw_only=True)
class WhichTribe(Question, name="which_tribe"):
    expects = "tribe"
    target: str

    @property
    def offered(self) -> tuple[str, ...]:
        return ("lion", "eagle", "rhino", "gorilla", "raven", "none")
