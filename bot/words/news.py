"""What has just happened in a game."""

from bot.play.games import news
from bot.play.games.news import News, Notice
from bot.play.games.verbs import Verb
from bot.words.games import result, waiting_title
from bot.words.moves import move_name
from bot.words.saying import say, say_as, say_count, translatable, verbatim
from engine.cards import label
from engine.choices import Offer
from engine.moves import DRAW
from engine.rules import Difficulty

_MOST_CARDS_NAMED = 8

_NOTICES = {
    Notice.UNDID: translatable("Undid the last move."),
    Notice.REDID: translatable("Redid it."),
    Notice.RESTARTED: translatable("Back at the deal. Undo takes that back."),
    Notice.UNDID_REWIND: translatable("Back where you were."),
    Notice.END_OF_STOCK: translatable("That's the end of the stock."),
    Notice.OUTDATED: translatable(
        "That board was out of date, so nothing moved. This is the game now."
    ),
    Notice.OVER_SO_SHOWING_CURRENT: translatable("That game is over. This is your current one."),
    Notice.RESUMED: translatable("This game is in play again."),
    Notice.WINNABLE: translatable("Yes: this game can still be won."),
    Notice.LOST: translatable("No: this game can't be won from here."),
    Notice.UNDECIDED: translatable("I couldn't tell in time whether this game can still be won."),
    Notice.NO_HINT_AS_LOST: translatable("No hint: this game can't be won from here."),
    Notice.NO_HINT: translatable("No hint: I see no move that helps."),
    Notice.HINT_THOUGH_LOST: translatable(
        "This game can't be won from here, but there is still a move to make."
    ),
    Notice.HINT_UNPROVED: translatable(
        "The search ran out of time, so this is only the best move in view."
    ),
    Notice.NO_OTHER_HINT: translatable("I know of no other good move."),
    Notice.NEVER_WINNABLE: translatable(
        "There is nowhere to rewind to: this deal could never be won."
    ),
    Notice.TOO_HARD_TO_REWIND: translatable(
        "There is nowhere to rewind to: this deal is too hard for me."
    ),
    Notice.RANKED_ATTEMPT: translatable(
        "This is your ranked attempt, and it ends at the deadline."
    ),
    Notice.PRACTICE: translatable(
        "This is practice: only a first attempt on the day itself is ranked."
    ),
    Notice.EVENT_ATTEMPT: translatable(
        "This is your one attempt, with no hints. A move that shows a card can't be undone."
    ),
    Notice.RACE_BEGUN: translatable("Go! Everyone has these cards."),
    Notice.COOP_EXISTS: translatable("This channel already has a co-op game, and here it is."),
    Notice.IDLE_TURN_PASSED: translatable("An idle turn passed on."),
}
_DEALT = {
    None: translatable("Your chosen deal."),
    Difficulty.RANDOM: translatable("A plain shuffle: it may or may not be winnable."),
    Difficulty.WINNABLE: translatable("A new deal, and it can be won."),
    Difficulty.EASY: translatable("An easy deal, and it can be won."),
    Difficulty.MEDIUM: translatable("A medium deal, and it can be won."),
    Difficulty.HARD: translatable("A hard deal, and it can be won."),
}
_DONE_BY = {
    Verb.UNDO: translatable("**{name}** undid a move."),
    Verb.REDO: translatable("**{name}** redid a move."),
    Verb.RESTART: translatable("**{name}** restarted the game."),
    Verb.REWIND: translatable("**{name}** rewound to the last position that I know can be won."),
    Verb.RESIGN: translatable("**{name}** ended the game."),
    Verb.JOIN: translatable("**{name}** joined."),
    Verb.LEAVE: translatable("**{name}** left."),
}


def news_text(item: News) -> str:
    match item:
        case Notice():
            return say(_NOTICES[item])
        case news.Played():
            return _played(item)
        case news.Rewound(moves):
            return say(
                "Rewound to move {n}, the last position that I know can be won. "
                "Undo takes that back.",
                n=moves,
            )
        case news.Dealt(difficulty, number):
            return say(_DEALT[difficulty]) if number is None else say("Deal {n}.", n=str(number))
        case news.Rival(None, game):
            return say("The same deal. To beat, by the co-op team: {result}.", result=result(game))
        case news.Rival(name, game):
            by = verbatim(name or "")
            return say(
                "The same deal. To beat, by **{name}**: {result}.", name=by, result=result(game)
            )
        case news.PlayingOn(moves):
            return say("Playing on from move {n}, unranked.", n=moves)
        case news.SetWaiting(game):
            return say("Your other game waits: {game}.", game=waiting_title(game))
        case news.DealtForChannel(name, True):
            return say(
                "**{name}** dealt for the whole channel. Join, and take turns.", name=verbatim(name)
            )
        case news.DealtForChannel(name):
            return say(
                "**{name}** dealt for the whole channel. Anyone may move.", name=verbatim(name)
            )
        case news.DoneBy(name, verb):
            return say(_DONE_BY[verb], name=verbatim(name))
        case news.LostSeat(name):
            return say(
                "**{name}** missed too many turns and lost their seat, but can join again.",
                name=verbatim(name),
            )


def _played(played: news.Played) -> str:
    steps, count, home = played.steps, played.count, played.went_home
    moves = say_as("between facts in a list", ", ").join(map(_step, steps))
    moves = moves or say_count("Played {n} move", "Played {n} moves", count)
    if not home:
        return say_as("the moves just made", "{moves}.", moves=moves)
    if len(home) > _MOST_CARDS_NAMED:
        return say_count(
            "{moves}; {n} card went home.", "{moves}; {n} cards went home.", len(home), moves=moves
        )
    return say("{moves}; {cards} went home.", moves=moves, cards=_cards(home))


def _step(step: news.Drew | Offer) -> str:
    if isinstance(step, news.Drew):
        drawn = _cards(step.cards)
        if step.passed:
            return say(
                "Drew {cards}, after {others} went by", cards=drawn, others=_cards(step.passed)
            )
        return say("Drew {cards}", cards=drawn)
    if step.move == DRAW:
        return say("Looked through the stock") if step.draws else say("Turned the waste over")
    return say("Stock: {move}", move=move_name(step)) if step.draws else move_name(step)


def _cards(pile: bytes) -> str:
    return " ".join(map(label, pile))
