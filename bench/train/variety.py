"""Says each example a little differently every time that it is learnt, and at a moment that suits it."""

import re
from random import Random

from bench.train.corpus import Example
from bench.train.mishearing import Ear
from intents import actions
from intents.lang.en.roles import PLAIN_ANSWERS
from intents.meaning import ANSWER
from intents.parse.learnt.network import QUESTIONS, TALK
from intents.parse.learnt.terms import ABSENT, FOE, FOES, HERO, NUMBER, ONE
from intents.words import Words


def _phrases(text: str) -> list[Words]:
    return [tuple(phrase.split()) for phrase in text.split(",")]


LEAD_INS = _phrases(
    "okay,ok,so,right,all right,alright,well,oh,ooh,yeah,yes,and,now,then,okay so,and then,okay then,hey,"
    "wait,actually,no wait,right then,oh okay,yeah okay,please,look,hang on,let's see,okay now"
)
TAILS = _phrases("please,now,then,okay,thanks,this time,again,i think,though,right now")
REMARKS = _phrases(
    "i know,it's my go,my turn,this is fun,i don't like him,that's not fair,he's so mean,i'm scared,oh no,"
    "i've decided,let me think,i can't decide,that was close,hang on a minute,good idea,mummy,"
    "daddy,we're losing,it's getting late,that hurt,sorry,this is hard,watch this,here goes,you know what,"
    "go on then,i'm not sure,that's better,she's tired,he's only little,oh dear,yay,ha ha,quick"
)
REASONS = _phrases(
    "because he's mean,because i'm hurt,cos i want to,he deserves it,if that's okay,take that,just in case,"
    "that's what i want,for my go,it's only fair,before it's too late,this time please,like before,ha ha"
)
INTENTIONS = _phrases(
    "i want to,i wanna,i'm going to,i'm gonna,i'll,i will,i'd like to,i am going to,me,i just,i'll just,"
    "i think i'll,i'm going to try to,i try to,i'm going to go ahead and,let me,"
    f"{HERO} wants to,{HERO} will,{HERO} is going to,{HERO},my turn i,let's,can i,we,i'll try and,i go and,"
    f"we all,everyone,everybody,all of us,the whole team,we each,{HERO} and {HERO},me and {HERO},he,she"
)
ONLY_TALK = _phrases(
    "i didn't,i don't want to,i can't,i won't,don't,i'm not going to,i never,if i,what if i,i wish i could,"
    "did you,do you want to,are you going to,why did you,why don't you,you should,you could,you can't,"
    "last time i,yesterday i,i always,i nearly,i was going to,i should have,next time i'll,when i,if you,"
    f"i told you to,did {HERO},{HERO} didn't,{HERO} should,{HERO} can't,i hope you,should i,maybe later i'll,"
    "i thought you'd,you always,remember when i,i couldn't,please don't,we shouldn't,i used to"
)
NOT_A_PLAIN_VERB = frozenset(
    "want wanna will am would think can could have do was did just try go need said got know choose".split()  # noqa: SIM905
)
FAMILY = ("mummy", "daddy", "mum", "dad", "mom", "mommy", "love", "darling", "sweetie", "honey", HERO)
NONSENSE = ("blorp", "flibber", "zoink", "squoosh", "wibble", "kapow", "splodge", "boing")
BETWEEN_FIGHTS = frozenset(
    "start_fight rest story_rest snack_break return_to_fight list_encounters shop buy grow".split()  # noqa: SIM905
)


def varied(example: Example, ear: Ear, chance: Random) -> tuple[Words, str, str]:
    """Its words, its label and the state of play."""
    words, label, luck = example.words, example.label, chance.random
    action = label.split()[0]
    if action in actions.MOVES and words[0] == "i" and len(words) > 2 and words[1] not in NOT_A_PLAIN_VERB:
        if luck() < 0.17:
            words, label = (*chance.choice(ONLY_TALK), *words[1:]), TALK
        elif luck() < 0.2:
            words = _by_somebody_else(words, chance)
        elif luck() < 0.45:
            words = (*chance.choice(INTENTIONS), *words[1:])
    if action == TALK and not example.is_real and luck() < 0.12:
        words = chance.choice([(*words, chance.choice(FAMILY)), (chance.choice(FAMILY), *words)])
    if label != TALK and luck() < 0.02:
        words = chance.choice([(*words, "box"), ("box", *words), ("hey", "box", *words)])
    if FOE in words and luck() < 0.35:
        others = [ONE, ONE, ONE, ABSENT, FOES]
        others += (
            ["him", "him", "it", "her", "them"] if action in actions.AT_A_FOE and words[0] != FOE else []
        )
        other = chance.choice(others)
        words = tuple(other if word == FOE else word for word in words)
    if not example.is_real:
        if luck() < 0.18 and action != ANSWER:
            words = (*chance.choice(LEAD_INS), *words)
        elif luck() < 0.1:
            words = (*chance.choice(REMARKS), *words)
        if luck() < 0.13:
            words = (*words, *chance.choice(chance.choice([TAILS, TAILS, REASONS, REMARKS])))
    return _garbled(words, ear, chance), label, _state(example, label, chance)


def _by_somebody_else(words: Words, chance: Random) -> Words:
    """As a parent says it for a child: "Mia hides behind her shield"."""
    _, verb, *rest = words
    owner = chance.choice(("his", "her"))
    ending = "es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s"
    told = re.sub("([^aeiou])ys$", r"\1ies", verb + ending)
    return HERO, told, *(owner if word == "my" else word for word in rest)


def _garbled(words: Words, ear: Ear, chance: Random) -> Words:
    if len(words) > 3 and chance.random() < 0.2:
        return ear.misheard(words, chance)
    if len(words) > 4 and chance.random() < 0.07:
        at = chance.randrange(1, len(words))
        if words[at].isalpha() and len(words[at]) > 3:
            return (*words[:at], chance.choice(NONSENSE), *words[at + 1 :])
    return words


def _state(example: Example, label: str, chance: Random) -> str:
    action = label.split()[0]
    if action == ANSWER:
        if label != ANSWER:
            return "yes_no"
        return "number" if {NUMBER, "one"}.intersection(example.words) else chance.choice(QUESTIONS[2:])
    if (
        example.label == TALK and not example.is_real and chance.random() < 0.5
    ):  # Where it is easiest to take for an answer.
        if NUMBER in example.words or "one" in example.words:
            return "number"
        if example.words[0] in PLAIN_ANSWERS:
            return "yes_no"
    # Real talk is full of "yeah" and numbers, which would be answers if a question were open.
    if chance.random() < (0.2 if not example.is_real else 0.1 * (len(example.words) > 6)):
        return chance.choice(QUESTIONS)
    in_a_fight = 0.85 if action in actions.MOVES else 0.35 if action in BETWEEN_FIGHTS else 0.65
    if chance.random() < in_a_fight:
        return "hero" if chance.random() < 0.92 else "monster"
    return "between"
