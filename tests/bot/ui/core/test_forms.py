import io

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.ui.core.forms import FormSender


async def test_a_strict_reader_gets_each_part_whole_at_every_try():
    text, picture, got = '{"content": "7♥\r\n--x"}', bytes(range(256)) * 200 + b"\r\n--", []

    async def read(request):
        form = await request.post()
        file = form["files[0]"]
        got.append((form["payload_json"], file.filename, file.content_type, file.file.read()))
        return web.Response(status=204)

    app = web.Application()
    app.router.add_post("/", read)
    file = {"name": "files[0]", "filename": "board.png", "content_type": "image/png"}
    fields = [{"name": "payload_json", "value": text}, file | {"value": io.BytesIO(picture)}]
    async with TestServer(app) as server, aiohttp.ClientSession() as session:
        sender = FormSender(session, fields)
        for _ in range(2):
            async with sender.request("POST", str(server.make_url("/")), data=None) as response:
                assert response.status == 204
    assert got == [(text, "board.png", "image/png", picture)] * 2
