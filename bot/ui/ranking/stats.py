"""A player's statistics."""

from bot.pictures.stats import CALENDAR_DAYS, stats_in_words, stats_picture
from bot.play.allowances import Cost
from bot.play.refusals import Refusal
from bot.store.ranking.stats import Stats
from bot.ui.core.request import Request
from bot.ui.core.screen import Attachment, Screen
from bot.ui.core.words import count, duration, plain
from engine.rules import Scoring


async def stats(request: Request, player_id: int | None) -> Screen:
    services, who = request.services, request.who
    services.allowances.take(who.id, Cost.REPORT)
    name = who.nick
    if player_id is None or player_id == who.id:
        player_id = who.id
    elif who.server_id is None:
        raise Refusal("Others' stats show only in a server that has added this bot.")
    else:
        player = await services.players.find(player_id)
        if player is None or who.server_id not in player.servers:
            raise Refusal("You can see the stats of those who have played in this server only.")
        name = player.servers[who.server_id]
    record = await services.ranking.stats(player_id, CALENDAR_DAYS)
    screen = Screen(f"**{plain(name)}**\n{_text(record)}", private=False)
    viewer = await services.players.settings_of(who)
    if viewer.text_only:
        screen.text += f"\n{stats_in_words(record.dailies, record.scores)}"
    else:
        picture = await stats_picture(
            name, services.today, record.dailies, record.scores, viewer.theme
        )
        screen.attachment = Attachment(*picture)
    return screen


def _text(record: Stats) -> str:
    modes = record.modes
    if not modes:
        return "No finished games yet. `/solitaire play` deals one."
    played, won = sum(mode.played for mode in modes), sum(mode.won for mode in modes)
    lines = [f"Played {played:,} · won {won:,} ({_rate(won, played)})"]
    for mode in modes:
        best = "" if mode.scoring == Scoring.RELAXED else f" · best score {mode.best_score:,}"
        lines.append(
            f"- Draw {mode.draw}, {mode.scoring}: won {mode.won:,} of {mode.played:,} "
            f"({_rate(mode.won, mode.played)}){best}"
        )
    lines.append("")  # or markdown would hang the rest under the last mode
    fewest = [mode.fewest_moves for mode in modes if mode.fewest_moves is not None]
    fastest = [mode.fastest_win for mode in modes if mode.fastest_win is not None]
    if fewest:
        quickest = f" · fastest win {duration(min(fastest))}" if fastest else ""
        lines.append(f"Fewest moves {min(fewest):,}{quickest}")
    lines.append(f"Daily streak {count(record.streak, 'day')} · best {record.best_streak}")
    if record.races:
        lines.append(f"Race wins {sum(mode.race_wins for mode in modes):,} of {record.races:,}")
    bankroll = sum(mode.total_score for mode in modes if mode.scoring == Scoring.VEGAS)
    return "\n".join([*lines, f"Vegas bankroll {bankroll:+,} play points".replace("+0 ", "0 ")])


def _rate(won: int, played: int) -> str:
    """Rounding never hides the one loss, or the one win."""
    return f"{min(max(round(100 * won / played), won > 0), 100 - (won < played)):d}%"
