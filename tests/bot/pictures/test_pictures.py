import pickle
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PIL import ImageChops

from bot.pictures.board import board_picture, win_picture
from bot.pictures.podium import Placing, podium_picture
from bot.pictures.replay import replay_job
from bot.pictures.review import Chances, chances_picture, review_picture
from bot.pictures.stats import stats_picture
from bot.words.piles import alt_text
from render.themes import THEMES
from tests.render.samples import BUSIEST, BUSIEST_MARKS, DEAL, WON, decoded, draw_board

CHANCES = Chances([(0, 0.4), (20, 0.8), (21, 0.3), (60, 0)], decisions=[20, 50], current=20)


@pytest.fixture
def services():
    """Its painter keeps each job, and runs it as another process would get it."""

    async def run(*job):
        jobs.append(pickle.dumps(job))
        function, *args = pickle.loads(jobs[-1])
        return function(*args)

    jobs = []
    return SimpleNamespace(painter=SimpleNamespace(run=run), jobs=jobs)


async def test_a_board_comes_with_its_alt_text(services):
    moved, arrow = BUSIEST_MARKS["moved"], BUSIEST_MARKS["hint"]
    picture = await board_picture(services, BUSIEST, "dark", moved=moved, arrow=arrow, tray=True)
    assert decoded(picture.data) == decoded(draw_board(BUSIEST, "dark", tray=True, **BUSIEST_MARKS))
    assert picture[1:] == ("board.png", alt_text(BUSIEST, True))


async def test_a_win_says_its_facts(services):
    picture = await win_picture(services, "classic", [("Score", "685"), ("Time", "6:41")])
    assert picture[1:] == ("win.png", "A win: all 52 cards are home. Score 685, Time 6:41.")


async def test_whoever_draws_needs_no_catalogue(services):
    await board_picture(services, DEAL, "classic", tray=True)
    await win_picture(services, "classic", ())
    await review_picture(services, DEAL, "classic", CHANCES)
    jobs = [*services.jobs, pickle.dumps((replay_job("classic"), [DEAL, WON], [(), ()]))]
    script = (
        "import pickle, sys\n"
        "for function, *args in map(pickle.loads, pickle.load(sys.stdin.buffer)):\n"
        "    print(function(*args)[1:3].decode())\n"
        "print({'babel', 'bot'} & set(sys.modules))"
    )
    shown = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(jobs))
    assert shown.split() == [b"PN", b"PN", b"PN", b"IF", b"set()"]


async def test_a_podium_names_each_place_without_markup():
    picture = await podium_picture("Race", "", [Placing(1, "a_b", "Won"), Placing(2, "c", "Lost")])
    assert picture.alt == "A podium. Place 1: a_b, Won. Place 2: c, Lost."
    assert (await podium_picture("Race", "", [])).alt == "A podium. It is empty."


async def test_stats_say_how_accuracy_went():
    picture = await stats_picture("Ace", (), [], "dark", accuracy=[0.5, 0.9])
    assert picture.alt.endswith("Accuracy went from 50% to 90%, and averages 70%.")


async def test_a_review_is_the_board_with_its_arrow_over_the_graph(services):
    arrow = BUSIEST_MARKS["hint"]
    whole = await review_picture(services, BUSIEST, "dark", CHANCES, arrow=arrow)
    graph = await chances_picture(services, "dark", CHANCES)
    picture = decoded(whole.data)
    assert picture.crop((0, 0, 768, 648)) == decoded(draw_board(BUSIEST, "dark", hint=arrow))
    assert picture.crop((0, 648, *picture.size)) == decoded(graph.data)
    assert graph.alt == (
        "The chance of winning began at 40%, peaked at 80% and ended at 0%. At move 20 it was 80%."
    )
    assert whole.alt.endswith(graph.alt) and "Column 7" in whole.alt and len(whole.alt) <= 1024


async def test_a_decision_is_marked_at_its_move_and_the_current_one_stressed(services):
    async def graph(**marks):
        chances = Chances(CHANCES.points, **marks)
        return decoded((await chances_picture(services, "classic", chances)).data)

    plain, marked = await graph(), await graph(decisions=[20])
    left, top, right, bottom = ImageChops.difference(plain, marked).getbbox()
    # A third of the way from 108 to 724, and four fifths of the way from 210 up to 82.
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((313, 108), abs=2)
    stressed = await graph(decisions=[20], current=20)
    assert stressed.getpixel((313, 190)) == THEMES["classic"].hint != marked.getpixel((313, 190))


async def test_decisions_in_a_row_do_not_hide_each_other(services):
    flat = Chances([(0, 0.5), (200, 0.5)])
    plain, marked = [
        decoded((await chances_picture(services, "classic", chances)).data)
        for chances in (flat, flat._replace(decisions=[198, 199, 200]))
    ]
    left, _, right, _ = ImageChops.difference(plain, marked).getbbox()
    assert right - left >= 3 * 34 and right <= 754


async def test_a_graph_needs_a_point(services):
    assert (await chances_picture(services, "classic", Chances([(0, 1)]))).data[1:4] == b"PNG"
    with pytest.raises(ValueError, match="at least one point"):
        await chances_picture(services, "classic", Chances([]))
