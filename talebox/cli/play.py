"""`talebox play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from talebox.cli import options, saved
from talebox.errors import UserError

if TYPE_CHECKING:
    from talebox.settings import Settings

MOST_LOADED_FACES = 10_000
SCREEN_PORT = 8742

Microphone = Annotated[str | None, typer.Option(metavar="NAME", help="Part of the microphone's name.")]
Speaker = Annotated[str | None, typer.Option(metavar="NAME", help="Part of the speaker's name.")]
WakeWord = Annotated[
    str | None, typer.Option(metavar="WORD", help="Act only on sentences that start with this word.")
]
PushToTalk = Annotated[
    bool | None, typer.Option("--push-to-talk", help="Listen only after Enter or the button is pressed.")
]
Screen = Annotated[bool, typer.Option("--screen", help="Serve the table screen to a browser.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The screen's port; 0 picks a free one.")]
HomeNetwork = Annotated[
    bool, typer.Option("--home-network", help="Open the screen to paired tablets and TVs.")
]


def play(
    table: options.Table = None,
    rules: options.Rules = None,
    party: saved.PartyName = None,
    adventure: Annotated[
        str | None, typer.Option(metavar="NAME_OR_FILE", help="Start that adventure, or resume it.")
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Start afresh instead of resuming the saved game.")
    ] = False,
    text: Annotated[
        bool, typer.Option("--text", help="Take commands from standard input, one a line.")
    ] = False,
    audio: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A sound file stands in for the microphone.")
    ] = None,
    json: options.Json = False,
    mute: Annotated[bool, typer.Option("--mute", help="Make no sound.")] = False,
    dice: Annotated[str | None, typer.Option(metavar="4,3,6", help="These faces come up next.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeatable dice and wording.")] = None,
    engine: options.Engine = None,
    model: options.Model = None,
    microphone: Microphone = None,
    speaker: Speaker = None,
    wake_word: WakeWord = None,
    push_to_talk: PushToTalk = None,
    screen: Screen = False,
    port: Port = SCREEN_PORT,
    home_network: HomeNetwork = False,
    headless: Annotated[
        bool,
        typer.Option("--headless", help="For a box with no keyboard: wait for devices, speak any problem."),
    ] = False,
) -> None:
    """Listen, roll and narrate. Resumes the saved game."""
    from talebox.conversation.matches import Launch
    from talebox.running import playing

    if text and (audio or headless):
        other = "--audio" if audio else "--headless"
        raise UserError(f"--text and {other} both say where commands come from; give only one")
    settings, mistake = _settings(
        forgiving=headless,
        engine=engine,
        microphone=microphone,
        speaker=speaker,
        wake_word=wake_word,
        push_to_talk=push_to_talk,
    )
    launch = Launch(
        table=table,
        rules=rules,
        adventure=adventure,
        party=party,
        new=new,
        seed=seed,
        loaded_faces=_faces(dice),
        wake_word=settings.wake_word,
    )
    setup = playing.Setup(
        launch=launch,
        settings=settings,
        text=text,
        audio=audio,
        json=json,
        mute=mute,
        model=model,
        screen=playing.ScreenSetup(port, home_network) if screen or home_network else None,
    )
    if headless:
        from talebox.box.headless import play_headless

        play_headless(setup, mistake)
    else:
        playing.play(setup)


def _settings(*, forgiving: bool, **given: object) -> tuple["Settings", UserError | None]:
    """The settings, and the mistake in their file that was forgiven."""
    from talebox.settings import load_settings, salvage_settings

    try:
        return load_settings(**given), None
    except UserError as mistake:
        if not forgiving:
            raise
        return salvage_settings(**given), mistake


def _faces(dice: str | None) -> tuple[int, ...]:
    from combat.core.dice import MOST_SIDES

    words = (dice or "").replace(",", " ").split()
    if len(words) > MOST_LOADED_FACES:
        raise UserError(f"--dice takes at most {MOST_LOADED_FACES:,} faces; give fewer")
    for word in words:
        if not (word.isdecimal() and len(word) < 9 and 1 <= int(word) <= MOST_SIDES):
            raise UserError(
                f'--dice: no die shows "{word[:20]}"; give faces from 1 to {MOST_SIDES}, such as 4,3,6'
            )
    return tuple(map(int, words))
