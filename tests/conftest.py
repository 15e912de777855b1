import asyncio
import gc
import logging
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.kit")

from bot.store.address import Address  # noqa: E402
from bot.store.maintenance.migrate import migrate  # noqa: E402
from tests.kit.databases import POSTGRES, postgres_database  # noqa: E402
from tests.kit.process import Process  # noqa: E402
from tests.kit.room import Room  # noqa: E402
from tests.kit.standin import StandIn  # noqa: E402


def pytest_addoption(parser):
    parser.addoption(
        "--long", action="store_true", help="run the kills, the fuzzing and the random play at length"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "long: runs only with --long, as it repeats a test at length")
    Process.forks = sys.platform == "linux"
    Room.real_workers = config.getoption("--long")
    examples = 400 if config.getoption("--long") else 40
    common = {
        "derandomize": True,
        "database": None,
        "deadline": None,
        "suppress_health_check": list(HealthCheck),
    }
    settings.register_profile("seeded", max_examples=examples, **common)
    settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Two more than there are cores, as the tests of real processes spend much of their time waiting."""
    return (os.cpu_count() or 1) + 2


def pytest_runtest_setup(item):
    if item.get_closest_marker("long") and not item.config.getoption("--long"):
        pytest.skip("for --long")


def pytest_collection_finish():
    """Spares the garbage collector from walking all that was imported, over and over."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
def real_workers(monkeypatch):
    monkeypatch.setattr(Room, "real_workers", True)


@pytest.fixture
def logged_errors():
    """Any error that the bot logs fails the test, unless the test takes it from this list."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(logging.Formatter().format(record))
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert errors == []


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("template") / "bot.db"
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrate(Address.of_file(file))).result()
    return file


@pytest.fixture
def postgres_url():
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    with postgres_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def either_url(request, tmp_path):
    """An empty database, of each kind in turn."""
    return (
        f"sqlite:///{tmp_path}/bot.db"
        if request.param == "sqlite"
        else request.getfixturevalue("postgres_url")
    )


@pytest.fixture
def address(migrated_file, tmp_path):
    return Address.of_file(shutil.copy(migrated_file, tmp_path / "bot.db"))


@pytest.fixture
async def discord():
    async with StandIn().running() as stand_in:
        yield stand_in


@pytest.fixture
def games():
    return None


@pytest.fixture
async def room(address, games, logged_errors):
    async with Room(address, games).open() as opened:
        yield opened


@pytest.fixture
async def spies(room):
    return await room.spies()


@pytest.fixture
async def pacts(room):
    return await room.pacts()
