import pytest
from hypothesis import settings

from tests.live_server import serving

settings.register_profile("mused", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("mused")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Side by side, a file stays in one process, and so does all that uses the demo, which is slow to build."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("demo" if "demo" in item.fixturenames else item.path.stem))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running school with an administrator and the starter library, shared by all the tests."""
    with serving(tmp_path_factory.mktemp("server")) as running:
        running.set_up()
        yield running


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The made-up school, started where the real one is in a database, a queue and a bucket that do not exist."""
    folder = tmp_path_factory.mktemp("demo")
    real = {"DATABASE_URL": f"postgres:///school?host={folder}", "REDIS_URL": f"redis+socket://{folder}/redis"}
    real["MUSED_S3_BUCKET"] = "school"  # With no keys, it would stop the start.
    with serving(folder, "--demo", **real) as running:
        yield running


@pytest.fixture
def fresh_server(tmp_path):
    """A school on its first start, whose set-up link is unused."""
    with serving(tmp_path) as running:
        yield running
