from dataclasses import FrozenInstanceError, asdict, replace

import pytest

from combat.core.events import CameBack, LeftPlay, Renamed
from combat.core.questions import Describe


def test_an_event_behaves_as_a_frozen_dataclass():
    event = LeftPlay("Orc")
    assert asdict(event) == {"target": "Orc", "by": None}
    assert {event, LeftPlay(target="Orc", by=None)} == {event}
    assert replace(event, by="Knight") == LeftPlay("Orc", "Knight") != Renamed("Orc", "Knight")
    assert repr(event) == "LeftPlay(target='Orc', by=None)"
    with pytest.raises(FrozenInstanceError):
        event.by = "Knight"


@pytest.mark.parametrize(
    "make",
    [
        CameBack,
        lambda: CameBack("Orc", "Imp"),
        lambda: CameBack("Orc", target="Imp"),
        lambda: CameBack("Orc", by="Imp"),
        lambda: Describe("Knight"),
    ],
)
def test_fields_that_are_missing_or_too_many_are_refused(make):
    with pytest.raises(TypeError):
        make()
