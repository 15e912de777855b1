"""The bot runs outside the checkout, from a wheel and from a git URL."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kit.process import Process
from tests.kit.remote import ANGE, RemoteTable, eventually

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV") or shutil.which("uv")


def run(*command, cwd=ROOT):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(params=["wheel", pytest.param("git", marks=pytest.mark.long)])
def script(request, tmp_path):
    if not UV or not shutil.which("git"):
        pytest.skip("needs uv and git")
    if request.param == "wheel":
        run(UV, "build", "--wheel", "--out-dir", tmp_path)
        (source,) = tmp_path.glob("*.whl")
    else:
        repository = tmp_path / "repository"
        shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
        for step in ("init", "add .", "-c user.name=Test -c user.email=test@example.com commit -m Test"):
            run("git", *step.split(), cwd=repository)
        source = f"git+{repository.as_uri()}"
    (tmp_path / "pins.txt").write_text(
        run(UV, "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes")
    )
    run(UV, "venv", "--python", sys.executable, tmp_path / "venv")
    install = UV, "pip", "install", "--no-compile-bytecode"
    run(*install, "--python", tmp_path / "venv", "-c", tmp_path / "pins.txt", source)
    return next((tmp_path / "venv").glob("*/hooks-and-pacts*"))


async def test_an_installed_bot_migrates_plays_and_draws(discord, script, tmp_path):
    async with Process(discord, tmp_path, [script]):
        table = await RemoteTable(discord).set_up()
        await table.play()
        drawn = await table.command(ANGE, "map")
        await eventually(lambda: any(m["embeds"] and "image" in m["embeds"][0] for m in drawn.messages))
    without_extra = Process(discord, tmp_path, [script])
    assert (await without_extra.run("practice"), '".[practice]"' in without_extra.log) == (2, True)
