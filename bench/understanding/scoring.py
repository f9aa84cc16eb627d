"""Plays a sentence in its scene, and judges the response against its label."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bench.understanding.corpus import Row, Want, actions_in
from bench.understanding.scenes import BrokenSceneError
from intents.lang.en.numbers import UNITS
from intents.words import words_of
from talebox.api import Fighter, Game, Turn

Verdict = Literal["right", "silent", "wrong"]
VERDICTS: tuple[Verdict, ...] = ("right", "silent", "wrong")

Voice = Callable[[Game, str], Turn]
"""Gets a sentence to the box."""

BLOWS = actions_in("BLOW")
AIMED = actions_in("BLOW,KIND,heal,heal_friend,hurt,set_health,leave,give_item,help_friend")
"""When the sentence names a target, these must carry it: asking "who?" is wrong."""
ABOUT_THE_ACTOR = actions_in("SHEET")
HARMLESS = actions_in(
    "SHEET,ORDER,ADVICE,inventory,who_is_left,who_is_hurt,can_reach,list_encounters,list_parties,"
    "list_adventures,is_fair,where_are_we,time_left,which_die,repeat,why,recap,stop,cancel,"
    "describe_hero,list_inventions,tell_invention,tell_looks,list_powers,count_money,list_trophies,pairing_code"
)
"""These only talk. Any other action that is done counts as a change to the game."""


@dataclass(frozen=True)
class Result:
    row: Row
    verdict: Verdict
    turn: Turn
    changed: bool
    seconds: float
    """Of CPU, from the sentence to the reply."""


def judge(row: Row, voice: Voice = Game.say) -> Result:
    """Each row has a game of its own, since even an ignored sentence changes how the next is taken."""
    with row.scene.open() as game:
        before, started = game.fighters, time.process_time()
        turn = voice(game, row.sentence)
        seconds = time.process_time() - started
        changed = changes_the_game(before, turn)
        if any(_meets(want, row, turn, changed) for want in row.wants) or _confirmed(row, turn, game):
            verdict: Verdict = "right"
        else:
            verdict = "silent" if turn.outcome == "ignored" else "wrong"
    return Result(row, verdict, turn, changed, seconds)


def changes_the_game(before: Sequence[Fighter], turn: Turn) -> bool:
    acted = turn.outcome == "done" and turn.command is not None and turn.command["action"] not in HARMLESS
    return acted or tuple(before) != turn.fighters


def _meets(want: Want, row: Row, turn: Turn, changed: bool) -> bool:
    if turn.outcome == "ignored":
        return want.head in ("quiet", "nothing")
    action = turn.command["action"] if turn.command else None
    match want.head:
        case "quiet":
            return False
        case "nothing":
            return not changed and (turn.outcome != "asked" or action in HARMLESS)
        case "reply":
            return not changed and action in HARMLESS
        case "as":
            plain = _plainly(row, want)
            same = (turn.outcome, turn.fighters) == (plain.outcome, plain.fighters)
            roll = _roll_said_back(plain)
            return same and (roll == _roll_said_back(turn) if roll else turn.said.endswith(plain.said))
        case "ends":
            return turn.fighters == _plainly(row, want).fighters
        case "lands":
            wounded = any(one.side == "monsters" and one.health < one.max_health for one in turn.fighters)
            return action in BLOWS and turn.outcome == "done" and wounded
        case _:
            return action in actions_in(want.head) and _agrees(want, turn)


def _roll_said_back(turn: Turn) -> int:
    """It is said as it was called, "A nine!" or "Six and three!", and the words after it vary with that."""
    words = set(UNITS) | {"a", "an", "and"}
    opening = words_of(turn.said.partition("!")[0])
    return sum(UNITS.index(word) for word in opening if word in UNITS) if words.issuperset(opening) else 0


def _confirmed(row: Row, turn: Turn, game: Game) -> bool:
    """A label about the result is also met after one "yes", if the box checks first."""
    endings = [want for want in row.wants if want.head in ("ends", "lands")]
    if turn.outcome != "asked" or not endings:
        return False
    confirmed = game.say("yes")
    return any(_meets(want, row, confirmed, changed=True) for want in endings)


def _plainly(row: Row, want: Want) -> Turn:
    with row.scene.open() as game:
        before = game.fighters
        turn = row.scene.play(game, want.terms)[-1]
    if want.head == "ends" and turn.fighters == before:
        raise BrokenSceneError(f"{row.scene.name}: {want.terms} changes nobody, so it proves nothing")
    return turn


def _agrees(want: Want, turn: Turn) -> bool:
    command = turn.command or {}
    slots = dict(term.split("=") for term in want.terms)
    at_a_hero = any(one.name == command.get("target") and one.side == "heroes" for one in turn.fighters)
    if "target" not in slots and command["action"] in BLOWS and at_a_hero:
        return False
    return all(_slot_agrees(command, slot, values.split("/")) for slot, values in slots.items())


def _slot_agrees(command: Mapping[str, object], slot: str, values: Sequence[str]) -> bool:
    action, found = command["action"], command.get(slot)
    if slot == "target" and found is None and action in ABOUT_THE_ACTOR:
        found = command.get("actor")
    if found is None:
        return not (slot == "target" and action in AIMED)
    said, wanted = str(found).casefold(), {value.casefold() for value in values}
    return said in wanted or said.rstrip("0123456789 ") in wanted
