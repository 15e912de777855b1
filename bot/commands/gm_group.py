"""/gm. The engine checks who is a GM at each use: Discord drops permissions set on a subcommand."""

from bot.interaction.routing.registry import group

gm = group("gm", "For this campaign's GMs")
