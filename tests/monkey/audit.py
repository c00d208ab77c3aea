"""What must hold whatever players do. Each check returns its faults, as lines of text."""

from collections import defaultdict
from datetime import date
from itertools import pairwise, product
from typing import NamedTuple

from bot.facts.clock import closes_at, day_of
from bot.facts.ranking import Leaderboard, Period, Query
from bot.store import games
from bot.store.accounts.privacy import PLAYER_COLUMNS
from bot.store.ranking import bars
from tests.monkey import progress

_BEST = {Period.WEEK: 5, Period.MONTH: 20, Period.ALL: 100}
_MUST_FIND_NOTHING = {
    "damage": "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "a broken reference": "PRAGMA foreign_key_check",
    "a damaged game": "SELECT id FROM games WHERE outcome = 'damaged'",
    "a game of nobody's": """SELECT id FROM games
        WHERE player_id IS NULL AND id NOT IN (SELECT game_id FROM coops)""",
    "a result of an open game": """SELECT id FROM games JOIN results ON game_id = id
        WHERE outcome IS NULL""",
    "a lobby with no host": "SELECT id FROM races WHERE stage = 'lobby' AND host_id IS NULL",
    "an open game in a race that is over": """SELECT games.id FROM racers
        JOIN games ON games.id = game_id JOIN races ON races.id = racers.race_id
        WHERE outcome IS NULL AND stage != 'running'""",
    "a turn of someone with no seat": """SELECT game_id FROM coops WHERE turn_of NOT IN (
        SELECT player_id FROM coop_seats WHERE game_id = coops.game_id) AND turn_of IS NOT NULL""",
    "an open game in an event that has closed": """SELECT game_id FROM event_games
        JOIN games ON games.id = game_id JOIN events ON events.id = event_id
        WHERE outcome IS NULL AND closed""",
    "a lesson that counts": """SELECT id FROM games WHERE kind = 'lesson'
        AND (ranked OR id IN (SELECT game_id FROM results))""",
    "help in an event": "SELECT id FROM games WHERE kind = 'event' AND assisted",
    "an event's total that its games don't give": """WITH
        summed AS (SELECT event_id, g.player_id, -sum(points), sum(coalesce(own_moves, moves))
            FROM event_games g JOIN games ON id = game_id WHERE outcome IS NOT NULL
            AND game_id NOT IN (SELECT game_id FROM removals) GROUP BY 1, 2),
        kept AS (SELECT event_id, player_id, negated_points, moves FROM entrants)
        SELECT * FROM (SELECT * FROM summed EXCEPT SELECT * FROM kept)
        UNION ALL SELECT * FROM (SELECT * FROM kept EXCEPT SELECT * FROM summed)""",
    "a finished set that its answers don't give": """WITH
        answered AS (SELECT a.player_id, day FROM puzzle_answers a JOIN puzzles ON id = puzzle_id
            WHERE day IS NOT NULL GROUP BY 1, 2 HAVING count(*) = 3),
        kept AS (SELECT player_id, day FROM puzzle_sets)
        SELECT * FROM (SELECT * FROM answered EXCEPT SELECT * FROM kept)
        UNION ALL SELECT * FROM (SELECT * FROM kept EXCEPT SELECT * FROM answered)""",
    "an answer to someone else's mistake": """SELECT id FROM puzzle_answers a
        JOIN puzzles p ON id = puzzle_id WHERE p.player_id != a.player_id""",
    "a ranked puzzle game": "SELECT id FROM games WHERE kind = 'puzzle' AND ranked",
    "a role held for no purpose": """SELECT server_id, role_id FROM role_holders
        WHERE stage != 'taking'
        EXCEPT SELECT server_id, role_id FROM server_roles WHERE purpose != 'ping'""",
    "a place of no member": """SELECT server_id, player_id FROM places
        EXCEPT SELECT server_id, player_id FROM members""",
} | {
    f"{table}.{column} names nobody": f"""SELECT {column} FROM {table}
        WHERE {column} NOT IN (SELECT id FROM players) AND {column} IS NOT NULL"""
    for table, columns in PLAYER_COLUMNS.items()
    for column in columns
    if table != "bars"  # someone who has never played can be barred
}


def answers(host):
    discord = host.discord
    failed = [outcome for outcome in host.outcomes if outcome in ("error", "undelivered")]
    host.outcomes.clear()
    latest = [m for each in discord.channels.values() for m in list(each.messages.values())[-9:]]
    return [
        *(f"unanswered: {interaction}" for interaction in discord.unanswered),
        *(f"against Discord's rules: {violation}" for violation in discord.violations),
        *(f"an interaction's outcome: {outcome}" for outcome in failed),
        *(f"left thinking: {message.origin}" for message in latest if message.loading),
    ]


async def games_waiting(host):
    """How many players have more than one game open."""
    return await host.db.read.value(
        """SELECT count(*) FROM (SELECT 1 FROM games WHERE outcome IS NULL AND player_id IS NOT NULL
        GROUP BY player_id HAVING count(*) > 1)"""
    )


async def database(host):
    sql, faults = host.db.read, []
    for fault, query in _MUST_FIND_NOTHING.items():
        faults += [f"{fault}: {tuple(row)}" for row in await sql.all(query)]
    faults += await progress.faults(sql)
    played = await ranked_games(sql)
    practice = await _unranked_streak_days(sql)
    for server in host.discord.servers:
        faults += await _boards(host, server.id, played, practice)
    return faults + await _names_in_posts(host)


async def _names_in_posts(host):
    """A post that is owed no edit names nobody who is erased, off the boards or staying out."""
    sql, faults = host.db.read, []
    for server_id, channel_id, message_id in await sql.all(
        "SELECT server_id, channel_id, message_id FROM live_posts WHERE changes = changes_shown"
    ):
        if post := host.discord.channels[channel_id].messages.get(message_id):
            allowed = await sql.column(
                """SELECT name FROM listed JOIN players ON id = player_id
                WHERE server_id = ? AND named_in_posts""",
                (server_id,),
            )
            shown = f"{post.content} {post.embeds} {[file.alt_text for file in post.files]}"
            hidden = {"Ann", "Bob"} - set(allowed)
            faults += [f"{name} is named in a post: {shown}" for name in hidden if name in shown]
    return faults


class Played(NamedTuple):
    id: int
    player_id: int
    is_daily: bool
    draw: int
    day: date
    won: bool
    assisted: bool
    score: int
    moves: int
    hard: bool
    won_race_in: int | None  # a server
    count: tuple[int, int, int] | None  # score, cards home and moves; None in an old result
    par: int | None  # if Form uses it
    easy_race: bool


async def ranked_games(sql):
    """With scores from playing their moves again.

    Only who won a race, and the count of a game that has had help, are taken on trust.
    """
    played = []
    for game_id, player_id, day, ended_at, assisted, won_race_in, par, *count in await sql.all(
        """SELECT games.id, games.player_id, games.day, ended_at, games.assisted,
            CASE WHEN race_won THEN races.server_id END,
            (SELECT par FROM dailies d
                WHERE d.day = games.day AND d.draw = games.draw AND par_for_score),
            results.own_score, results.own_home, results.own_moves
        FROM games LEFT JOIN races ON races.id = race_id LEFT JOIN results ON game_id = games.id
        WHERE ranked AND outcome IS NOT NULL AND kind != 'event'  -- which has standings of its own
            AND NOT (kind = 'free' AND outcome = 'replaced' AND version = 0)  -- passed over"""
    ):
        saved = await games.load(sql, game_id)
        game, counts_on = saved.game, date.fromisoformat(day) if day else day_of(ended_at)
        facts = (game.rules.draw, counts_on, game.position.won, bool(assisted), saved.score)
        more = (game.moves, saved.difficulty == "hard", won_race_in)
        count = None if count[0] is None else tuple(count) if assisted else _most_reached(game)
        easy_race = bool(count) and (saved.kind, saved.difficulty) == ("race", "easy")
        played.append(Played(game_id, player_id, bool(day), *facts, *more, count, par, easy_race))
    return played


def _most_reached(game):
    scores, homes = zip(*((each.score, each.home) for each in game.positions()), strict=True)
    return max(scores), max(homes), scores.index(max(scores))


async def _unranked_streak_days(sql):
    """The days on which each player finished the puzzles in time, or won the daily in practice."""
    days = defaultdict(set)
    for player_id, day in await sql.all("SELECT player_id, day FROM puzzle_sets WHERE in_time"):
        days[player_id].add(date.fromisoformat(day))
    for player_id, day, ended_at in await sql.all(
        """SELECT player_id, day, ended_at FROM games
        WHERE day IS NOT NULL AND NOT ranked AND outcome = 'won' AND own_score IS NOT NULL"""
    ):
        if ended_at <= closes_at(date.fromisoformat(day)):
            days[player_id].add(date.fromisoformat(day))
    return days


async def _boards(host, server_id, played, practice):
    sql, today, faults = host.db.read, day_of(host.clock()), []
    members = await sql.column(
        "SELECT player_id FROM members WHERE server_id = ? AND NOT has_left", (server_id,)
    )
    removed = await sql.column("SELECT game_id FROM removals WHERE server_id = ?", (server_id,))
    listed = {each for each in members if not await bars.is_barred(sql, server_id, each)}
    counted = [game for game in played if game.player_id in listed and game.id not in removed]
    practice = {each: practice[each] for each in listed}
    days = sorted({today, *(game.day for game in played)})[-8:]
    queries = [Query(*each) for each in product(Leaderboard, Period, (1, 3), days)]
    for query in {tuple(query.key.values()): query for query in queries}.values():
        page = await host.services.ranking.page(server_id, query)
        shown = {entry.line.player_id: (entry.place, entry.line.points) for entry in page.entries}
        if shown != (right := _recomputed(server_id, query, counted, practice, today)):
            faults.append(f"the board {query.key} of {server_id} is {shown}, and not {right}")
    return faults


def _recomputed(server_id, query, counted, practice, today):
    """Each player's place and points, by the rules in docs/ranking.md."""
    by_player = {player_id: [] for player_id in practice}
    for game in counted:
        by_player[game.player_id].append(game)
    merits = {
        player_id: merit
        for player_id, own in by_player.items()
        if (merit := _merit(server_id, query, own, practice[player_id], today))
    }
    return {
        player_id: (1 + sum(other > merit for other in merits.values()), merit[1])
        for player_id, merit in merits.items()
    }


def _merit(server_id, query, own, practice, today):
    """More is better, and the second part is the points. None for no place on this board."""
    board, period, draw, day = query
    if board is Leaderboard.STREAKS:
        won = {game.day for game in own if game.is_daily and game.won}
        streak = _streak(sorted(won | practice), today)
        return (0, streak) if streak else None
    if board is Leaderboard.FORM:
        return _form([game for game in own if game.draw == draw], today)
    first, last = (day, day) if board is Leaderboard.DAY else period.span(day)
    own = [game for game in own if game.draw == draw and first <= game.day <= last]
    if board is Leaderboard.RACES:
        wins = sum(game.won_race_in == server_id for game in own)
        return (0, wins) if wins else None
    of_dailies = board in (Leaderboard.DAY, Leaderboard.DAILIES)
    own = [game for game in own if game.is_daily == of_dailies and not game.easy_race]
    own = [game for game in own if game.hard or board is not Leaderboard.HARD]
    if not own:
        return None
    if board is Leaderboard.DAY:
        (game,) = own
        if game.count is None:
            return (2 - game.assisted if game.won else 0, game.score, 0, -game.moves)
        score, home, moves = game.count
        return (2 if game.won and not game.assisted else 0, score, home, -moves)
    points = [game.count[0] if game.count else game.score / (1 + game.assisted) for game in own]
    return (0, sum(sorted(points, reverse=True)[: _BEST[period]]))


def _form(own, today):
    recent = [game for game in own if game.par and game.count and (today - game.day).days < 60]
    recent.sort(key=lambda game: game.day, reverse=True)
    shares = [100 * game.count[0] / game.par for game in recent[:20]]
    return (0, round(sum(shares) / len(shares), 1)) if len(shares) >= 5 else None


def _streak(days_won, today):
    """It ends once two days in a row have gone by without a win."""
    if not days_won or (today - days_won[-1]).days > 2:
        return 0
    streak = 1
    for earlier, later in pairwise(days_won):
        streak = streak + 1 if (later - earlier).days <= 2 else 1
    return streak
