import signal
from contextlib import suppress

import pytest

from talebox.conversation.loop import Loop
from talebox.conversation.session import Session
from talebox.running.sigterm import stopping_on_sigterm
from tests.support.talk import Talk


class Faulty:
    def __init__(self, error):
        self.error = error

    def show(self, reply, session):
        raise self.error


def typing(text):
    return lambda session: session.type(text)


@pytest.fixture
def loop():
    return Loop(Talk().session)


def test_nobody_is_left_waiting_when_the_game_ends(loop):
    posted = [loop.post(typing(text)) for text in ("goodbye", "yes", "help")]
    loop.run()
    assert posted[1].result().farewell
    assert posted[2].cancelled()
    assert loop.post(typing("help")).cancelled()


def test_sigterm_ends_the_game_even_inside_code_that_swallows_everything(loop):
    def careless(_):
        with suppress(BaseException):
            signal.raise_signal(signal.SIGTERM)
        loop.stop()

    loop.post(careless)
    with stopping_on_sigterm(loop), pytest.raises(SystemExit, match="0"):
        loop.run()


def test_goodbye_can_doze_instead(loop):
    loop.ends_on_farewell = False
    said = ("goodbye", "yes", "the knight attacks the goblin", "wake up", "the knight attacks the goblin")
    posted = [loop.post(typing(text)) for text in said]
    loop.stop()
    loop.run()
    _, goodbye, unheard, _, attack = (one.result() for one in posted)
    assert "wake up" in goodbye.said
    assert unheard.outcome != "done"
    assert attack.outcome == "done"


def test_a_fault_in_a_command_or_a_view_does_not_end_the_game(loop):
    loop.views.append(Faulty(OSError("No space left on device")))
    failed, after = loop.post(lambda session: 1 / 0), loop.post(typing("help"))
    loop.stop()
    loop.run()
    assert "muddled" in failed.result().said
    assert after.result().outcome == "done"


def test_a_closed_pipe_ends_it_and_frees_the_job_in_hand(loop):
    loop.views.append(Faulty(BrokenPipeError()))
    posted = loop.post(Session.greeting)
    with pytest.raises(BrokenPipeError):
        loop.run()
    assert posted.cancelled()
