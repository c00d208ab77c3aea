"""What an admin may be told about a result and the attempt that it is like."""

from enum import Enum, auto
from typing import NamedTuple

from bot.play.games.games import Games
from bot.store.database import Sql
from bot.store.games import SavedGame
from bot.store.inspection import attempts
from bot.store.inspection.attempts import Deal
from engine.copies.evidence import Likeness
from engine.copies.field import Attempt, Match
from engine.deals import deck_text, read_deck
from engine.position import Position
from engine.rules import Rules

LISTED_DAYS = 7  # after a contest closes


class Withheld(Enum):
    """Figures about the choices would tell an admin how good a line is, as the cards would."""

    NOTHING = auto()
    CARDS = auto()  # with the accuracy, until the event ends
    CHOICES = auto()  # the cards and all figures about them: the admin could still play for rank


class Found(NamedTuple):
    """A match, less the moves, so that it can be kept."""

    source_id: int
    likeness: Likeness
    assisted: bool
    at_once: bool


class Source(NamedTuple):
    name: str | None  # None unless its player is a member of this server
    likeness: Likeness | None  # None while withheld
    assisted: bool
    at_once: bool  # the two were open at the same time, so either may have followed the other


def listed_since(now: float) -> float:
    return now - LISTED_DAYS * 86400


def deal_of(saved: SavedGame) -> Deal:
    return Deal(deck_text(saved.game.deck), saved.game.rules.draw)


def start_of(deal: Deal) -> Position:
    """With unlimited passes, under which an attempt by any rules replays."""
    return Position.deal(read_deck(deal.deck), Rules(deal.draw))


def found(match: Match, attempt: Attempt, source: Attempt) -> Found:
    return Found(source.id, match.likeness, bool(source.assisted), source.last_tap > attempt.began)


async def withheld(sql: Sql, games: Games, admin_id: int, saved: SavedGame) -> Withheld:
    if not await games.is_secret(saved):
        return Withheld.NOTHING
    if not await attempts.has_had_attempt(sql, admin_id, saved.kind, deal_of(saved)):
        return Withheld.CHOICES
    return Withheld.CARDS if games.policy(saved).sealed_while_secret else Withheld.NOTHING


async def source_of(sql: Sql, server_id: int, one: Found, hidden: Withheld) -> Source:
    name = await attempts.member_name(sql, server_id, one.source_id)
    likeness = None if hidden is Withheld.CHOICES else one.likeness
    return Source(name, likeness, one.assisted, one.at_once)
