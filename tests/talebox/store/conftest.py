import pytest

from tests.support.duel import DUEL


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "our table.toml"
    path.write_text(DUEL)
    return path
