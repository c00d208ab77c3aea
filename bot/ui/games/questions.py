"""Asking before a game is replaced, and tidying the question away once it is answered."""

from bot.play.games.refusals import NeedsConsent
from bot.ui.core.ids import Action, Lobby, Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, RED, Button, Screen
from bot.words.boards import replace_question
from bot.words.saying import say


def ask(request: Request, wanted: Action, needed: NeedsConsent) -> Screen:
    """A new message, with the no at its foot: that is where a second tap would land."""
    joining = wanted.route in (Route.RACE, Route.CHAT_RACE) or wanted.fields[-1:] == (Lobby.JOIN,)
    yes = Button(say("Replace it"), wanted._replace(consent=needed.game.id), RED)
    no = Button(say("Keep it"), action(Route.KEEP_GAME, needed.game.id), BLUE)
    question = Screen(replace_question(needed, joining), [[yes], [no]])
    if request.who.confirmed:
        outdated = say("That question was about another game, so this tap replaced nothing.")
        return Screen(outdated, in_place=True, then=question)
    return question


def in_place_of_question(answer: Screen) -> Screen:
    """The yes was tapped on a private question, which has now done its job."""
    if not answer.private:
        return Screen(say("Done."), in_place=True, then=answer)
    answer.in_place = True
    return answer
