"""Pointing out, at set-up, the names that will give the recogniser trouble."""

from typing import Any

from combat.core.events import Event
from combat.core.state import State
from intents.parse.names_heard import check_names
from talebox.notices import HardToHear, SoundAlike
from voice.asr.recogniser import Recogniser

MOST_PAIRS_MENTIONED = 2


def name_warnings(state: State[Any, Any], recogniser: Recogniser) -> list[Event]:
    forms = {fighter.group: (fighter.group, *fighter.sounds_like) for fighter in state.fighters}
    forms |= {hero.player: (hero.player, *hero.sounds_like) for hero in state.fighters if hero.player}
    check = check_names(forms, recogniser)
    # The skeleton and the skeleton king are meant to be alike, and the box knows to wait for the rest.
    pairs = [
        pair for pair in check.alike if not any(one in other.split() for one, other in (pair, pair[::-1]))
    ]
    unheard: list[Event] = [HardToHear(check.unheard)] if check.unheard else []
    return unheard + [SoundAlike(pair) for pair in pairs[:MOST_PAIRS_MENTIONED]]
