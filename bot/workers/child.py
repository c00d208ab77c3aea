"""A worker process: reads jobs on standard input and answers each on standard output."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import IO

HEAD = 8  # bytes, which give the length of the message that follows


def framed(message: bytes) -> bytes:
    return len(message).to_bytes(HEAD) + message


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(framed(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message. Raises EOFError once the other side has gone."""
    head = pipe.read(HEAD)
    message = pipe.read(int.from_bytes(head))
    if len(head) < HEAD or len(message) < int.from_bytes(head):
        raise EOFError
    return message


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move standard input and output aside, so that a stray print or read can't touch them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    requests, replies = take_pipes()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()

    from engine.solver import speed

    speed.load_in_background()
    try:
        while True:
            send(replies, _answer(jobs.get()))
    except OSError:
        os._exit(0)


def _listen(requests: IO[bytes], jobs: "queue.SimpleQueue[bytes]") -> None:
    """The pipe closes however the bot ends, and then so does this process, even mid-job."""
    try:
        while True:
            jobs.put(receive(requests))
    finally:
        os._exit(0)


def _answer(job: bytes) -> bytes:
    try:
        function, args = pickle.loads(job)
        return pickle.dumps((function(*args), None))
    except Exception as error:
        trace = traceback.format_exc()
        error.add_note(f"In the worker:\n{trace}")
        try:
            reply = pickle.dumps((None, error))
            pickle.loads(reply)
        except Exception:
            return pickle.dumps((None, RuntimeError(trace)))
        return reply


if __name__ == "__main__":
    main()
