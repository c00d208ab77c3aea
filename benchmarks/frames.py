"""CPU time and size of a board, against the same board composed in RGB and saved by Pillow."""

import copy
import statistics
import time
from functools import cache
from io import BytesIO

import psutil
from PIL import Image

from benchmarks.sizes import size
from render import board, scene
from render.animation import draw_replay
from render.board import warm
from render.sprites import sprites_for
from render.themes import THEMES
from render.win import compose_win, draw_win
from tests.render.samples import (
    BUSIEST,
    BUSIEST_MARKS,
    CAPTIONS,
    LONGEST,
    cards,
    draw_board,
    won_games,
)

FACTS = [("Score", "685"), ("Moves", "112"), ("Time", "6:41")]
BASELINE_SAMPLES = size(30, 2)


def timed(work, *args, **options):
    start = time.process_time()
    result = work(*args, **options)
    return (time.process_time() - start) * 1000, result


def in_rgb(sprites):
    """The same cached sprites, in RGB."""

    def converted(value):
        if isinstance(value, list):
            return [converted(item) for item in value]
        if isinstance(value, Image.Image) and value.mode == "L":
            return sprites.palette.coloured(value).convert("RGB")
        return value

    twin = copy.copy(sprites)
    vars(twin).update({name: converted(value) for name, value in vars(sprites).items()})
    twin.stock = lambda *state: converted(sprites.stock(*state))
    twin.backs = cache(lambda *state: converted(sprites.backs(*state)))
    return twin


def saved(picture):
    out = BytesIO()
    picture.save(out, "PNG")
    return out.getvalue()


def baseline(rgb_sprites, view):
    """It draws no ring, arrow or tray, which is in its favour."""
    return saved(scene.compose(rgb_sprites, view, CAPTIONS))


def report(name, ours, theirs):
    times, sizes = [ms for ms, _ in ours], [len(png) / 1024 for _, png in ours]
    mean, base = statistics.mean(times), statistics.mean(ms for ms, _ in theirs)
    slow = sorted(times)[len(times) * 99 // 100]
    print(
        f"{name:28}{mean:7.2f}{slow:7.2f}{base:9.1f}{mean / base:7.3f}"
        f"{statistics.mean(sizes):7.1f}{max(sizes):7.1f}"
    )


def main():
    games = won_games()[: size(None, 1)]
    # The games take turns, as they do in a busy bot.
    steps = [game[n] for n in range(max(map(len, games))) for game in games if n < len(game) - 1]
    plain = [(view, {"moved": moved}) for view, moved, _ in steps]
    hinted = [(view, {"moved": moved, "hint": move}) for view, moved, move in steps]
    with_tray = [(view, {**marks, "tray": True}) for view, marks in plain]
    hinted_with_tray = [(view, {**marks, "tray": True}) for view, marks in hinted]

    before = psutil.Process().memory_info().rss
    for theme in THEMES:
        print(f"First use of {theme}: {timed(warm, theme)[0]:.0f} ms")
    for theme in THEMES:
        for view, marks in plain:
            draw_board(view, theme, **marks)
    grown = (psutil.Process().memory_info().rss - before) / 2**20
    print(f"Resident memory after {len(plain):,} boards in each theme: +{grown:.1f} MiB\n")

    print(f"{'':28}{'ms':>7}{'p99':>7}{'RGB ms':>9}{'ratio':>7}{'KiB':>7}{'max':>7}")
    for theme in THEMES:
        sprites = sprites_for(theme)
        rgb = in_rgb(sprites)
        for name, frames, kept in (
            ("play", plain, True),
            ("play, uncached", plain, False),
            ("hints", hinted[::3], False),
            ("tray", with_tray, True),
            ("tray, hints", hinted_with_tray[::3], False),
            ("longest column", [(LONGEST, {"moved": cards("8D")})] * 30, False),
            ("busiest, hint", [(BUSIEST, BUSIEST_MARKS)] * 30, False),
        ):
            ours = []
            for view, marks in frames:
                if not kept:
                    board._columns.cache_clear()
                ours.append(timed(draw_board, view, theme, **marks))
            sample = frames[:: len(frames) // BASELINE_SAMPLES]
            report(f"{theme}: {name}", ours, [timed(baseline, rgb, view) for view, _ in sample])
        win = sprites.palette.coloured(compose_win(sprites, CAPTIONS, FACTS)).convert("RGB")
        ours = [timed(draw_win, theme, FACTS, CAPTIONS) for _ in range(30)]
        report(f"{theme}: win", ours, [timed(saved, win) for _ in range(5)])

    print()
    whole = [step for game in games * 2 for step in game[:-1]]
    for name, replay in (("150 moves", games[0][-151:]), ("5,100 moves", whole[:5101])):
        views, moved, _ = zip(*replay, strict=True)
        ms, gif = timed(draw_replay, views, moved, captions=CAPTIONS)
        frames = Image.open(BytesIO(gif)).n_frames
        print(f"Replay of {name}: {frames} frames, {len(gif) / 1024:.0f} KiB, {ms:.0f} ms")


if __name__ == "__main__":
    main()
