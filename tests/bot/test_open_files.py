import subprocess
import sys

import pytest

from bot.open_files import WANTED
from bot.web.limits import MOST_SOCKETS, MOST_STRANGERS

SCRIPT = """
import resource, sys
from bot.open_files import allow_more_open_files
resource.setrlimit(resource.RLIMIT_NOFILE, (256, int(sys.argv[1])))
allow_more_open_files()
print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(("most", "warns"), [(1024, True), (4096, False)])
def test_the_limit_is_raised_as_far_as_allowed(most, warns, pytestconfig):
    command = [sys.executable, "-c", SCRIPT, str(most)]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (int(done.stdout), "ulimit -Hn" in done.stderr) == (most, warns)


def test_a_host_who_is_not_warned_has_room_for_every_page_and_for_discord():
    assert 2 * MOST_SOCKETS <= WANTED // 2
    assert MOST_SOCKETS + 3 * MOST_STRANGERS <= WANTED // 2 - 500
