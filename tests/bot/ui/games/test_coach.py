"""The stock in one tap, the coach, and the review's steps."""

import pytest

from engine import Game, Rules, read_deck
from engine.choices import offers
from engine.coach.advice import Suggestion
from engine.coach.analysis import Analysis, Blame, LosingMove, Point
from engine.coach.marking import Marks
from engine.coach.mistakes import Mistake
from engine.coach.reasons import Aim, Reason
from engine.moves import DRAW
from engine.solver import Verdict
from engine.solver.review import Review
from tests.bot.ranked import won_slowly
from tests.world import EASY, WINS, buttons, components, labels, score, text

DECK = WINS[0]["deck"]  # shows 9♦ Q♦ 2♥ 2♠ 2♦ 4♠ 5♣, and draws 3♠ 7♦ J♥ A♠ 4♥ …


async def test_look_through_is_free_at_no_score_and_then_stock_cards_are_one_tap(world, alice):
    board = await alice.slash("new", deal=DECK)
    assert not any(label.startswith("»") for label in labels(board))
    assert "Ace of spades" not in board.attachments[0].description
    await alice.tap(board, "Look through")
    assert "Score 0 · 25 moves" in board.content and "Looked through" in board.content
    assert "Look through" not in labels(board) and "assisted" not in board.content
    await alice.tap(board, "» A♠ → home")
    assert "Stock: A♠ → home; 2♠ went home." in board.content and score(board) == 25
    assert world.sql("SELECT log FROM games")[0][0].endswith(";d,d,d,d,AS f,2S f;")
    assert "Score 0 · 25 moves" in (await alice.tap(board, "Undo")).content


async def test_a_stock_move_that_needs_a_recycle_shows_and_pays_its_cost(alice):
    await alice.slash("new", deal=DECK)
    board = await alice.slash("move", moves="look, stock as home")
    assert score(board) == 25
    await alice.pick(board, "Stock: 3♠ → home (-100)")
    assert score(board) == 10  # down to nothing, and then the card's own points


async def test_an_unseen_stock_card_cannot_be_asked_for(world, alice):
    board = await alice.slash("new", deal=DECK)
    in_stock = await alice.send_id(board, "k1:t:1:0:move:AS f")
    face_down = await alice.send_id(board, "k1:t:1:0:move:AH f")
    assert in_stock.content.replace("♠", "♥") == face_down.content
    assert world.sql("SELECT log FROM games") == [("",)]


@pytest.mark.parametrize("text_only", [False, True])
async def test_a_setting_hides_the_tray(alice, text_only):
    await alice.slash("settings", text_only=text_only)
    board = await alice.tap(await alice.slash("new", deal=DECK), "Look through")

    def described():
        return board.content if text_only else board.attachments[0].description

    assert "Jack of hearts" in described() or "Jack hearts" in described()
    await alice.tap(await alice.slash("settings"), "Tray hidden")
    await alice.tap(board, "More")
    assert "Jack" not in described()


async def test_the_rows_stay_as_moves_come_and_go(alice):
    board = await alice.slash("new", deal=DECK)
    rows = [len(components(board))]
    for label in ("Draw", "Next playable", "A♠ → home", "Draw", "Undo", "Undo", "Hint"):
        rows.append(len(components(await alice.tap(board, label))))
    assert set(rows) == {4}


async def test_the_coach_names_a_button_and_why_and_is_help(world, alice):
    world.dealer.deck = DECK
    board = await alice.slash("daily")
    await alice.tap(await alice.tap(board, "More"), "Coach")
    assert "this game will count for 0 points" in board.content
    await alice.tap(board, "Yes, go on")
    (label,) = [name for name, item in buttons(board).items() if item.get("emoji")]
    assert f"💡 **{label}**: " in board.content and "the coach wins about" in board.content
    assert world.sql("SELECT assisted, moves FROM games") == [(1, 0)]


async def test_the_coach_says_the_same_whatever_is_hidden(world, alice, monkeypatch):
    async def here(function, *args, **_):
        return function(*args)

    # A worker's coach grows stronger once it is compiled, which could fall between the two games.
    monkeypatch.setenv("KLONDIKE_FAST", "0")
    monkeypatch.setattr(world.workers, "run", here)
    cards = DECK.split()
    # Card 8 is turned up on the way, when the 2♠ follows its Ace home.
    hidden = [n for n in range(28) if n not in (0, 2, 5, 8, 9, 14, 20, 27)]
    other = [cards[hidden[-1 - hidden.index(n)]] if n in hidden else cards[n] for n in range(52)]
    said = []
    for deck in (cards, other):
        world.dealer.deck = " ".join(deck)
        await alice.slash("play")
        for moves in ("look", "stock as home"):
            await alice.slash("move", moves=moves)
        said.append((await alice.slash("coach")).content)
        await alice.resign()
    assert said[0] == said[1] and "Next best move: " in said[0]


async def test_a_review_steps_through_its_decisions_with_one_job(world, alice, monkeypatch):
    await alice.slash("settings", auto_play=False)
    await alice.slash("new", deal=EASY)
    await alice.slash("move", moves="d, d, d")
    await alice.resign()
    game = Game.start(read_deck(EASY), Rules())
    played, better = offers(game.position)[0]._replace(move=DRAW), offers(game.position)[0]
    advised = Suggestion(better, Reason(Aim.TURNS_UP))
    first = Mistake(0, played, advised, None, 0.9, 0.7, True, 0, 20)
    second = first._replace(moves=2, before=0.7, after=0.1)
    lost = LosingMove(2, played, Blame.MISTAKE, second)
    points = (Point(0, 0.9), Point(1, 0.7), Point(3, 0.1))
    jobs = [
        (
            Review(Verdict.LOSS, Verdict.WIN, 2, 3, None, ""),
            Analysis(points, (first, second), Marks(0.42, {}), lost),
        )
    ]

    async def analysis(*_):
        return jobs.pop()

    monkeypatch.setattr(world.services.adviser, "analysis", analysis)
    review = await alice.slash("review")
    assert "**Accuracy 42%.** Move 3, Draw, lost the game. It was a mistake" in review.content
    assert "2 of 2" in review.content and buttons(review)["Next"]["disabled"]
    assert (await alice.tap(review, "Previous")).id == review.id
    assert "1 of 2" in review.content and "from 90% to 70%" in review.content
    await alice.slash("settings", text_only=True)
    await alice.tap(review, "Next")
    assert not review.attachments and "Column 7" in text(review) and "began at 90%" in text(review)
    assert "from move 2" in (await alice.tap(review, "Play on from here")).content


async def test_stats_judge_unassisted_games_once(world, alice):
    world.dealer.deck = DECK
    for hint in (False, True):
        await alice.slash("play")
        for moves in ("look", "stock as home", "d, d, d"):
            await alice.slash("move", moves=moves)
        if hint:
            await alice.slash("hint")
        await alice.resign()
    await alice.slash("stats")
    assert [row[0] for row in world.sql("SELECT judged FROM results")] == [1, 0]
    world.sql("UPDATE results SET accuracy = 0.37 WHERE judged")
    stats = await alice.slash("stats")
    assert "averages 37%" in stats.attachments[0].description


async def test_a_review_shows_where_the_points_went_beside_par(world, alice):
    world.dealer.par = 600
    review = await alice.tap(await won_slowly(alice), "Review")
    assert "You earned 625: 520 for cards home, 105 for cards turned up" in review.content
    assert "**1 recycle cost you 100.**" in review.content and "75 short of par" in review.content


async def test_stats_name_the_costliest_habit_and_what_to_do(world, alice):
    world.dealer.deck = DECK
    for _ in range(2):
        await alice.slash("play")
        for moves in ("look", "stock as home", ", ".join("d" * 40), ", ".join("d" * 40)):
            await alice.slash("move", moves=moves)
        await alice.resign()
    said = (await alice.slash("stats")).content
    assert "Costliest habit in the last 2 games" in said and "Check the tray before you" in said


async def test_an_accuracy_from_before_habits_were_kept_is_worked_out_again(world, alice):
    await won_slowly(alice)
    world.sql("UPDATE results SET judged = 1, accuracy = 0.01")
    await alice.slash("stats")
    assert world.sql("SELECT accuracy > 0.5, habits IS NOT NULL FROM results") == [(1, 1)]
