import random
import socket
from contextlib import suppress

# The system gives higher ones to new connections, which could take a port before its test does.
_PORTS = range(12_000, 32_000)


def free_port():
    while True:
        port = random.SystemRandom().choice(_PORTS)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
