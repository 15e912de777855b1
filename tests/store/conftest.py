import pytest

from bot.store.address import Address


@pytest.fixture
def either(either_url, tmp_path):
    return Address.parse(either_url, tmp_path)


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("bot.store.maintenance.backups.data_folder", lambda: tmp_path)
    monkeypatch.setattr("bot.store.maintenance.drafts.data_folder", lambda: tmp_path)
