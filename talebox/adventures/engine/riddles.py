"""Guesses and hints. Nobody is left stuck on a riddle."""

import re

from num2words import num2words
from rapidfuzz.distance import OSA

from talebox.adventures import events
from talebox.adventures.engine.move import Move
from talebox.adventures.engine.standing import Standing
from talebox.adventures.engine.telling import Telling
from talebox.adventures.model import Riddle, key_of
from talebox.adventures.pacing import CHOICE_MINUTES

MOST_GUESSES = 5
GUESSES_BEFORE_HELP = 2
SHORTEST_WITH_A_TYPO = 6
_ARTICLES = frozenset({"a", "an", "the", "my", "your", "some"})


def plain_words(text: str) -> list[str]:
    spelt = re.sub(r"\b[0-9]{1,6}\b", lambda number: num2words(int(number[0])), key_of(text))
    words = re.findall(r"[^\W_]+", re.sub("['\u2019]", "", spelt))
    return [word for word in words if word not in _ARTICLES] or words


def _is_same_word(said: str, wanted: str) -> bool:
    if said.removesuffix("s") == wanted.removesuffix("s"):
        return True
    return len(wanted) >= SHORTEST_WITH_A_TYPO and OSA.distance(said, wanted) <= 1


def answer_in(riddle: Riddle, sentence: str) -> str | None:
    """By its words and never by its meaning, since a guitar is very like a piano."""
    said = plain_words(sentence)
    for answer in riddle.answers:
        wanted = plain_words(answer)
        runs = (said[start : start + len(wanted)] for start in range(len(said) - len(wanted) + 1))
        if any(all(map(_is_same_word, run, wanted)) for run in runs):
            return answer
    return None


def give_hint(telling: Telling, riddle: Riddle) -> None:
    given = telling.journey.visit.hints
    telling.note(hints=given + 1)
    hint = telling.worded(riddle.hints[given]) if given < len(riddle.hints) else ""
    telling.play.tell(events.Hinted(hint, plain_words(riddle.answers[0])[0][0].upper()))
    if not hint:
        telling.play.tell(events.StoryNotice("may_give_up"))


class RiddleMove(Move):
    @classmethod
    def applies(cls, standing: Standing) -> bool:
        return standing.is_choosing and standing.scene.riddle is not None

    @staticmethod
    def riddle(telling: Telling) -> Riddle:
        assert telling.scene.riddle
        return telling.scene.riddle


class Guess(RiddleMove):
    guess: str

    def run(self, telling: Telling) -> None:
        riddle, guesses = self.riddle(telling), telling.journey.visit.guesses + 1
        answer = answer_in(riddle, self.guess)
        telling.take_turn(None)
        telling.spend(CHOICE_MINUTES)
        telling.note(guesses=guesses)
        telling.play.tell(events.Guessed(answer or "", right=answer is not None))
        is_hurried = telling.journey.minutes_left is not None
        if answer:
            telling.follow(riddle.to)
        elif guesses >= (GUESSES_BEFORE_HELP if is_hurried else MOST_GUESSES):
            GiveUp().run(telling)
        elif guesses >= GUESSES_BEFORE_HELP or is_hurried:
            give_hint(telling, riddle)


class Hint(RiddleMove):
    """The author's hints, then the first letter, then the answer."""

    def run(self, telling: Telling) -> None:
        riddle = self.riddle(telling)
        telling.spend(CHOICE_MINUTES)
        if telling.journey.visit.hints > len(riddle.hints):
            GiveUp().run(telling)
        else:
            give_hint(telling, riddle)


class GiveUp(RiddleMove):
    def run(self, telling: Telling) -> None:
        riddle = self.riddle(telling)
        telling.play.tell(events.AnswerGiven(riddle.answers[0]))
        telling.follow(riddle.failure)
