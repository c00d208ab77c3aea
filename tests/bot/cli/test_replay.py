import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Position, Rules, read_deck
from engine.view import view_of
from tests.bot.cli.printed import results
from tests.render.samples import draw_board, unpacked

ROOT = Path(__file__).parents[3]
WINS_FILE = ROOT / "tests/data/wins.jsonl"
WINS = [json.loads(line) for line in WINS_FILE.read_text().splitlines()]
DECK = WINS[0]["deck"]
ACE_HOME = WINS[0]["moves"][:22]  # 21 draws, then the Ace of hearts
THEN_LEGAL = ["d", "2H f", "3H 6", "AH 4"]


def line(**keys):
    return json.dumps({"deck": DECK, "draw": 1} | keys, ensure_ascii=False) + "\n"


def test_every_winning_line_wins_with_its_score(klondike):
    run = klondike("replay", WINS_FILE)
    assert run.exit_code == 0
    assert [(r["won"], r["score"], r["error"]) for r in results(run)] == [
        (True, win["score"], None) for win in WINS
    ]


def test_there_is_no_auto_play(klondike):
    (result,) = results(klondike("replay", stdin=line(moves=ACE_HOME, note="ignored")))
    assert result == {"score": 10, "won": False, "legal": THEN_LEGAL, "error": None}


def test_a_refused_move_describes_the_position_before_it(klondike):
    run = klondike("replay", stdin=line(moves=[*ACE_HOME, "2h 1", "2H f"]))
    (result,) = results(run)
    assert (run.exit_code, result["score"], result["legal"]) == (0, 10, THEN_LEGAL)
    assert result["error"].startswith('Move 23 ("2h 1"): 2♥ can\'t go on 9♦')


@pytest.mark.parametrize(
    ("keys", "score", "can_draw"),
    [
        ({"moves": ["d"] * 24, "passes": 1}, 0, False),
        ({"moves": ["d"] * 24, "passes": None, "scoring": None}, 0, True),
        ({"moves": ["d"] * 24, "scoring": "vegas"}, -52, False),
        ({"moves": ["d"] * 8, "draw": "3", "passes": 1.0}, 0, False),
        ({"moves": ", ".join(ACE_HOME), "deck": DECK.split()}, 10, True),
    ],
)
def test_options_are_read(klondike, keys, score, can_draw):
    (result,) = results(klondike("replay", stdin=line(**keys)))
    assert (result["error"], result["score"], "d" in result["legal"]) == (None, score, can_draw)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_from_windows_is_read(klondike, encoding):
    game = line(moves=[*ACE_HOME, "2♥ → home"], note="\u2028\u0a0a")
    text = f"\n{game}  \n{game.strip()}".replace("\n", "\r\n")
    run = klondike("replay", stdin=text.encode(encoding))
    assert (run.exit_code, [result["score"] for result in results(run)]) == (0, [25, 25])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("{\n", "not JSON"),
        ("[1]\n", "not a JSON object"),
        ("[" * 100_000 + "\n", "nested too deep"),
        (line(deck=None), '"deck" is missing'),
        (line(draw=None), '"draw" is missing'),
        (line(deck=DECK[:-3]), "is missing K♠"),
        (line(deck=7), '"deck" is text'),
        (line(draw=2), "draw must be 1 or 3"),
        (line(draw=True), "not true"),
        (line(passes=1.5), "not 1.5"),
        (line(scoring="golf"), "scoring must be one of"),
        (line(scoring=[]), '"scoring" is a name'),
        (line(moves=["d", 3]), '"moves" is text'),
    ],
    ids=lambda text: text[-20:],
)
def test_a_line_that_is_no_game_stops_no_other(klondike, bad, cause):
    run = klondike("replay", stdin=f"{line()}\n{bad}{line()}")
    first, second, third = results(run)
    assert (run.exit_code, first["error"], third) == (1, None, first)
    assert second["error"].startswith("Line 3: ")
    assert cause in second["error"]
    assert run.stderr == f"Error: {second['error']}\n"


def test_the_image_is_the_last_position(klondike):
    assert klondike("replay", "--image", "a.png", stdin=line(moves=["d"]) + line()).exit_code == 0
    dealt = Position.deal(read_deck(DECK), Rules())
    assert unpacked(Path("a.png").read_bytes()) == unpacked(draw_board(view_of(dealt)))


@pytest.mark.parametrize(
    ("games", "image", "cause"),
    [
        (line(), "nowhere/a.png", "Can't write"),
        (line(), "games.jsonl", "would overwrite"),
        ("", "a.png", "no game to draw"),
    ],
    ids=["no folder", "the input", "no game"],
)
def test_an_image_that_cannot_be_made_is_one_line(klondike, games, image, cause):
    Path("games.jsonl").write_text(games)
    run = klondike("replay", "games.jsonl", "--image", image)
    assert (run.exit_code, len(run.stderr.splitlines())) == (1, 1)
    assert cause in run.stderr
    assert Path("games.jsonl").read_text() == games


def test_the_command_line_starts_without_the_heavy_libraries():
    script = (
        "import sys; from bot.cli import main\n"
        "for command in ('--help', 'replay'): main([command], standalone_mode=False)\n"
        "sys.exit(' '.join({'discord', 'aiohttp', 'PIL', 'numba'} & set(sys.modules)) or 0)"
    )
    command = [sys.executable, "-c", script]
    run = subprocess.run(command, cwd=ROOT, input=line(), capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert '"won": false' in run.stdout


@pytest.mark.parametrize("command", ["replay", "solve"])
def test_a_line_over_the_limit_is_refused_and_the_next_is_read(klondike, command):
    run = klondike(command, stdin=line(note="x" * 1_000_000) + line(), KLONDIKE_FAST="0")
    long, usual = results(run)
    assert long["error"].startswith("Line 1: A line has at most 1,000,000 characters.")
    assert (run.exit_code, usual.get("error")) == (1, None)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's always-full device")
@pytest.mark.parametrize("command", ["replay", "solve", "--help"])
def test_output_to_a_full_disk_is_one_line(command, monkeypatch):
    monkeypatch.setenv("KLONDIKE_FAST", "0")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "w") as full:
        run = subprocess.run(
            [sys.executable, "-m", "bot", command],
            cwd=ROOT,
            input=line().encode(),
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert run.stderr == b"Error: Can't write the output: No space left on device.\n"
    assert run.returncode == 1
