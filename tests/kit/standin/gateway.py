"""The gateway: sessions by shard, which can be dropped and resumed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.kit.standin import payloads


class Session:
    def __init__(self, socket, shard):
        self.socket, self.shard, self.sent, self.sequence = socket, shard, deque(maxlen=200), 0

    async def dispatch(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": name, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self):
        self.sessions, self.url, self.resumes = {}, "", 0
        self._changed = asyncio.Condition()

    async def connected(self, shard=0):
        async with asyncio.timeout(60), self._changed:
            await self._changed.wait_for(
                lambda: shard in self.sessions and not self.sessions[shard].socket.closed
            )

    async def dispatch(self, guild, name, data):
        count = next(iter(self.sessions.values())).shard[1]
        await self.sessions[(int(guild) >> 22) % count].dispatch(name, data)

    async def drop(self):
        for session in self.sessions.values():
            await session.socket.close(code=4000)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        with suppress(ConnectionError):
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._receive(socket, **frame.json())
        return socket

    async def _receive(self, socket, op, d):
        if op == 1:
            await socket.send_json({"op": 11, "d": None})
        elif op == 2:
            shard = d.get("shard", [0, 1])
            session = Session(socket, shard)
            ready = {"user": payloads.user(payloads.APPLICATION), "guilds": [], "shard": shard}
            await session.dispatch(
                "READY", ready | {"session_id": str(shard[0]), "resume_gateway_url": self.url}
            )
            self.sessions[shard[0]] = session
        elif op == 6:
            session, self.resumes = self.sessions[int(d["session_id"])], self.resumes + 1
            session.socket = socket
            for sequence, frame in list(session.sent):
                if sequence > d["seq"]:
                    await socket.send_str(frame)
            await session.dispatch("RESUMED", {})
        async with self._changed:
            self._changed.notify_all()
