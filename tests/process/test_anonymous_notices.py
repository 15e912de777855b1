"""An X-card or a new line is posted exactly once, or its author is told that it wasn't."""

import asyncio
from itertools import product

from tests.kit.remote import ANGE, GM, RemoteTable, eventually, is_private, text_of
from tests.kit.standin import payloads

NOTICES = {"x-card": ({}, "asked the table to pause"), "lines add": ({"text": "spiders"}, "A new line")}
FAILURES = [
    *({"status": status} for status in (400, 401, 403, 404, 429, 500, 503)),
    *({"status": status, "after": True} for status in (500, 503)),
    {"hang_up": True},
    {"hang_up": True, "after": True},
    {"delay": 3.1},
]
LASTING = [
    {"status": 403, "times": 99},
    {"status": 503, "times": 99},
    {"status": 503, "after": True, "times": 99},
    {"hang_up": True, "times": 99},
]
LATE = {"delay": 1.7}  # The reply is deferred, and so takes two calls.
CASES = [
    *({"post": fault} for fault in FAILURES + LASTING),
    *({"reply": fault} for fault in FAILURES),
    *({"post": LASTING[0], "reply": fault} for fault in FAILURES[:-1]),
    *({"post": LASTING[0] | LATE, "edit": fault} for fault in FAILURES),
    *({"post": LATE, call: fault} for call in ("reply", "edit") for fault in FAILURES),
]


async def use(discord, table, command, case):
    options, _ = NOTICES[command]
    payload = payloads.interaction(
        2, payloads.command(command, options), ANGE, table.place, discord.permissions
    )
    calls = {
        "post": f"POST /channels/{table.place['id']}/messages",
        "reply": f"POST /interactions/{payload['id']}/*",
        "edit": f"PATCH /webhooks/*/{payload['token']}/*",
    }
    for call, fault in case.items():
        discord.fail(calls[call], **fault)
    return await discord.deliver(payload)


def shown(discord, table):
    return [m for m in discord.messages.values() if m["channel_id"] == table.place["id"]]


async def test_whatever_befalls_each_call(discord, bot):
    uses = list(product(CASES, NOTICES))
    tables = [RemoteTable(discord) for _ in uses]
    for table in tables:
        await table.say(GM, "campaign start", game="sealed-pacts")
    exchanges = []
    for table, (case, command) in zip(tables, uses, strict=True):
        exchanges.append(await use(discord, table, command, case))
        await asyncio.sleep(0.03)
    await asyncio.wait_for(exchanges[-3].answered.wait(), 20)
    assert await bot.stop() == 0  # It finishes what is in flight.

    for table, (case, command), exchange in zip(tables, uses, exchanges, strict=True):
        posts = [m for m in shown(discord, table) if NOTICES[command][1] in text_of(m)]
        told = " ".join(map(text_of, exchange.messages))
        assert all(map(is_private, exchange.messages)), case
        post = case.get("post", {})
        if post.get("times"):
            assert ("NOT have seen" in told or "NOT seen" in told, "was you" in told) == (True, False), case
            assert len(posts) == post.get("after", 0), case
        else:
            assert (len(posts), "NOT" in told) == (1, False), case
            # Past three seconds Discord takes no first response, and a late one that fails has little left.
            assert "was you" in told or ("reply" in case and not exchange.callback), case


async def test_an_x_card_delivered_again_is_posted_once(discord, bot):
    table = RemoteTable(discord)
    exchange = await use(discord, table, "x-card", {})
    await exchange.answered.wait()
    await bot.stop()
    await bot.start()
    await discord.deliver(exchange.payload)
    await eventually(lambda: sum("/callback" in request for request in discord.requests) == 2)
    assert [is_private(message) for message in shown(discord, table)] == [False, True]


async def test_forty_x_cards_at_once_are_one_notice(discord, bot):
    table = RemoteTable(discord)
    replies = await asyncio.gather(*(table.say(1000 + n, "x-card") for n in range(40)))
    assert all("It is up" in text_of(reply) for reply in replies)
    assert sum(not is_private(message) for message in shown(discord, table)) == 1
