"""A worker starts for each job, so it must not load the libraries that are slow to import."""

import subprocess
import sys


def test_an_import_an_export_and_a_map_need_neither_sqlalchemy_nor_discord():
    code = """
import sys
import bot.interaction.workers.child, bot.store.exports.unpacking, bot.store.exports.packing
import bot.cards.story.recap, bot.cards.sheets.hooks, bot.hookmap.picture
import engine.rulebook.library.revision, engine.play.new_rules
print(sorted({"sqlalchemy", "discord"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
