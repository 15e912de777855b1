"""The bot's connection to Discord, and what to tell a host when there is none."""

import ssl

import aiohttp
import certifi
import discord


def trusted() -> ssl.SSLContext:
    """The system's certificates, and Mozilla's too: python.org's Python for macOS comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(limit=0, ssl=trusted())  # No limit, as in discord.py's own.


def plain_client() -> discord.Client:
    """For a few requests, with no play."""
    return discord.Client(intents=discord.Intents(guilds=True), connector=connector())


def unreachable(error: Exception) -> str:
    if isinstance(error, ssl.CertificateError):
        return (
            f"Discord's certificate isn't trusted here ({error}). Check this computer's date. If a proxy or "
            "an antivirus inspects connections, set SSL_CERT_FILE in the environment to its certificate."
        )
    return f"Discord can't be reached ({error}). Check this computer's connection, and try again."
