"""A host that reaches Discord only through HTTPS_PROXY."""

import asyncio
import base64
import shutil
import ssl
import subprocess
from contextlib import suppress

import pytest
from yarl import URL

from tests.faults.scene import SMALL, dealt, plays_on
from tests.standin import BotProcess, StandIn

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")

PASSWORD = "s3cr%40t-w%C3%B6rd"
CREDENTIALS = base64.b64encode("host:s3cr@t-wörd".encode())


async def relay(reader, writer, port):
    async def copy(source, sink):
        with suppress(OSError):
            while data := await source.read(2**16):
                sink.write(data)
        sink.close()

    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))


class Network:
    """The stand-in behind TLS, with its API at 127.0.0.1 and gateway at localhost, and a proxy."""

    def __init__(self, discord):
        self.discord, self._plain_port = discord, URL(discord.api_url).port
        self.arrived = 0  # connections that reached the stand-in, by any way
        self.tunnels = []  # the host of each that the proxy made

    async def front(self, reader, writer):
        self.arrived += 1
        await relay(reader, writer, self._plain_port)

    async def proxy(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        if b"Proxy-Authorization: Basic %s\r\n" % CREDENTIALS not in head:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
            return writer.close()
        self.tunnels.append(head.split()[1].decode().partition(":")[0])
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return await relay(reader, writer, URL(self.discord.api_url).port)


@pytest.fixture
async def network(tmp_path):
    making = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem "
        "-out cert.pem -subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1,DNS:localhost"
    )
    await asyncio.to_thread(
        subprocess.run, making.split(), cwd=tmp_path, check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    async with StandIn() as discord:
        network = Network(discord)
        async with (
            await asyncio.start_server(network.front, "127.0.0.1", 0, ssl=tls) as front,
            await asyncio.start_server(network.proxy, "127.0.0.1", 0) as proxy,
        ):
            port, network.proxy_port = (each.sockets[0].getsockname()[1] for each in (front, proxy))
            discord.api_url = f"https://127.0.0.1:{port}/api/v10"
            discord.gateway_url = f"wss://localhost:{port}/gateway"
            yield network


def bot_behind(network, folder, password=PASSWORD, **settings):
    proxy = f"http://host:{password}@127.0.0.1:{network.proxy_port}"
    settings |= SMALL | {"HTTPS_PROXY": proxy, "SSL_CERT_FILE": folder / "cert.pem"}
    return BotProcess(network.discord, folder, KLONDIKE_LOG_LEVEL="DEBUG", **settings)


async def play(bot):
    ann = bot.discord.player("Ann", bot.discord.add_server().channel)
    await plays_on(bot, ann, await dealt(ann))
    assert bot.discord.violations == []


async def test_calls_answers_and_the_gateway_all_take_the_proxy(network, tmp_path):
    async with bot_behind(network, tmp_path) as bot:
        await play(bot)
        assert set(network.tunnels) == {"127.0.0.1", "localhost"}
        await network.discord.until(lambda: network.arrived == len(network.tunnels))
    assert "s3cr" not in bot.output


async def test_no_proxy_exempts_only_the_hosts_that_it_names(network, tmp_path):
    async with bot_behind(network, tmp_path, NO_PROXY="example.org, 127.0.0.1") as bot:
        await play(bot)
    assert set(network.tunnels) == {"localhost"}


async def test_a_proxy_that_refuses_is_named_without_its_password(network, tmp_path):
    bot = bot_behind(network, tmp_path, "wrong-word").launch()
    assert await bot.exit_code() == 1
    assert bot.output.endswith(
        f"Error: Can't reach Discord at {network.discord.api_url} through the proxy "
        f"http://127.0.0.1:{network.proxy_port}: Proxy Authentication Required\n"
    )
    assert "wrong-word" not in bot.output
    assert network.arrived == 0
