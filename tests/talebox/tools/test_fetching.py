"""`talebox models get recommended`, with the built-in model's files standing in for the download."""

import shutil
from dataclasses import replace

import pytest

from models import catalogue, store
from models.catalogue import MOONSHINE, MOONSHINE_BASE, Layout
from talebox import equipment
from talebox.cli import run_command
from talebox.equipment import choose_engine, lighter_recogniser, open_recogniser
from talebox.tools import fetching, self_check
from talebox.tools.rehearsal import cues_for
from voice.asr.moonshine.network import built_in_model, files_in

ANY_MOONSHINE = Layout(lambda folder: folder if files_in(folder) else None, "a Moonshine model")


@pytest.fixture
def fetched(monkeypatch, tmp_path):
    sources = []

    def fetch(source, folder, _progress):
        sources.append(source)
        return shutil.copytree(built_in_model(), folder / "hub")

    models = (MOONSHINE, replace(MOONSHINE_BASE, layout=ANY_MOONSHINE), catalogue.VOSK, catalogue.VOICE)
    for module in (fetching, equipment):
        monkeypatch.setattr(module, "ModelStore", lambda folder: store.ModelStore(folder, models))
    monkeypatch.setattr(store, "fetch", fetch)
    monkeypatch.setattr(fetching, "RECOMMENDED", ("moonshine", "moonshine-base"))
    monkeypatch.setattr(self_check, "cues_for", lambda loaded: cues_for(loaded)[:2])
    monkeypatch.setenv("TALEBOX_MODELS", str(tmp_path / "shared models"))
    return sources


def test_the_larger_model_is_fetched_once_and_chosen_only_where_it_keeps_up(
    fetched, monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(fetching, "SLOW_SECONDS", 0)
    assert run_command(["models", "get", "recommended"]) == 0
    assert "too slow" in capsys.readouterr().out
    assert choose_engine("auto") == ("moonshine", None)

    monkeypatch.setattr(fetching, "SLOW_SECONDS", 999)
    assert run_command(["models", "get", "recommended"]) == 0
    assert fetched == [MOONSHINE_BASE.source]
    monkeypatch.setenv("TALEBOX_HOME", str(tmp_path / "another home"))
    assert choose_engine("auto") == ("moonshine", tmp_path / "shared models" / "moonshine-base")
    assert choose_engine("moonshine") == ("moonshine", None)

    lighter = lighter_recogniser(open_recogniser(*choose_engine("auto")))
    assert lighter.folder == built_in_model()
    assert lighter_recogniser(lighter) is None
