import re
from pathlib import Path

import pytest

from engine import load_game
from scripts.write_docs import pages
from tests.kit.table import SPIES, Table

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_the_generated_pages_are_current():
    stale = [path.name for path, text in pages().items() if path.read_text("utf-8") != text]
    assert stale == [], "Run: uv run python -m scripts.write_docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_homebrew_pages_examples_import():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/homebrew.md").read_text("utf-8"), re.DOTALL)
    assert [len(Table(SPIES).write(example).game.homebrew) for example in examples] == [1, 1, 1]


def test_the_contributing_pages_move_and_game_play():
    move, game = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/contributing.md").read_text("utf-8"), re.DOTALL
    )
    spies = Table(load_game((ROOT / "engine/games/in-love-and-war.toml").read_bytes() + move.encode()))
    assert spies.join("A", "2 1 1").move("A", "Go to Ground", dice=(1, 1))["A"].tracks == {"suspicion": 1}
    assert (
        Table(load_game(game.encode())).join("A", "2 1").move("A", "Crack It", dice=(3, 4)).roll.band
        == "clean"
    )


def test_the_architecture_pages_example_runs():
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL
    )
    names = {}
    exec(example, names)
    assert names["state"].characters[0].tracks == {"heat": 1}
