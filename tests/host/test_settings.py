import logging

import pytest

from bot.host.hosted import Hosted
from bot.settings import BadSetting, load_settings


@pytest.fixture(autouse=True)
def folders(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.settings.config_folder", lambda: tmp_path / "config")
    monkeypatch.setattr("bot.settings.data_folder", lambda: tmp_path / "data")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c",
        'DISCORD_TOKEN = "a.b-c"  \r\n',
        "# mine\r\n\r\nexport DISCORD_TOKEN='a.b-c' # secret\r\n",
        "  discord_token=Bot a.b-c\r",
        "set DISCORD_TOKEN=“a.b-c”",
        '$env:DISCORD_TOKEN="Bot <a.b-c>"',
    ],
)
def test_env_files_as_people_write_them(tmp_path, text, encoding):
    (tmp_path / ".env").write_bytes(text.encode(encoding))
    assert load_settings({}).token == "a.b-c"


def test_the_environment_beats_the_local_file_which_beats_the_saved_one(tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/.env").write_text(
        "DISCORD_TOKEN=saved\nLOG_LEVEL=error\nDATABASE_URL=sqlite:///saved.db"
    )
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\nLOG_LEVEL=warning\nSHARD_COUNT=2")
    settings = load_settings({"SHARD_COUNT": "8", "SHARD_IDS": "0, 4-6"})
    assert (settings.token, settings.log_level, settings.shard_count, settings.shard_ids) == (
        "saved",
        logging.WARNING,
        8,
        [0, 4, 5, 6],
    )
    assert settings.database.file == tmp_path / "config/saved.db"
    assert "saved" not in repr(settings).replace("saved.db", "")


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_postgres_urls_as_hosts_give_them(scheme):
    address = load_settings({"DATABASE_URL": f"{scheme}://me:hunter2@db/hooks?sslmode=require"}).database
    assert (address.url.drivername, dict(address.url.query), "hunter2" in str(address)) == (
        "postgresql+asyncpg",
        {"ssl": "require"},
        False,
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("\n\nhunter2.hunter2", "Line 3 .* NAME=value"),
        ("DISCORD_TOKEN: hunter2", "Line 1"),
        ("DISCORD_TOKEN=hunter2 hunter2", "has a space"),
        ("DATABASE_URL=hunter2", "is not a URL"),
        ("DATABASE_URL=mysql://me:hunter2@db/x", "SQLite and PostgreSQL"),
        ("DATABASE_URL=sqlite://", "three slashes"),
        ('DATABASE_URL="sqlite:///C:\\new\\table.db"', "backslash"),
        ("DATABASE_URL=postgresql://me:my@hunter2@db/x", "%40"),
        ("DATABASE_URL=postgresql://me:hunter2@db/x?sslrootcert=a", "PGSSLROOTCERT"),
        ("LOG_LEVEL=loud", "DEBUG, INFO"),
        ("PRIVACY_URL=ask me", "must be a link"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_echoed(tmp_path, text, reason):
    (tmp_path / ".env").write_text(text)
    with pytest.raises(BadSetting, match=reason) as refused:
        load_settings({})
    assert "hunter2" not in str(refused.value)


async def test_the_host_sets_the_quotas_that_concern_disk():
    bot = Hosted(load_settings({"CAMPAIGNS_PER_SERVER": "7", "HISTORY_MB_PER_SERVER": "2"}))
    assert (bot.services.campaigns_per_server, bot.services.history_quota) == (7, 2 * 1024**2)
    await bot.http.connector.close()
    with pytest.raises(BadSetting, match="HISTORY_MB_PER_SERVER is “lots”"):
        load_settings({"HISTORY_MB_PER_SERVER": "lots"})
