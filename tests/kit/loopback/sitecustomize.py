"""On a process's PYTHONPATH, this points discord.py at the stand-in. The product has no switch for it."""

import os
import traceback

try:
    import discord.gateway
    import discord.http
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{os.environ['STAND_IN_PORT']}/api"
    gateway = yarl.URL(f"ws://127.0.0.1:{os.environ['STAND_IN_PORT']}/gateway")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
except BaseException:
    # Python would carry on, and the process would then talk to the real Discord.
    traceback.print_exc()
    os._exit(99)
