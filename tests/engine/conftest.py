import pytest

from tests.kit.table import PACTS, SPIES, Table


@pytest.fixture
def table():
    return Table(SPIES).join("Ange", "2 1 1").join("Beatrice", "1 2 1").join("Chise", "0 1 3")


@pytest.fixture
def pacts():
    return Table(PACTS).join("Mira", "2 1 0 -1").join("Noor", "-1 0 1 2")
