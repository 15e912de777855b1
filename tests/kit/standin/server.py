"""The REST side. It holds the bot to Discord's limits, and fails when it is told to."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from fnmatch import fnmatch

from aiohttp import web

from tests.kit import limits
from tests.kit.standin import payloads
from tests.kit.standin.exchanges import Exchange, Failure, Fault
from tests.kit.standin.gateway import Gateway

TOKEN = "stand-in.token.that-must-never-be-logged"


def _json(data, status=200, **headers):
    return web.Response(
        body=json.dumps(data), status=status, headers={"Content-Type": "application/json", **headers}
    )


class StandIn:
    def __init__(self, *, strict=True):
        self.gateway, self.strict, self.port = Gateway(), strict, 0
        self.exchanges, self.messages, self.commands = {}, {}, []
        self.nonces, self.channels = {}, {}
        self.locked, self.hidden, self.deleted = set(), set(), set()  # Of channels' ids, as `archived` is.
        self.faults, self.requests, self.violations = [], [], []
        self.archived, self.permissions, self.shards = set(), payloads.EVERYTHING, 1
        self.pages = {
            "/users/@me": payloads.user(payloads.APPLICATION),
            "/oauth2/applications/@me": payloads.application(),
            "/users/@me/guilds": [],
        }

    @asynccontextmanager
    async def running(self):
        app = web.Application(client_max_size=11 * 1024**2)
        app.add_routes(
            [web.get("/gateway", self.gateway.serve), web.route("*", "/api/{path:.*}", self._serve)]
        )
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        try:
            yield self
        finally:
            await runner.cleanup()
        assert self.violations == []

    def fail(self, request, **how):
        self.faults.append(Fault(request, **how))

    async def deliver(self, payload):
        self.channels[payload["channel_id"]] = payload["channel"]
        exchange = self.exchanges.setdefault(payload["token"], Exchange(payload))
        await self.gateway.dispatch(payload["guild_id"], "INTERACTION_CREATE", payload)
        return exchange

    async def _serve(self, request):
        method, path = request.method, "/" + request.match_info["path"]
        try:
            body = await self._body(request)
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=499)
        if self.strict:
            self.requests.append(f"{method} {path}")
        fault = next(
            (f for f in self.faults if f.times and fnmatch(f"{method} {path}", f.request)), Fault("")
        )
        fault.times -= 1
        try:
            if (
                not path.startswith(("/interactions", "/webhooks"))
                and request.headers["Authorization"] != f"Bot {TOKEN}"
            ):
                raise Failure(401)
            if fault.delay:
                await asyncio.sleep(fault.delay)
            fails = fault.status or fault.hang_up
            if fails and not fault.after:
                raise Failure(fault.status or 499, fault.code)
            answer = self._route(method, path, body)
            if fails:
                raise Failure(fault.status or 499, fault.code)
        except Failure as failure:
            if fault.hang_up:
                request.transport.close()
            error = {
                "code": failure.code,
                "message": "Refused by the stand-in",
                "retry_after": 0.2,
                "global": False,
            }
            return _json(error, failure.status, Via="1.1 google")
        except AssertionError as broken:
            self.violations.append(f"{method} {path}: {broken}")
            return _json({"code": 50035, "message": "Invalid Form Body"}, 400)
        return web.Response(status=204) if answer is None else _json(answer)

    async def _body(self, request):
        if request.content_type.startswith("multipart"):
            return json.loads((await request.post())["payload_json"])
        return json.loads(await request.read() or "null")

    def _route(self, method, path, body):
        match method, path.split("/")[1:]:
            case "POST", ["interactions", _, token, "callback"]:
                return self._callback(self.exchanges[token], body)
            case _, ["webhooks", _, token, *rest]:
                return self._webhook(method, self.exchanges[token], rest, body)
            case _, ["channels", channel, "messages", *rest]:
                return self._channel(method, channel, rest, body)
            case "GET", ["gateway", "bot"]:
                return {
                    "url": self.gateway.url,
                    "shards": self.shards,
                    "session_start_limit": {"max_concurrency": 1},
                }
            case "PUT", ["applications", _, "commands"]:
                for command in body if self.strict else ():
                    limits.check_command(command)
                known = {"id": "1", "application_id": "1", "description": ""}
                self.commands = [known | command for command in body]
                return self.commands
            case "GET", ["applications", _, "commands"]:
                return self.commands
            case "GET", _ if path in self.pages:
                return self.pages[path]
            case "GET", ["applications", _, "guilds", _, "commands"]:
                raise Failure(403, 50001)  # As for a server that has removed the app.
            case "GET" | "PATCH", ["channels", channel]:
                return self._channel_itself(method, channel, body)
        raise AssertionError("the stand-in has no such route")

    def _post(self, channel, body):
        if self.strict:
            limits.check_message(body)
        message = payloads.message(channel, body)
        self.messages[message["id"]] = message
        return message

    def _edit(self, message, body):
        if self.strict:
            limits.check_message(body)
        if message["id"] not in self.messages:
            raise Failure(404, 10008)
        return payloads.edited(self.messages[message["id"]], body)

    def _callback(self, exchange, body):
        if exchange.callback:
            raise Failure(400, 40060)
        if time.perf_counter() - exchange.sent > 3:
            raise Failure(404, 10062)
        if self.strict:
            limits.check_callback(body)
        kind, data, source = body["type"], body.get("data") or {}, exchange.payload.get("message")
        if kind in (4, 5):
            exchange.original = self._post(exchange.payload["channel_id"], data)
        elif kind in (6, 7):
            exchange.original = self._edit(source, data)
        exchange.callback, exchange.delay = body, time.perf_counter() - exchange.sent
        exchange.answered.set()
        answer = {"id": exchange.payload["id"], "type": exchange.payload["type"]}
        if kind not in (4, 7):
            return {"interaction": answer}
        answer["response_message_id"] = exchange.original["id"]
        return {"interaction": answer, "resource": {"type": kind, "message": exchange.original}}

    def _is_loading(self, message):
        return message["id"] in self.messages and not (message["content"] or message["embeds"])

    def _webhook(self, method, exchange, rest, body):
        if not exchange.callback:
            raise Failure(404, 10015)
        original = exchange.original
        if method == "GET":
            return original
        if method == "DELETE":
            if not self.messages.pop(original["id"], None):
                raise Failure(404, 10008)
            return None
        if rest or (exchange.callback["type"] == 5 and self._is_loading(original)):
            exchange.edited = True
            return self._edit(original, body)  # A follow-up fills a placeholder, whose privacy stands.
        exchange.followups.append(self._post(exchange.payload["channel_id"], body))
        return exchange.followups[-1]

    def _own_post(self, channel, body):
        nonce = body.get("nonce", "")
        assert len(nonce) <= 25
        if body.get("enforce_nonce") and nonce in self.nonces:
            return self.nonces[nonce]
        message = self.nonces[nonce] = self._post(channel, body)
        if exchange := self.exchanges.get(f"token-{nonce.partition('-')[0]}"):
            exchange.followups.append(message)
        return message

    def _check_access(self, channel):
        if channel in self.deleted:
            raise Failure(404, 10003)
        if channel in self.hidden or not self.permissions & 1 << 10:
            raise Failure(403, 50001)

    def _channel_itself(self, method, channel, body):
        self._check_access(channel)
        if channel not in self.channels:
            raise Failure(404, 10003)
        if method == "PATCH":
            assert body == {"archived": False}
            if channel in self.locked:
                raise Failure(403, 160005)
            self.archived.discard(channel)
        return self.channels[channel]

    def _channel(self, method, channel, rest, body):
        self._check_access(channel)
        pinning = "pins" in rest
        needs = 1 << 51 if pinning else 1 << 11 if method == "POST" else 0
        if self.permissions & needs != needs:
            raise Failure(403, 50013)
        if method == "POST":
            self.archived.discard(channel)
            return self._own_post(channel, body)
        if channel in self.archived:
            raise Failure(400, 50083)
        message = self._edit({"id": rest[-1]}, body or {})
        if pinning:
            message["pinned"] = method == "PUT"
        elif method == "DELETE":
            del self.messages[message["id"]]
        return message if method == "PATCH" else None
