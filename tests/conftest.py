import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent
MIRROR = os.environ.get("REPLICATE_MIRROR") and Path(os.environ["REPLICATE_MIRROR"]).resolve()


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """Each test works offline in an empty folder, with no mirror and an empty cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REPLICATE_OFFLINE", "1")
    monkeypatch.setenv("REPLICATE_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("COLUMNS", "160")
    monkeypatch.delenv("REPLICATE_MIRROR", raising=False)


@pytest.fixture
def mirror(monkeypatch):
    if not MIRROR:
        stop = pytest.fail if os.environ.get("REPLICATE_REQUIRE_DATA") else pytest.skip
        stop("needs the real data: set REPLICATE_MIRROR")
    monkeypatch.setenv("REPLICATE_MIRROR", str(MIRROR))
    return MIRROR
