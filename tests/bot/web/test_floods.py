"""Connections that never sign in, or do it badly, and the players beside them."""

import asyncio
from contextlib import suppress

import pytest
import pytest_asyncio

from bot import listening, monitoring
from bot.web import limits
from tests.bot.web.site import BOB
from tests.cycles import left_in_cycles
from tests.ports import free_port

pytestmark = pytest.mark.asyncio(loop_scope="session")

SIGN_IN = "POST /sign-in HTTP/1.1\r\nHost: table\r\nOrigin: {origin}\r\n"
SOCKET = (
    "GET /socket HTTP/1.1\r\nHost: table\r\nOrigin: {origin}\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
STALLED = {
    "nothing": "",
    "half a head": SIGN_IN,
    "half a sign-in": SIGN_IN + 'Content-Length: 99\r\n\r\n{"link',
    "a whole request": "GET /nothing HTTP/1.1\r\nHost: table\r\n\r\n",
    "a socket": SOCKET,
}


@pytest_asyncio.fixture(loop_scope="session")
async def dial(site, monkeypatch):
    """`await dial(text)` connects and sends it. No time limit is met unless a test sets one."""
    monkeypatch.setattr(listening, "SECONDS", 600)
    monkeypatch.setattr(limits, "GREETING_SECONDS", 600)
    writers = []

    async def dial(text):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.relay.port)
        writers.append(writer)
        writer.write(text.replace("{origin}", site.origin).encode())
        return reader, writer

    yield dial
    for writer in writers:
        writer.close()


async def closed(reader):
    with suppress(ConnectionError):
        await asyncio.wait_for(reader.read(), 20)


async def sign_in(site, link):
    async with site.http.post(f"{site.url}/sign-in", json={"link": link}) as answer:
        return answer.status, await answer.json()


@pytest.mark.parametrize("sent", STALLED)
async def test_a_stalled_connection_is_closed_in_time(dial, monkeypatch, sent):
    monkeypatch.setattr(listening, "SECONDS", 0.05)
    reader, _ = await dial(STALLED[sent])
    await closed(reader)
    assert reader.at_eof() or reader.exception()


@pytest.mark.parametrize("sent", STALLED)
async def test_a_flood_loses_its_oldest_and_keeps_no_player_out(site, dial, monkeypatch, sent):
    monkeypatch.setattr(limits, "MOST_STRANGERS", 8)
    await site.restart()
    seated = await site.sit()
    flood = [await dial(STALLED[sent]) for _ in range(12)]
    for reader, _ in flood[:4]:
        await closed(reader)
    _, signed = await sign_in(site, await site.services.sign_ins.new_link(BOB))
    for line in (seated, await site.connect(signed["token"])):
        assert (await line.ask("draw"))["board"]["version"] == 1


async def test_silent_connections_do_not_push_out_a_sign_in_under_way(site, dial, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STRANGERS", 8)
    await site.restart()
    reader, _ = await dial(SOCKET)
    await reader.readuntil(b"\r\n\r\n")
    flood = [await dial("") for _ in range(12)]
    await closed(flood[3][0])
    assert not (reader.at_eof() or reader.exception())


async def test_sockets_that_never_sign_in_take_no_players_place(site, dial, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SOCKETS", 1)
    reader, _ = await dial(SOCKET)
    assert b" 101 " in await reader.readline()
    assert "board" in (await site.sit()).first


async def test_wrong_links_are_slowed_and_a_right_one_is_not(site, monkeypatch):
    monkeypatch.setattr(limits, "SIGN_INS_AT_ONCE", 2)
    monkeypatch.setattr(limits, "SIGN_INS_A_SECOND", 0.001)
    await site.restart()
    assert [(await sign_in(site, "wrong"))[0] for _ in range(3)] == [403, 403, 429]
    link = await site.services.sign_ins.new_link(BOB)
    assert [(await sign_in(site, link))[0] for _ in range(2)] == [200, 429]


@pytest.mark.parametrize(
    "rest",
    [
        "Content-Encoding: gzip\r\nContent-Length: 12\r\n\r\nnot gzip, no",
        "Content-Encoding: br\r\nContent-Length: 2\r\n\r\nno",
        "Transfer-Encoding: chunked\r\n\r\n2\r\nno\r\nno size\r\n",
        "Content-Length: some\r\n\r\n",
        "no header\r\n\r\n",
    ],
)
async def test_a_broken_request_gets_a_400_and_no_traceback(dial, caplog, rest):
    reader, _ = await dial(SIGN_IN + rest)
    assert b" 400 " in await reader.readline()
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("sent", [SOCKET.replace("AAAA", "~"), SIGN_IN + "Expect: ~\r\n\r\n"])
async def test_a_header_that_is_no_text_gets_a_400_and_no_traceback(site, dial, caplog, sent):
    reader, writer = await dial("")
    writer.write(sent.format(origin=site.origin).encode().replace(b"~", b"\xff"))
    assert b" 400 " in await reader.readline()
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("sent", ["half a sign-in", "a socket"])
async def test_a_dropped_sign_in_leaves_no_traceback(site, dial, caplog, sent):
    reader, writer = await dial(STALLED[sent])
    writer.write_eof()
    await closed(reader)
    assert "board" in (await site.sit()).first
    assert "Traceback" not in caplog.text


async def test_the_monitoring_port_is_limited_too(site, monkeypatch):
    monkeypatch.setattr(listening, "SECONDS", 600)
    monkeypatch.setattr(monitoring, "_MOST_CONNECTIONS", 8)
    port = free_port()
    async with monitoring.Monitor(site.db).serving("127.0.0.1", port, lambda: True):
        flood = [await asyncio.open_connection("127.0.0.1", port) for _ in range(9)]
        await closed(flood[0][0])
        async with site.http.get(f"http://127.0.0.1:{port}/health") as answer:
            assert answer.status == 200
        for _, writer in flood:
            writer.close()


async def test_moves_leave_nothing_for_the_garbage_collector(site):
    await site.deal()
    line, moves = await site.sit(), 20
    with left_in_cycles() as garbage:
        for _ in range(moves):
            await line.ask("draw")
    assert line.board["taps"] == moves and len(garbage) < moves
