"""WebKitGTK and Firefox for tests, through as much of WebDriver as a game needs.

Playwright drives only its own builds of these. WebKitGTK has a WebDriver server, and Firefox takes
the same commands on its built-in Marionette port.
"""

import asyncio
import json
import os
import shutil
import signal
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from itertools import count

import aiohttp

from tests import children
from tests.browser import needed
from tests.ports import free_port

PATIENCE = 90
# Each command's name in Marionette, and its path in WebDriver.
_PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "Refresh": "refresh",
}


class Browser:
    def __init__(self, command):
        self._command = command

    async def goto(self, url):
        await self._command("Navigate", {"url": url})

    async def reload(self):
        await self._command("Refresh", {})

    async def evaluate(self, function, *args):
        script = f"return ({function})(...arguments)"
        return await self._command("ExecuteScript", {"script": script, "args": args})

    async def until(self, function, *args):
        """Wait for a function in the page to return something true, and return that."""
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while not (found := await self.evaluate(function, *args)):
            assert asyncio.get_running_loop().time() < deadline, (function, args)
            await asyncio.sleep(0.05)
        return found

    async def stroke(self, start, *rest):
        """Press the mouse at one point, move it through any others, and let go."""
        first, *moves = [
            {"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *rest)
        ]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        actions = [mouse | {"actions": [first, down, *moves, up]}]
        await self._command("PerformActions", {"actions": actions})


@asynccontextmanager
async def webkit(folder):
    driver = needed(shutil.which("WebKitWebDriver"), "WebKitWebDriver on PATH")
    async with AsyncExitStack() as stack:
        display, port = await stack.enter_async_context(_display(folder)), free_port()
        settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no GPU
        command = [driver, "--host=127.0.0.1", f"--port={port}"]
        process = stack.enter_context(_running(command, folder, settings))
        (await _connect(port, process))[1].close()
        timeout = aiohttp.ClientTimeout(PATIENCE)
        http = await stack.enter_async_context(aiohttp.ClientSession(timeout=timeout))

        async def post(path, body):
            async with http.post(f"http://127.0.0.1:{port}/{path}", json=body) as answer:
                assert answer.ok, await answer.text()
                return (await answer.json())["value"]

        session = (await post("session", {"capabilities": {}}))["sessionId"]
        yield Browser(lambda name, body: post(f"session/{session}/{_PATHS[name]}", body))


@asynccontextmanager
async def firefox(folder):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    program, port, numbers = needed(found, "Firefox on PATH"), free_port(), count()
    # With no names looked up, it reaches nothing but the test's own server.
    preferences = {"marionette.port": port, "network.dns.disabled": True}
    (folder / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(to)});\n' for name, to in preferences.items())
    )
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _running(command, folder, {}) as process:
        reader, writer = await _connect(port, process)

        async def receive():
            async with asyncio.timeout(PATIENCE):
                length = int((await reader.readuntil(b":"))[:-1])
                return json.loads(await reader.readexactly(length))

        async def send(name, body):
            message = json.dumps([0, next(numbers), f"WebDriver:{name}", body]).encode()
            writer.write(b"%d:%b" % (len(message), message))
            _, _, error, result = await receive()
            assert not error, error
            return result.get("value")

        try:
            await receive()  # its greeting
            await send("NewSession", {})
            yield Browser(send)
        finally:
            writer.close()


@asynccontextmanager
async def _display(folder):
    """Start an X server on a free display, and give that display's name."""
    program, told = needed(shutil.which("Xvfb"), "Xvfb on PATH"), folder / "display"
    with told.open("w") as file:
        command = [program, "-displayfd", str(file.fileno()), "-screen", "0", "1280x900x24"]
        with _running([*command, "-nolisten", "tcp"], folder, {}, [file.fileno()]) as process:
            async with asyncio.timeout(PATIENCE):
                while not told.read_text().endswith("\n"):
                    assert process.poll() is None, "Xvfb has stopped"
                    await asyncio.sleep(0.05)
            yield f":{told.read_text().strip()}"


@contextmanager
def _running(command, folder, settings, pass_fds=()):
    """Run a program with `folder` as its home, and afterwards end it with all that it started."""
    homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    env = os.environ | dict.fromkeys(homes, str(folder)) | settings
    process = children.start(command, env=env, pass_fds=pass_fds, start_new_session=True)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


async def _connect(port, process):
    async with asyncio.timeout(PATIENCE):
        while True:
            assert process.poll() is None, f"{process.args[0]} has stopped"
            with suppress(OSError):
                return await asyncio.open_connection("127.0.0.1", port)
            await asyncio.sleep(0.05)
