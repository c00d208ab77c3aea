"""The limit on open files. The usual 1,024 would let the table's pages use up Discord's share."""

import logging
import sys

_log = logging.getLogger(__name__)

WANTED = 8192


def allow_more_open_files() -> None:
    if sys.platform == "win32":
        return
    import resource

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = WANTED if most == resource.RLIM_INFINITY else min(most, WANTED)
    if now != resource.RLIM_INFINITY and now < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    if allowed < WANTED // 2:
        _log.warning(
            "Only %d files may be open, and each page takes one. Raise `ulimit -Hn`.", most
        )
