"""simcord's page for testers, made over for players. It reaches inside simcord, whose version is pinned."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, ClassVar

from aiohttp import web
from simcord import ChannelHandle, Env, MemberActor, SetupError
from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.host.practice.typed import read_command
from bot.settings import BadSetting

_STATIC = Path(__file__).with_name("static")
_OURS = {"/table.js": "text/javascript", "/table.css": "text/css"}
_PICKED = 'dispatch("select", { control_key: key, values });'
# In simcord's files: each text, and what takes its place.
_REPLACED = {
    "/": {
        "</head>": '<link rel="stylesheet" href="/table.css">'
        '<script type="module" src="/table.js"></script></head>',
        "SimCord Preview": "Hooks &amp; Pacts: practice table",
        "SimCord preview": "Seats",
        "Preview viewport": "The table",
        "Viewing as": "Your seat",
    },
    "/selects.js": {
        "SimCord selection draft actions": "Your picks",
        '"SimCord selection draft"': '""',
        '"Apply"': '"Done"',
        "`${selected.length} selected. Choose ${minimum}–${maximum} options.`": '""',
    },
    # A menu forgets its pick, so that one move can be made twice running.
    "/select-drafts.js": {
        _PICKED: f"{_PICKED} if (!dropdown.modal && dropdown.maximum === 1) "
        "{ currentDrafts(key).delete(key); localRender(true); }"
    },
}
_TICK_SECONDS = 1
_LONGEST_STEP = 60  # After the computer has slept, the bot catches up a little at each tick.

for _part in ("embed_description", "embed_field_value"):  # As Discord shows them.
    _FIELD_POLICIES[_part] |= {"commands": True, "mentions": True, "subtext": True}


class _Server(PreviewServer):
    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | {path: path[1:] for path in _OURS}

    async def start(self) -> None:
        try:
            await super().start()
        except SetupError:
            raise BadSetting(f"Port {self._requested_port} can't be used. Try another --port.") from None

    async def _static(self, request: web.Request) -> Any:
        if kind := _OURS.get(request.path):
            text = (_STATIC / request.path[1:]).read_text("utf-8")
            return web.Response(text=text, content_type=kind, headers=self._SECURITY_HEADERS)
        response = await super()._static(request)
        for theirs, ours in _REPLACED.get(request.path, {}).items():
            response.text = response.text.replace(theirs, ours)
        return response


class Page(Preview):
    def __init__(
        self,
        env: Env,
        channel: ChannelHandle,
        seats: Sequence[MemberActor],
        clock: Callable[[], float],
        port: int | None = None,
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(seats),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = _Server(self, port or 0)
        self._clock = clock
        self._one_at_a_time = asyncio.Lock()  # simcord refuses a tick during a tap.
        self._newest: dict[str, int] = {}  # By tab: the latest message when it was last drawn.
        self._calls: dict[str, int] = {}  # By tab: how many calls the bot had made by then.

    async def __aenter__(self) -> "Page":
        await super().__aenter__()
        return self

    async def keep_time(self) -> None:
        """Advance simcord's clock, which would stand still and stop the bot's periodic work."""
        while not self._closed:
            async with self._one_at_a_time:
                behind = self._clock() - self.env.now().timestamp()
                await self.env.advance_time(min(max(behind, 0), _LONGEST_STEP))
                for tab in list(self._pages.values()):
                    if tab.id in self._pages and self._calls.get(tab.id) != len(self.env.http_requests):
                        self._publish(tab, reason="refresh")
            await asyncio.sleep(_TICK_SECONDS)

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        newest = max(self.env.backend.messages.get(self.channel.id, ()), default=0)
        if self._newest.get(page.id) != newest:
            page.target_id = page.window_end_id = None  # Back from wherever a link led.
        self._newest[page.id], self._calls[page.id] = newest, len(self.env.http_requests)
        self.capture_time = datetime.fromtimestamp(self._clock(), UTC)
        super()._publish(page, reason=reason)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._one_at_a_time:
            tab = self._get_page(context_id)
            kind, content = body.get("kind"), str(body.get("content", "")).strip()
            if kind in ("send_message", "run_command", "autocomplete_command"):
                body = {**body, "published_revision": tab.revision}  # Typing is never stale, as a tap can be.
            if kind == "send_message" and content.startswith("/"):
                body = {
                    **body,
                    "kind": "run_command",
                    **read_command(content, tab.command_catalog["entries"]),
                }
            return await super()._action(context_id, body)
