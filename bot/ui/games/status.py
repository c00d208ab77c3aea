"""The text above a board."""

from bot.play.dailies.days import day_name
from bot.play.games.boards import Table
from bot.play.games.verbs import Verb
from bot.store.games import Outcome, SavedGame
from bot.store.together.coops import Coop
from bot.ui.core.words import count, duration, mode, plain, relative
from bot.words.moves import hint_label, hint_reason
from engine.deals import deal_code
from engine.rules import Scoring

_SHARES_SHOWN = 25
_ENDINGS = {
    Outcome.RESIGNED: "Resigned",
    Outcome.REPLACED: "Left for another game",
    Outcome.EXPIRED: "Time ran out",
}
_HELP_TAKEN = {
    Verb.HINT: "A hint",
    Verb.CHECK: "Asking the solver",
    Verb.REWIND: "Rewinding",
    Verb.RESTART: "Restarting",
    Verb.UNDO: "That move showed a new card, so undoing it",
}


def facts(saved: SavedGame) -> list[tuple[str, str]]:
    moves = ("Moves", f"{saved.game.moves:,}")
    if saved.game.rules.scoring is Scoring.RELAXED:
        return [moves]
    return [("Score", f"{saved.score:,}"), moves, ("Time", duration(saved.seconds))]


def figures(saved: SavedGame) -> str:
    parts = [count(saved.game.moves, "move")]
    if saved.game.rules.scoring is not Scoring.RELAXED:
        parts = [f"Score {saved.score:,}", *parts, duration(saved.seconds)]
        parts += [count(saved.undos, "undo")] * bool(saved.undos)
    return " · ".join(parts + ["assisted"] * saved.assisted)


def result(saved: SavedGame) -> str:
    position = saved.game.position
    return f"{'Won' if position.won else f'{position.home} of 52 home'} · {figures(saved)}"


def title(saved: SavedGame) -> str:
    """The kind of game and its rules."""
    practice = "" if saved.ranked else " (practice)"
    rules = mode(saved.game.rules)
    if saved.day is not None:
        return f"Daily, {day_name(saved.day)}{practice} · {rules}"
    if saved.race_id is not None:
        return f"Race{practice} · {rules}"
    standard = saved.game.rules.scoring is Scoring.STANDARD
    return f"{rules} (unranked)" if standard and not (saved.ranked or saved.is_coop) else rules


def status(table: Table, stuck: bool, can_finish: bool) -> str:
    saved, coop = table.saved, table.coop
    player = "Co-op" if coop else plain(table.owner.name)
    heading = f"**{player}** · {title(saved)} · {figures(saved)}"
    if saved.outcome:
        return "\n".join([heading, *_ending(table)])
    if saved.is_race and saved.deadline:
        heading += f" · ends {relative(saved.deadline)}"
    news = [table.note, _deed(table)]
    if table.question is not None:
        news = [f"**{_question(saved, table.question.verb, can_finish)}**"]
    elif table.hint is not None:
        news.insert(0, f"💡 **{hint_label(table.hint)}**: {hint_reason(table.hint)}.")
    elif stuck:
        news.append("**No useful move is left.**")
    if coop is not None and coop.last_mover is not None:
        mover = f"**{plain(coop.names.get(coop.last_mover, '?'))}**"
        if table.moved and not table.deed:
            news.insert(0, f"{mover}:")
        else:
            news.append(f"Last move by {mover}.")
    # Always a second line, so that the buttons stay where they are.
    lines = [heading, " ".join(filter(None, news)) or "Your move."]
    return "\n".join([*lines, _turns(table, coop)] if coop and coop.turns else lines)


def contributions(coop: Coop) -> str:
    lines = [
        f"**{plain(coop.names.get(share.player_id, '?'))}** · {count(share.moves, 'move')} · "
        f"{share.turned} turned up · {share.home} sent home"
        for share in coop.shares[:_SHARES_SHOWN]
    ]
    if len(coop.shares) > _SHARES_SHOWN:
        lines.append(f"…and {len(coop.shares) - _SHARES_SHOWN} more.")
    return "\n".join(lines)


def _deed(table: Table) -> str:
    return f"**{plain(table.deed[0])}** {table.deed[1]}." if table.deed else ""


def _question(saved: SavedGame, verb: Verb, can_finish: bool) -> str:
    kind = "daily" if saved.day else "race"
    if verb is not Verb.RESIGN:
        return (
            f"{_HELP_TAKEN[verb]} marks this {kind} as assisted, "
            "which ranks below every unassisted win. Go on?"
        )
    if can_finish:
        return "Leave now? Finish would win this game, so it counts as a win."
    if saved.is_contest:
        return f"Resign? This is your one ranked attempt at this {kind}, and it ends at this score."
    return "Resign? The game ends at this score."


def _turns(table: Table, coop: Coop) -> str:
    if table.turn is not None:
        name = plain(coop.names.get(table.turn.player_id, "?"))
        return (
            f"Turn: **{name}**, of {count(len(coop.seats), 'player')}. "
            f"It passes on {relative(table.turn.until)}."
        )
    if len(coop.seats) < 2:
        return f"Taking turns: {len(coop.seats) or 'nobody has'} joined. Tap **Join** for a turn."
    return f"Taking turns: {len(coop.seats)} joined, and any of them may move next."


def _merit(saved: SavedGame) -> tuple[bool, bool, int, int]:
    """As on a day's board; the greater is the better."""
    won = saved.outcome is Outcome.WON
    return won, won and not saved.assisted, saved.score, -saved.game.moves


def _ending(table: Table) -> list[str]:
    saved = table.saved
    position = saved.game.position
    if saved.outcome is Outcome.WON:
        bonus = saved.score - position.score
        lines = ["🏆 **Won!**" + (f" The score includes a time bonus of {bonus:,}." * bool(bonus))]
    else:
        assert saved.outcome is not None
        lines = [f"{_ENDINGS[saved.outcome]}, with {position.home} of 52 cards home."]
    if table.deed:
        lines[0] += f" {_deed(table)}"
    elif table.coop and table.coop.last_mover and saved.outcome is Outcome.WON:
        name = table.coop.names.get(table.coop.last_mover, "?")
        lines[0] += f" **{plain(name)}** made the last move."
    if saved.is_race:
        lines[0] += " Tap **Standings** for your place in the race."
    if table.streak:
        lines[0] += f" 🔥 Streak: {count(table.streak, 'day')}."
    if table.rival is not None:
        name, rival = table.rival
        ours, theirs = _merit(saved), _merit(rival)
        better = f"**{plain(table.owner.name if ours > theirs else name)}** did better"
        verdict = "it's a tie" if ours == theirs else better
        lines += [
            f"On the same deal, {verdict}:",
            f"**{plain(table.owner.name)}** · {result(saved)}",
            f"**{plain(name)}** (the original) · {result(rival)}",
        ]
    if not table.secret:
        deal = deal_code(saved.game.deck) if saved.deal_number is None else saved.deal_number
        lines.append(f"-# Deal `{deal}`")
    return lines
