import re
from pathlib import Path

import engine


def test_the_engines_python_names_no_game_move_track_or_condition():
    words = set()
    for game in engine.built_in_games().values():
        words |= {game.id, game.name}
        for table in (game.moves, game.tracks, game.conditions, game.stats, game.tolls):
            words |= {*table, *(entry.name for entry in table.values())}
    words -= {"HP", "strike", "Strike"}  # Ordinary words too.
    named = re.compile("|".join(rf"\b{re.escape(word)}\b" for word in words), re.IGNORECASE)
    sources = list(Path(engine.__file__).parent.rglob("*.py"))
    assert len(sources) > 20
    assert [(path.name, found) for path in sources if (found := named.findall(path.read_text("utf-8")))] == []
