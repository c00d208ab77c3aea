"""What a tap costs: against an empty bot, in a long game, and in a large database."""

from benchmarks.load.rig import (
    PLAYERS,
    Cost,
    all_ok,
    empty_bot,
    klondike,
    percentile,
    spread,
    tally,
)
from benchmarks.load.seed import winnable_deals
from benchmarks.sizes import size
from engine.game import Game
from engine.moves import DRAW
from tests.standin.guests import flat_out, paced, timed

# The two sides of a ratio take turns, so that a noisy moment falls on both.
ROUNDS = size(3, 1)
TIMES_THE_EMPTY_BOT = 2.7
ABOUT_THE_SAME = 1.25


async def cpu(scale):
    async with klondike() as real, empty_bot() as empty, empty_bot("lean") as lean:
        for name, play in (
            (
                f"{PLAYERS} players, a tap each 3 s",
                lambda guests: paced(guests, size(9 * scale, 3)),
            ),
            ("flat out, 32 at once", lambda guests: flat_out(guests, int(size(3000, 200) * scale))),
        ):
            ours, theirs, floor = Cost(), Cost(), Cost()
            for _ in range(ROUNDS):
                await ours.add(real, play(real.guests))
                await theirs.add(empty, play(empty.guests))
                await floor.add(lean, play(lean.guests))
            taps, ratio = len(ours.turns), ours.ms / theirs.ms
            print(f"{name}: {tally(ours.turns, 'kind')}; {tally(ours.turns)}")
            print(
                f"  {ours.ms:.2f} ms a tap ({ours.workers * 1000 / taps:.2f} in child processes), "
                f"empty bot {theirs.ms:.2f} ms, or {floor.ms:.2f} ms if it sends as Klondike does"
            )
            cheap = ratio <= TIMES_THE_EMPTY_BOT and all_ok(ours.turns)
            yield f"{ratio:.2f} times the empty bot; at most {TIMES_THE_EMPTY_BOT}", cheap
            yield f"{ours.calls:,} API calls for {taps:,} taps", ours.calls == taps


class _Repeater:
    """Taps the buttons at these places in the first row, round and round."""

    def __init__(self, guest, places):
        self.guest, self.places, self.taps = guest, places, 0

    async def turn(self):
        board, place = self.guest.board, self.places[self.taps % len(self.places)]
        self.taps += 1
        tap = self.guest.player.press(board, board.controls[place]["custom_id"])
        return (await timed("move", tap))[0]


def _drawn(deck, rules, moves):
    return Game.load(deck, rules, f"{DRAW};" * moves)


async def long_game(scale):
    deals = [deal for deal in winnable_deals() if deal[1].draw == 1][: size(150, 5)]
    lengths, draw, undo = (20, 2000), 0, 2
    games = [_drawn(*deal, moves) for moves in lengths for deal in deals]
    async with klondike(open_games=games) as rig:
        groups = rig.guests[: len(deals)], rig.guests[len(deals) :]
        for name, places, laps in (
            ("Draw and Undo by turns", [draw, undo], max(int(5 * scale), 1)),
            ("15 Undos, then 15 Draws", [undo] * 15 + [draw] * 15, 1),
        ):
            short, long = costs = Cost(), Cost()
            some = len(deals) if laps > 1 else max(int(50 * scale), 5)
            for _ in range(ROUNDS):
                for cost, group in zip(costs, groups, strict=True):
                    guests = [_Repeater(guest, places) for guest in group[:some]]
                    await cost.add(rig, flat_out(guests, some * len(places) * laps, 1))
            ratio = long.ms / short.ms
            yield (
                f"{name}: {long.ms:.2f} ms at move 2,000, {short.ms:.2f} at move 20: {ratio:.2f}",
                ratio <= ABOUT_THE_SAME and all_ok(short.turns + long.turns),
            )
        await rig.bot.stop()
        await rig.bot.start()
        first = await _Repeater(groups[0][0], [draw]).turn()
        print(f"The very first tap after a restart: {first.seconds * 1000:.0f} ms")
        await rig.settle()
        for moves, group in zip(lengths, groups, strict=True):
            guests = [_Repeater(guest, [draw]) for guest in group[1:]]
            cold, warm = [percentile(await flat_out(guests, len(guests), 1), 0.5) for _ in "12"]
            print(f"A game's first tap after it, at move {moves:,}: {cold:.1f} ms; next {warm:.1f}")


async def large_database(scale):
    stored = int(size(1_000_000, 1000) * scale)
    async with klondike(stored=1000) as small, klondike(stored=stored) as large:
        few, many = Cost(), Cost()
        for _ in range(ROUNDS):
            for cost, rig in ((few, small), (many, large)):
                await cost.add(rig, paced(rig.guests, size(9 * scale, 3)))
        for count, cost, rig in ((1000, few, small), (stored, many, large)):
            mib = rig.bot.database.stat().st_size / 2**20
            print(f"{count:,} games, {mib:,.0f} MiB: {cost.ms:.2f} ms a tap; {spread(cost.turns)}")
        ratio = many.ms / few.ms
        yield f"ratio {ratio:.2f}", ratio <= ABOUT_THE_SAME and all_ok(few.turns + many.turns)
