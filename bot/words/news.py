"""What has just happened in a game."""

from bot.play.games import news
from bot.play.games.news import News, Notice
from bot.play.games.verbs import Verb
from bot.words.faults import fault_text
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
    Notice.RESTARTED: translatable(
        "The game is back at the start. Tap Undo to return to where you were."
    ),
    Notice.UNDID_REWIND: translatable("Back where you were."),
    Notice.NOT_IN_STATS: translatable(
        "You have played these cards before, so this game doesn't count in your stats."
    ),
    Notice.NOT_IN_VEGAS_TOTAL: translatable(
        "These cards weren't freshly shuffled, so this game doesn't count in your Vegas total."
    ),
    Notice.END_OF_STOCK: translatable("That's the end of the stock."),
    Notice.OUTDATED: translatable(
        "That board was out of date, so no move was made. Here is your game as it is now."
    ),
    Notice.OVER_SO_SHOWING_CURRENT: translatable("That game is over. This is your current one."),
    Notice.RESUMED: translatable("You are back in this game."),
    Notice.WINNABLE: translatable("Yes: this game can still be won."),
    Notice.LOST: translatable("No: this game can't be won from here."),
    Notice.UNDECIDED: translatable(
        "I ran out of time before I could work out whether this game can still be won."
    ),
    Notice.NO_HINT_AS_LOST: translatable(
        "I have no hint, because this game can't be won from here."
    ),
    Notice.NO_HINT: translatable("I have no hint, because I can't find a move that helps."),
    Notice.HINT_THOUGH_LOST: translatable(
        "This game can't be won from here, but there is still a move to make."
    ),
    Notice.HINT_UNPROVED: translatable(
        "I ran out of time looking for a win, so this hint is only my best guess."
    ),
    Notice.NO_OTHER_HINT: translatable("That is the only good move I can find."),
    Notice.NEVER_WINNABLE: translatable(
        "Rewinding won't help, because this deal was impossible to win from the start."
    ),
    Notice.TOO_HARD_TO_REWIND: translatable(
        "I can't rewind, because I couldn't find a way to win from any earlier position."
    ),
    Notice.RANKED_ATTEMPT: translatable(
        "This is your only ranked attempt at this daily. Finish it before the deadline."
    ),
    Notice.PRACTICE: translatable(
        "This is a practice game. Only your first attempt at today's daily is ranked."
    ),
    Notice.EVENT_ATTEMPT: translatable(
        "You get one attempt at this deal, with no hints. You can't undo a move that turns up "
        "a card."
    ),
    Notice.EASY_NOT_RANKED: translatable(
        "Easy deals are for learning, so this one doesn't count on the Free play leaderboard."
    ),
    Notice.WELCOME_BACK: translatable("Welcome back! To warm up first, tap **Easy deal**."),
    Notice.FIRST_BOARD: translatable(
        "**The goal:** move all 52 cards home, by suit from Ace to King."
    ),
    Notice.EASY_FOR_NEWCOMER: translatable(
        "To start you off, your first three deals are easy and unranked."
    ),
    Notice.RACE_CLOCK_RUNS: translatable("Your race's clock keeps running during the lesson."),
    Notice.RACE_BEGUN: translatable("Go! Everyone has these cards."),
    Notice.COOP_EXISTS: translatable("This channel already has a co-op game, and here it is."),
    Notice.IDLE_TURN_PASSED: translatable("A player ran out of time, so their turn was skipped."),
}
_DEALT = {
    None: translatable("This is the deal you chose."),
    Difficulty.RANDOM: translatable("This is a random shuffle, so it may be impossible to win."),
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
        case news.WrongMove(fault):
            if fault is None:
                return say("That move is allowed, but this step needs a different one. Try again.")
            return say("Not quite. {reason} Try again.", reason=fault_text(fault))
        case news.Rewound(moves):
            return say(
                "The game is back at move {n}, the last position that I know can be won. Tap "
                "Undo to return to where you were.",
                n=moves,
            )
        case news.Dealt(difficulty, number):
            return say(_DEALT[difficulty]) if number is None else say("Deal {n}.", n=str(number))
        case news.Rival(None, game):
            return say(
                "You have the same cards as the co-op team had. Try to beat their result: "
                "{result}.",
                result=result(game),
            )
        case news.Rival(_, game, None):
            return say(
                "You have the same cards as in your earlier game. Try to beat that result: "
                "{result}.",
                result=result(game),
            )
        case news.Rival(name, game):
            by = verbatim(name or "")
            return say(
                "You have the same cards as **{name}** had. Try to beat their result: {result}.",
                name=by,
                result=result(game),
            )
        case news.PlayingOn(moves):
            return say("You are playing on from move {n}. This game is not ranked.", n=moves)
        case news.SetWaiting(game):
            return say("Your other game is saved for later: {game}.", game=waiting_title(game))
        case news.DealtForChannel(name, True):
            return say(
                "**{name}** started a game for the whole channel. Tap Join to take turns.",
                name=verbatim(name),
            )
        case news.DealtForChannel(name):
            return say(
                "**{name}** started a game for the whole channel. Anyone can make a move.",
                name=verbatim(name),
            )
        case news.DoneBy(name, verb):
            return say(_DONE_BY[verb], name=verbatim(name))
        case news.StreakEnded(days):
            return say_count(
                "Your streak of {n} day has ended. Win this daily to start a new one.",
                "Your streak of {n} days has ended. Win this daily to start a new one.",
                days,
            )
        case news.LostSeat(name):
            return say(
                "**{name}** missed too many turns and was taken out of the game. They can join "
                "again.",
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
                "Drew past {others} and stopped at {cards}", cards=drawn, others=_cards(step.passed)
            )
        return say("Drew {cards}", cards=drawn)
    if step.move == DRAW:
        return say("Looked through the stock") if step.draws else say("Turned the waste over")
    return say("Stock: {move}", move=move_name(step)) if step.draws else move_name(step)


def _cards(pile: bytes) -> str:
    return " ".join(map(label, pile))
