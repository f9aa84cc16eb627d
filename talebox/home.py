"""Where saves, settings and downloaded models are kept."""

import os
from pathlib import Path

import platformdirs

HOME_VARIABLE = "TALEBOX_HOME"
MODELS_VARIABLE = "TALEBOX_MODELS"


def _moved(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(folder).expanduser().absolute() if folder else None


def data_folder() -> Path:
    return _moved(HOME_VARIABLE) or platformdirs.user_data_path("talebox", appauthor=False)


def saves_folder() -> Path:
    return data_folder() / "saves"


def models_folder() -> Path:
    return _moved(MODELS_VARIABLE) or data_folder() / "models"


def settings_file() -> Path:
    return (
        _moved(HOME_VARIABLE) or platformdirs.user_config_path("talebox", appauthor=False)
    ) / "settings.toml"
