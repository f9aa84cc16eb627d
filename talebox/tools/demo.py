"""`talebox demo`: the box speaks a player's part to itself, through every stage of a real fight."""

import io
from collections.abc import Iterator
from contextlib import closing
from importlib import resources
from pathlib import Path

from disk.writing import write_file
from talebox.conversation.matches import Launch
from talebox.conversation.session import Session
from talebox.equipment import open_voice, recogniser_for
from talebox.errors import UserError
from talebox.listening.pipeline import AudioPipeline
from talebox.narration.wording import spoken_name
from talebox.reply import Reply
from talebox.settings import Settings
from talebox.tools.rehearsal import spoken_by
from talebox.views.aloud import AloudView
from talebox.views.terminal import TerminalView
from voice.audio import SAMPLE_RATE, AudioError
from voice.io.files import to_blocks
from voice.io.player import Output, Player, Sound, WavPlayer
from voice.tts.playback import Playback

DEMO_FILE = Path("talebox-demo.wav")
DICE = (4, 2, 5, 1, 5, 3)
"""Hits, a miss and a monsters' turn, in four commands."""
MOST_SENTENCES = 20
PLAYER_PITCH = 1.18
"""Played a little fast, so that the player's part can be told from the narrator's."""


def demo(settings: Settings, output: Path | None) -> None:
    pipeline = AudioPipeline(recogniser_for(settings.engine, None, print))
    speaker, recording = None if output else _speaker(settings), io.BytesIO()
    player: Output = speaker or WavPlayer(recording)
    with (
        resources.as_file(resources.files("talebox.tools").joinpath("demo.toml")) as table,
        closing(Session(Launch(table=table, saved=False, seed=1, loaded_faces=DICE))) as session,
        closing(open_voice(settings, print)) as players_voice,
        closing(Playback(open_voice(settings, print), player)) as playback,
    ):
        views = TerminalView(echo_heard=True), AloudView(playback, cuts_in=False)

        def show(reply: Reply) -> None:
            for view in views:
                view.show(reply, session)
            playback.wait()

        show(session.greeting())
        for sentence in _players_part(session):
            speech = spoken_by(players_voice, sentence)
            player.play(Sound(speech[SAMPLE_RATE:-SAMPLE_RATE], int(SAMPLE_RATE * PLAYER_PITCH)))
            player.wait()
            pipeline.reset()
            utterances = [
                one for block in to_blocks(speech) for one in pipeline.feed(block, *session.listening_for)
            ]
            for heard in utterances + pipeline.finish(*session.listening_for):
                show(session.hear(heard.decision))
        if session.match.state.phase != "between":
            raise UserError(
                "the box could not hear its own voice well enough to finish; run `talebox doctor`"
            )
    if not speaker:
        _keep(recording.getvalue(), output or DEMO_FILE)


def _keep(sound: bytes, path: Path) -> None:
    try:
        write_file(path, sound)
    except OSError as error:
        cure = "choose a folder that you can write to, on a disk with room"
        raise UserError(f"{path}: cannot be written ({error.strerror}); {cure}") from error
    print(f"The sound is in {path}")


def _players_part(session: Session) -> Iterator[str]:
    for said in range(MOST_SENTENCES):
        actor, foe = map(session.match.state.find, session.suggestion())
        if actor is None or foe is None:
            return
        if session.question:
            yield "never mind"
        elif said == 1:
            yield "this is my favourite game"
        else:
            yield f"{spoken_name(actor)} attacks {spoken_name(foe)}"


def _speaker(settings: Settings) -> Player | None:
    player = Player(settings.speaker, lead_in=settings.lead_in)
    try:
        player.open()
    except AudioError:
        player.close()
        return None
    return player
