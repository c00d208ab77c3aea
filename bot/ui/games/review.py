"""After a game: its review and its replay."""

from bot.pictures.replay import REPLAY_NAME, replay_job
from bot.play.games.reviews import Subject
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, Attachment, Button, Screen
from bot.ui.games.board import add_cards
from bot.ui.games.buttons import deal_again
from bot.words import reviews
from bot.words.figures import dotted
from bot.words.games import result, title
from bot.words.saying import say, verbatim


async def review(request: Request, game_id: int) -> Screen:
    services, who = request.services, request.who
    reviewed = await services.reviews.review(who, game_id)
    subject, last_win, game = reviewed.subject, reviewed.last_win, reviewed.subject.game
    text = "\n".join([_heading(subject, say("**Review**")), reviews.verdict(reviewed)])
    screen = Screen(text, private=subject.secret or game.won)
    if game.won:
        screen.rows = [[Button(say("Replay"), action(Route.REPLAY, game.id))]]
    elif last_win is None:
        screen.rows = [[Button(say("New game"), deal_again(game), BLUE)]]
    else:
        onward = action(Route.PLAY_ON, game.id, last_win.moves)
        screen.rows = [[Button(say("Play on from here"), onward, BLUE)]]
        screen.text += "\n-# " + say("Playing on is unranked.")
        viewer, better = await services.players.settings_of(who), last_win.better
        await add_cards(services, screen, last_win.view, viewer, arrow=better and better.move)
    return screen


async def replay(request: Request, game_id: int) -> Screen:
    services, who = request.services, request.who
    draw = replay_job((await services.players.settings_of(who)).theme)
    subject, player, animation = await services.reviews.replay(who, game_id, draw)
    whose = say("**Co-op**") if player is None else say("**{name}**", name=verbatim(player))
    alt = say("An animation of the game, move by move. {result}.", result=result(subject.game))
    again = Button(say("Try this deal"), action(Route.TRY, subject.game.id))
    return Screen(
        _heading(subject, say("**Replay**"), whose),
        [] if subject.secret else [[again]],
        Attachment(animation, REPLAY_NAME, alt),
        private=subject.secret,
    )


def _heading(subject: Subject, *first: str) -> str:
    heading = dotted(*first, title(subject.game), result(subject.game))
    return "\n".join(filter(None, [heading, reviews.which_game(subject)]))
