"""The least of Discord's JSON that discord.py accepts."""

import time
from itertools import count

APPLICATION = 4242
EVERYTHING = (1 << 53) - 1 - 8  # All but Administrator.
WHEN = "2026-01-01T00:00:00+00:00"

_serial = count()


def snowflake():
    return (int(time.time() * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


def user(key):
    return {"id": str(key), "username": f"user{key % 1000}", "discriminator": "0", "avatar": None}


def member(key):
    return {"user": user(key), "roles": [], "joined_at": WHEN, "flags": 0, "permissions": "0"}


def application(**more):
    flags = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
    named = {"id": str(APPLICATION), "name": "Hooks", "description": "", "icon": None, "owner": user(1)}
    return named | flags | more


def guild(key, permissions):
    everyone = {"id": str(key), "name": "@everyone", "permissions": str(permissions), "colors": {}}
    return {"id": str(key), "name": "The Server", "owner_id": "1", "roles": [everyone]}


def channel(key, guild_id, parent=None, deny=0):
    base = {"id": str(key), "guild_id": str(guild_id), "name": "table", "type": 0, "position": 0}
    if parent is None:
        return base | {
            "permission_overwrites": [{"id": str(guild_id), "type": 0, "allow": "0", "deny": str(deny)}]
        }
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": WHEN}
    counts = {"message_count": 0, "member_count": 0, "owner_id": "1"}
    return base | counts | {"type": 11, "parent_id": str(parent), "thread_metadata": metadata}


def message(channel_id, body):
    blank = {"content": "", "embeds": [], "components": [], "attachments": [], "flags": 0, "type": 0}
    unsaid = {"mentions": [], "mention_roles": [], "mention_everyone": False, "pinned": False, "tts": False}
    times = {"timestamp": WHEN, "edited_timestamp": None}
    made = {"id": str(snowflake()), "channel_id": str(channel_id), "author": user(APPLICATION)}
    return edited(made | blank | unsaid | times, body) | {"flags": body.get("flags") or 0}


def edited(stored, body):
    stored.update(
        {key: body[key] or type(stored[key])() for key in ("content", "embeds", "components") if key in body}
    )
    return stored


def command(name, options, focused=None):
    top, *sub = name.split()
    kinds = {str: 3, int: 4, bool: 5}
    given = [
        {"name": k, "type": kinds[type(v)], "value": v, "focused": k == focused} for k, v in options.items()
    ]
    return {
        "id": "1",
        "type": 1,
        "name": top,
        "options": [{"name": sub[0], "type": 1, "options": given}] if sub else given,
    }


def interaction(kind, data, person, place, permissions, source=None):
    key = snowflake()
    return {
        "id": str(key),
        "token": f"token-{key}",
        "application_id": str(APPLICATION),
        "type": kind,
        "version": 1,
        "data": data,
        "guild_id": place["guild_id"],
        "channel_id": place["id"],
        "channel": place,
        "member": member(person),
        "app_permissions": str(permissions),
        "attachment_size_limit": 10 * 1024**2,
        "authorizing_integration_owners": {},
        **({"message": source} if source else {}),
    }
