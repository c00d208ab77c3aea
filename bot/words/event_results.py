"""An event's results as a CSV file, for a spreadsheet."""

import csv
import io
import unicodedata

from bot.facts.events import Event
from bot.play.events.standings import Result


def results_csv(event: Event, results: list[Result]) -> bytes:
    """Its headings are the same in every language, so that a script can rely on them."""
    numbers = range(1, event.terms.deals + 1)
    file = io.StringIO()
    writer = csv.writer(file)
    totals = ("points", "wins", "moves", "deals_played")
    writer.writerow(["place", "name", "mention", *totals, *(f"deal_{n}" for n in numbers)])
    for one, points in results:
        # A spreadsheet would round a bare id to 15 digits.
        who = _as_text(one.name), f"<@{one.player_id}>"
        figures = one.points, one.wins, one.moves, one.played
        writer.writerow([one.place, *who, *figures, *(points.get(n, "") for n in numbers)])
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses the encoding


def _as_text(name: str) -> str:
    """An apostrophe before whatever a spreadsheet might take for a formula or a number."""
    # Where the separator is a semicolon or a tab, a cell would begin after one in the name.
    name = name.replace("\t", " ").replace("\r", " ").replace("\n", " ").replace(";", ";'")
    first = unicodedata.normalize("NFKC", name)[:1]
    return name if first.isalpha() else f"'{name}"
