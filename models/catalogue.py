"""The models that Talebox knows, where they come from, and how to recognise one on disk."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class HubFiles:
    """Files of one revision of a repository on Hugging Face, each with its SHA-256."""

    repository: str
    revision: str
    sha256: Mapping[str, str]


@dataclass(frozen=True)
class Layout:
    """`locate` gives what a library loads from a folder, or None when the folder holds no such model."""

    locate: Callable[[Path], Path | None]
    wanted: str


@dataclass(frozen=True)
class Model:
    name: str
    purpose: str
    title: str
    licence: str
    megabytes: int
    source: Download | HubFiles | None = None
    layout: Layout | None = None

    @property
    def built_in(self) -> bool:
        return self.layout is None


def _vosk_folder(folder: Path) -> Path | None:
    layouts = (("am/final.mdl", "conf/mfcc.conf"), ("final.mdl", "mfcc.conf"))
    return folder if any(all((folder / part).is_file() for part in parts) for parts in layouts) else None


def _piper_file(folder: Path) -> Path | None:
    voices = [
        path
        for path in folder.glob("*.onnx")
        if not path.name.startswith(".") and path.with_suffix(".onnx.json").is_file()
    ]
    return voices[0] if len(voices) == 1 else None


def _moonshine(size: str, revision: str, encoder: str, decoder: str) -> tuple[HubFiles, Layout]:
    files = {
        "onnx/encoder_model_quantized.onnx": encoder,
        "onnx/decoder_model_merged_quantized.onnx": decoder,
        "tokenizer.json": "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
    }
    layout = Layout(
        lambda folder: folder if all((folder / name).is_file() for name in files) else None,
        f"a Moonshine model, which has {', '.join(files)}",
    )
    return HubFiles(f"onnx-community/moonshine-{size}-ONNX", revision, files), layout


_LJSPEECH = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"

MOONSHINE = Model("moonshine", "hearing", "Moonshine tiny, English", "MIT", 44)
MOONSHINE_FROM_THE_HUB = Model(
    "moonshine",
    "hearing",
    "Moonshine tiny, English",
    "MIT",
    32,
    *_moonshine(
        "tiny",
        "a6da1241cd305dcd64eab1edbd615f2bb9aabb95",
        "c6fc4b7bc5af75c0591fd157a1f3829b533d18e9769a888fd95a62e470dd4f4a",
        "eed87831c3a6103534aae7d47a5d485025c659a1323901513961c39fe8a1a367",
    ),
)
"""For a Mac, where the package that carries the model cannot be installed."""
MOONSHINE_BASE = Model(
    "moonshine-base",
    "hearing",
    "Moonshine base, English",
    "MIT",
    67,
    *_moonshine(
        "base",
        "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
        "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
        "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
    ),
)
VOSK = Model(
    "vosk",
    "hearing",
    "vosk-model-small-en-us-0.15",
    "Apache-2.0",
    40,
    # Its makers publish no SHA-256. This is the one that other projects pin.
    Download(
        "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
        "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
    ),
    Layout(_vosk_folder, "a Vosk model, which has am/final.mdl and conf/mfcc.conf"),
)
VOICE = Model(
    "voice",
    "speaking",
    "Piper en_US-ljspeech-medium",
    "public-domain recordings",
    64,
    HubFiles(
        "rhasspy/piper-voices",
        "787e2bde51f316fdd6727dbe37b765f37c766413",
        {
            _LJSPEECH: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
            f"{_LJSPEECH}.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
        },
    ),
    Layout(_piper_file, "one Piper voice, which is an .onnx file beside its .onnx.json"),
)
CATALOGUE = (
    MOONSHINE if find_spec("moonshine_voice") else MOONSHINE_FROM_THE_HUB,
    MOONSHINE_BASE,
    VOSK,
    VOICE,
)
RECOMMENDED = ("moonshine", "moonshine-base", "voice")
