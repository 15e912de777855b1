"""Files to and from the real process."""

from aiohttp import web

from tests.kit.standin import StandIn, payloads


class StandInWithFiles(StandIn):
    def __init__(self, **options):
        super().__init__(**options)
        self.attached, self.received = {}, []  # By people, and from the bot.

    async def _serve(self, request):
        if request.path in self.attached:
            return web.Response(body=self.attached[request.path])
        return await super()._serve(request)

    async def _body(self, request):
        if request.content_type.startswith("multipart"):
            self.received.append((await request.post())["files[0]"].file.read())
        return await super()._body(request)


async def upload(table, person, name, data, file_name="file", option="file"):
    """Run a command whose one option is a file."""
    key = str(payloads.snowflake())
    table.stand_in.attached[path := f"/api/attachments/{key}"] = data
    url = f"http://127.0.0.1:{table.stand_in.port}{path}"
    command = payloads.command(name, {option: key})
    command["options"][0]["options"][0]["type"] = 11
    attachment = {"id": key, "filename": file_name, "size": len(data), "url": url, "proxy_url": url}
    return await table.send(2, command | {"resolved": {"attachments": {key: attachment}}}, person)
