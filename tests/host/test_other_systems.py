"""What differs on Windows, on macOS and under systemd, as far as it can be shown from anywhere."""

import os
import re
import signal
import ssl
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import asyncpg
import psutil
import pytest

from bot.host import first_run, network
from tests.kit.process import Process
from tests.kit.remote import GM, RemoteTable, eventually, text_of

UNIT = (Path(__file__).parents[2] / "deploy/hooks-and-pacts.service").read_text("utf-8")


@pytest.mark.parametrize("key", ["\x16", "\x16\x16", "\xe0R", "\x1b[2;2~"])
@pytest.mark.parametrize("paste", ["a.token", "\x16a.token", "\x1b[200~a.token\x1b[201~"])
def test_a_key_that_doesnt_paste_is_told_what_does(monkeypatch, capsys, tmp_path, key, paste):
    async def is_refused(_):
        return False

    typed = iter([key, paste])
    monkeypatch.setattr(first_run, "getpass", lambda _: next(typed))
    monkeypatch.setattr(first_run, "_is_refused", is_refused)
    monkeypatch.setattr(first_run, "config_folder", lambda: tmp_path)
    assert first_run.ask_for_token() == "a.token"
    assert "Nothing was pasted" in capsys.readouterr().out


def test_a_python_with_no_certificates_still_trusts_the_usual_authorities(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    context = network.trusted()
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)
    assert context.cert_store_stats()["x509_ca"] > 50


def test_an_untrusted_certificate_is_not_blamed_on_the_connection():
    place = type("Place", (), {"host": "example.com", "port": 443, "is_ssl": True})
    error = aiohttp.ClientConnectorCertificateError(place, ssl.SSLCertVerificationError("self-signed"))
    assert "SSL_CERT_FILE" in network.unreachable(error)
    assert "connection" in network.unreachable(ConnectionRefusedError())


def test_the_unit_has_a_home_that_it_may_read_and_stops_only_the_bot():
    (state,) = re.findall(r"^StateDirectory=(.+)", UNIT, re.MULTILINE)
    assert {f"Environment=HOME=/var/lib/{state}", "KillMode=mixed"} <= set(UNIT.splitlines())


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
async def test_an_export_finishes_though_every_process_is_told_to_stop(discord, tmp_path):
    async with Process(discord, tmp_path) as bot:
        table = await RemoteTable(discord).set_up()
        export = await table.command(GM, "campaign export")
        await eventually(psutil.Process(bot.child.pid).children)
        os.killpg(bot.child.pid, signal.SIGTERM)
        assert await bot.child.wait() == 0
    assert "The whole campaign" in text_of(export.messages[-1]), bot.log


async def test_the_doctor_names_a_database_that_cant_hold_every_script(discord, postgres_url, tmp_path):
    name = f"latin_{os.getpid()}"
    db = await asyncpg.connect(postgres_url)
    await db.execute(f"CREATE DATABASE {name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    try:
        host = Process(discord, tmp_path, DATABASE_URL=urlsplit(postgres_url)._replace(path=name).geturl())
        assert await host.run("doctor") == 1
        assert re.search(r"PROBLEM.*LATIN1.*createdb", host.log), host.log
    finally:
        await db.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await db.close()
