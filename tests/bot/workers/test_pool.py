import asyncio
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from bot.play.games.dealer import Dealer
from bot.workers.pool import WorkerFailed, Workers, WorkersBusy
from bot.workers.supervisor import Supervisor
from engine import BadDeal, Rules, read_deck
from engine.rules import Difficulty
from engine.solver import speed
from engine.solver.dealing import fresh_deal

ROOT = Path(__file__).parents[3]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
# Jobs are source text for `exec`, so that a worker need not import this module and pytest.
DIE_ONCE = "import os\nif not os.path.exists({0!r}): open({0!r}, 'w').close(); os._exit(1)"
HAS_NUMBA = "'numba' in __import__('sys').modules"
HOLD = "import os, time\nwhile not os.path.exists({0!r}): time.sleep(0.005)"


@pytest.fixture
async def start(monkeypatch):
    monkeypatch.setenv("KLONDIKE_FAST", "0")
    started = []
    yield lambda count: started.append(Workers(count)) or started[-1]
    for workers in started:
        await workers.close()


async def queued(*jobs):
    tasks = [asyncio.ensure_future(job) for job in jobs]
    await asyncio.sleep(0)
    return tasks


async def test_results_and_errors_come_back_from_one_lasting_process(start):
    workers = start(1)
    deal = await workers.run(fresh_deal, Rules(), Difficulty.EASY, 1, quick=True)
    assert deal == fresh_deal(Rules(), Difficulty.EASY, 1)
    pids = workers.pids
    with pytest.raises(BadDeal, match="not a card"):
        await workers.run(read_deck, "nonsense")
    with pytest.raises(TypeError, match="pickle"):
        await workers.run(eval, "__import__('threading').Lock()")
    await workers.run(print, "noise on standard output")
    assert await workers.run(bytes, 3_000_000) == bytes(3_000_000)
    assert workers.pids == pids != [os.getpid()] and len(pids) == 1


async def test_a_worker_is_light_and_has_no_token(start, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "not a real one")
    monkeypatch.setenv("DISCORD_CLIENT_SECRET", "nor this")
    workers = start(1)
    modules = await workers.run(eval, "set(__import__('sys').modules)")
    assert not modules & {"discord", "click", "bot.cli", "PIL", "aiohttp", "asyncio"}
    assert await workers.run(os.getenv, "DISCORD_TOKEN") is None
    assert await workers.run(os.getenv, "DISCORD_CLIENT_SECRET") is None


@posix
async def test_a_worker_has_low_priority_and_ignores_ctrl_c(start):
    workers = start(1)
    pid = await workers.run(os.getpid)
    os.kill(pid, signal.SIGINT)
    assert await workers.run(os.getpid) == pid
    assert psutil.Process(pid).nice() == min(19, psutil.Process().nice() + 10)
    assert (os.getsid(pid), os.getpgid(pid)) == (os.getsid(0), pid)  # priority holds in a session


async def test_a_quick_job_does_not_wait_for_slow_ones(start, tmp_path):
    workers, gate = start(2), tmp_path / "gate"
    slow = await queued(*(workers.run(exec, HOLD.format(str(gate))) for _ in range(3)))
    assert await workers.run(abs, -1, quick=True) == 1
    assert workers.waiting == 2
    gate.touch()
    await asyncio.gather(*slow)
    assert workers.waiting == 0


async def test_the_line_is_bounded_and_quick_jobs_go_first(start, tmp_path):
    workers, gate = start(1), tmp_path / "gate"
    workers.max_waiting = 2
    clock = time.perf_counter_ns
    held, slow, dropped, quick = await queued(
        workers.run(exec, HOLD.format(str(gate))),
        workers.run(clock),
        workers.run(os._exit, 1),
        workers.run(clock, quick=True),
    )
    with pytest.raises(WorkersBusy):
        await workers.run(clock)
    dropped.cancel()
    await asyncio.wait([dropped])
    assert workers.waiting == 2
    gate.touch()
    await held
    assert await quick < await slow


async def test_a_cancelled_jobs_answer_goes_to_nobody_else(start, tmp_path):
    workers, gate = start(1), tmp_path / "gate"
    (held,) = await queued(workers.run(exec, HOLD.format(str(gate))))
    held.cancel()
    gate.touch()
    assert await workers.run(abs, -2) == 2


async def test_a_dead_worker_is_replaced_and_its_job_tried_once_more(start, tmp_path):
    workers = start(1)
    first = await workers.run(os.getpid)
    await workers.run(exec, DIE_ONCE.format(str(tmp_path / "died")))
    with pytest.raises(WorkerFailed):
        await workers.run(os._exit, 1)
    idle = await workers.run(os.getpid)
    psutil.Process(idle).kill()
    assert await workers.run(os.getpid) not in (first, idle)


async def test_a_hung_worker_is_replaced(start):
    workers = start(1)
    hung = await workers.run(os.getpid)
    workers.wall_seconds = 0.2
    with pytest.raises(WorkerFailed, match="seconds, twice"):
        await workers.run(time.sleep, 60)
    workers.wall_seconds = 30
    assert await workers.run(os.getpid) != hung
    assert not psutil.pid_exists(hung)


async def test_closing_ends_the_processes_and_fails_their_jobs(start):
    workers = start(2)
    await asyncio.gather(workers.run(int), workers.run(int, quick=True))
    pids = workers.pids
    jobs = await queued(workers.run(time.sleep, 60), workers.run(time.sleep, 60))
    await workers.close()
    results = await asyncio.gather(*jobs, return_exceptions=True)
    assert [type(result) for result in results] == [WorkerFailed] * 2
    assert len(pids) == 2 and workers.pids == [] and not any(map(psutil.pid_exists, pids))


async def test_a_spare_starts_only_for_a_slow_job_or_a_quick_one_kept_waiting(start, tmp_path):
    workers, gate = start(2), tmp_path / "gate"
    workers.overdue_seconds = 60
    (first,) = set(await asyncio.gather(*(workers.run(os.getpid, quick=True) for _ in "123")))
    assert workers.pids == [first]
    workers.overdue_seconds = 0.01
    (held,) = await queued(workers.run(exec, HOLD.format(str(gate)), quick=True))
    spare = await workers.run(os.getpid, quick=True)
    gate.touch()
    await held
    assert await workers.run(os.getpid) == spare != first


async def test_a_quick_job_is_not_left_waiting_for_a_spare_to_start(start, monkeypatch, tmp_path):
    workers, gate = start(2), tmp_path / "gate"
    first = await workers.run(os.getpid, quick=True)
    (tmp_path / "sitecustomize.py").write_text("import time; time.sleep(600)")
    monkeypatch.syspath_prepend(tmp_path)
    held, waiting = await queued(
        workers.run(exec, HOLD.format(str(gate)), quick=True), workers.run(os.getpid, quick=True)
    )
    async with asyncio.timeout(60):
        while len(workers.pids) < 2:
            await asyncio.sleep(0.01)
    gate.touch()
    await held
    assert await waiting == first


async def test_an_idle_spare_is_ended_and_a_busy_one_is_not(start, tmp_path):
    workers, gate = start(2), tmp_path / "gate"
    first, spare = await workers.run(os.getpid, quick=True), await workers.run(os.getpid)
    await workers.end_idle()
    assert workers.pids == [first, spare]
    workers.spare_idle_seconds = 0
    await workers.run(int)
    (held,) = await queued(workers.run(exec, HOLD.format(str(gate))))
    await workers.end_idle()
    gate.touch()
    await held
    assert workers.pids == [first, spare]
    await workers.end_idle()
    assert workers.pids == [first] and not psutil.pid_exists(spare)
    assert await workers.run(os.getpid) not in (first, spare)


async def test_the_first_worker_is_ended_only_to_drop_the_compiled_loops(start):
    workers = start(1)
    workers.first_idle_seconds = 0
    first = await workers.run(os.getpid, light=True)
    await workers.end_idle()
    assert await workers.run(os.getpid, quick=True) == first
    await workers.run(int, light=True)
    await workers.end_idle()
    assert workers.pids == []


async def test_tending_ends_the_spares(start):
    workers = start(2)
    await workers.run(int, quick=True)
    workers.spare_idle_seconds = 0.05
    tending, slow = await queued(workers.tend(), workers.run(os.getpid))
    async with asyncio.timeout(60):
        while psutil.pid_exists(await slow):
            await asyncio.sleep(0.01)
    tending.cancel()
    assert len(workers.pids) == 1


async def test_the_compiled_search_is_loaded_for_the_first_job_that_needs_it(start, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setenv("KLONDIKE_FAST", "1")
    workers, others = start(1), psutil.Process().children()
    workers.load_seconds = 25
    await workers.warm()
    assert psutil.Process().children() == others
    assert (await Dealer(workers).deal(Rules(), Difficulty.MEDIUM)).plan
    assert not await workers.run(eval, HAS_NUMBA, light=True)
    assert not await workers.run(speed.is_loading)
    search = "type(__import__('sys').modules['engine.solver.speed'].fastest().search).__module__"
    assert (await workers.run(eval, search)).startswith("numba")


@pytest.mark.parametrize("warming", [False, True])
async def test_jobs_run_while_the_search_still_compiles(start, monkeypatch, tmp_path, warming):
    (tmp_path / "numba.py").write_text("import time; time.sleep(600)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("KLONDIKE_FAST", "1")
    workers = start(1)
    workers.load_seconds = 600 if warming else 0.01
    tasks = await queued(*([workers.warm()] if warming else []))
    assert (await workers.run(fresh_deal, Rules(), Difficulty.WINNABLE, quick=True)).plan
    assert await workers.run(speed.is_loading)
    await workers.close()
    await asyncio.gather(*tasks)


def test_one_pool_serves_several_event_loops_and_idles_without_tasks(monkeypatch):
    monkeypatch.setenv("KLONDIKE_FAST", "0")
    workers, before = Workers(1), set(threading.enumerate())

    async def use():
        return await workers.run(os.getpid), len(asyncio.all_tasks())

    try:
        assert asyncio.run(use()) == asyncio.run(use()) == (workers.pids[0], 1)
        for thread in set(threading.enumerate()) - before:
            thread.join(10)
            assert not thread.is_alive()
    finally:
        asyncio.run(workers.close())


def test_a_busy_worker_exits_when_its_parent_is_killed():
    parent_code = """
import asyncio
from bot.workers.pool import Workers
job = "import os; print(os.getpid(), flush=True)\\nwhile True: pass"
asyncio.run(Workers(1).run(exec, job))
"""
    command, environment = [sys.executable, "-c", parent_code], os.environ | {"KLONDIKE_FAST": "0"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stderr.readline()))
        parent.kill()
        try:
            # The worker shares this pipe, so it ends only once the worker has gone too.
            assert parent.communicate(timeout=20)[1] == b""
        except subprocess.TimeoutExpired:
            worker.kill()
            raise


async def test_a_child_is_reaped_even_if_stopping_it_is_cancelled():
    loop, free, child = asyncio.get_running_loop(), threading.Event(), Supervisor("worker")
    pid = await child.call(600, os.getpid)
    loop.set_default_executor(threads := ThreadPoolExecutor(1))
    threads.submit(free.wait)
    (stopping,) = await queued(child.stop())
    stopping.cancel()
    await asyncio.wait([stopping])
    free.set()
    await asyncio.to_thread(int)  # which waits its turn
    assert not psutil.pid_exists(pid)


def test_there_is_at_least_one_worker():
    with pytest.raises(ValueError, match="at least one worker"):
        Workers(0)
