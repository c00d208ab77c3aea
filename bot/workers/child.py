"""What runs in a child process: it reads calls from a socket, and answers each in turn."""

import os
import pickle
import signal
import socket
import sys
import threading
import traceback

HEAD = 8  # bytes, which give the length of the message that follows


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(HEAD) + message


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    parent = socket.socket(fileno=int(sys.argv[-1]))
    calls = parent.makefile("rb")
    try:
        while size := int.from_bytes(calls.read(HEAD)):
            parent.sendall(framed(_answer(calls.read(size))))
    finally:
        os._exit(0)


def _end_with_parent(pipe: int) -> None:
    """Nothing is written to the pipe. It closes however the bot ends, even in mid-call."""
    os.read(pipe, 1)
    os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, args = pickle.loads(call)
        return pickle.dumps((function(*args), None))
    except Exception as error:
        trace = traceback.format_exc()
        error.add_note(f"In the child process:\n{trace}")
        try:
            reply = pickle.dumps((None, error))
            pickle.loads(reply)
        except Exception:
            return pickle.dumps((None, RuntimeError(trace)))
        return reply


if __name__ == "__main__":
    main()
