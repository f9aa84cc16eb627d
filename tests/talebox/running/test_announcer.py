import pytest

from talebox.conversation.loop import Loop
from talebox.errors import UserError
from talebox.running.announcer import Announcer, trouble
from tests.support.talk import Talk


class Table:
    def __init__(self):
        self.loop = Loop(Talk().session)
        self.loop.views.append(self)
        self.announcer = Announcer(self.loop)
        self.said = []

    def show(self, reply, session):
        self.said.append(reply.said)

    def plug(self, device, is_there):
        self.loop.post(lambda session: self.announcer.device_changed(device, is_there))

    def hears(self):
        """Everything, once the jobs and the jobs that they posted are done."""
        self.loop.post(lambda session: self.loop.stop())
        self.loop.run()
        return self.said


@pytest.fixture
def table():
    return Table()


def test_the_greeting_and_the_troubles_wait_for_the_speaker(table):
    table.announcer.device_changed("speaker", False)
    table.announcer.device_changed("microphone", False)
    table.announcer.report(*trouble("bad_table", UserError("/home/pi/ours.toml: line 3 is wrong; mend it")))
    assert table.loop.do(table.announcer.greet) is None
    table.plug("speaker", True)
    (said,) = table.hears()
    assert "ours.toml: line 3 is wrong; mend it." in said.lower()
    assert "/home" not in said
    assert said.index("find my microphone") < said.index("Welcome")


def test_a_speaker_that_comes_late_does_not_wake_the_box(table):
    table.announcer.device_changed("speaker", False)
    table.loop.do(table.announcer.greet)
    table.loop.do(lambda session: session.type("stop listening"))
    table.plug("speaker", True)
    assert "still asleep" in table.hears()[-1]
    assert table.loop.session.is_paused


def test_a_speaker_that_returns_says_what_was_missed(table):
    table.loop.do(table.announcer.greet)
    table.announcer.device_changed("speaker", False)
    table.announcer.device_changed("microphone", False)
    table.plug("speaker", True)
    assert table.hears()[-1].startswith("My speaker is back! I can't find my microphone.")


def test_a_speaker_comes_and_goes_in_silence_while_the_box_dozes(table):
    table.loop.do(table.announcer.greet)
    table.loop.session.is_paused = True
    table.announcer.device_changed("speaker", False)
    table.plug("speaker", True)
    assert len(table.hears()) == 1


def test_a_full_disk_is_mentioned_again_if_nobody_could_hear(table, tmp_path):
    table.announcer.device_changed("speaker", False)
    table.loop.do(table.announcer.greet)
    table.loop.do(lambda session: session.nudge())
    table.loop.session.match.history.save.database.path = tmp_path / "unwritable"
    table.plug("speaker", True)
    assert "can't save" in table.hears()[-1]
