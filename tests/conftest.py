from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Seeded, and without deadlines: the first example waits for the kernels to compile.
settings.register_profile(
    "pecia", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("pecia")

pytest_plugins = ["tests.interfaces", "tests.models", "tests.new_stores", "tests.slow"]

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def corpora():
    """The folder of real, labelled corpora, which is not part of the project."""
    folder = ROOT.parent / "shared" / "corpora"
    if not folder.is_dir():
        pytest.skip("the outside corpora are not in ../shared/corpora")
    return folder


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test touches the user's own store or servers."""
    monkeypatch.setenv("PECIA_HOME", str(tmp_path / "pecia-home"))
    for name in ("DATABASE_URL", "SERVER", "KEY", "SERVICES", "SCHEDULER"):
        monkeypatch.delenv(f"PECIA_{name}", raising=False)
