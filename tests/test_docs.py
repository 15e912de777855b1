import re
from pathlib import Path

import pytest

from engine import load_game
from engine.rulebook.loader import game_source
from scripts import write_keys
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


def test_the_reference_of_keys_is_current():
    assert write_keys.PAGE.read_text("utf-8") == write_keys.page(), "Run: uv run python -m scripts.write_keys"


def examples(page):
    return re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_homebrew_pages_examples_import():
    table = Table(SPIES)
    for example in examples("homebrew.md"):
        table.write(example)
    assert list(table.game.homebrew) == ["take-the-fall", "call-it-in", "cold-eye"]
    assert table.game.playbooks[-1].name == "Fixer"


def test_the_contributing_pages_move_plays():
    (move,) = examples("contributing.md")
    spies = Table(load_game(game_source(SPIES.id) + move.encode()))
    assert spies.join("A", "2 1 1").move("A", "Go to Ground", dice=(1, 1))["A"].tracks == {"suspicion": 1}


def test_the_games_pages_game_plays_and_its_excerpts_are_true():
    game, *excerpts = examples("games.md")
    table = Table(load_game(game.encode())).join("A", "2 1")
    assert table.move("A", "Crack It", dice=(3, 4)).roll.band == "clean"
    whole = (ROOT / "docs/games/night-kitchen.toml").read_text("utf-8")
    assert [excerpt for excerpt in excerpts if excerpt.strip() not in whole] == []


def test_the_architecture_pages_example_runs():
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL
    )
    names = {}
    exec(example, names)
    assert names["state"].characters[0].tracks == {"heat": 1}
