"""After a game: its review and its replay."""

from bot.pictures.replay import REPLAY_NAME, replay_job
from bot.pictures.review import Chances, chances_in_words, chances_picture, review_picture
from bot.play.games.findings import Findings, Step
from bot.play.games.reviews import Subject
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, Attachment, Button, Screen
from bot.ui.games.buttons import deal_again
from bot.words import coach, reviews
from bot.words.figures import dotted
from bot.words.games import result, title
from bot.words.piles import board_text
from bot.words.saying import say, verbatim


async def review(request: Request, game_id: int, number: int | None = None) -> Screen:
    """One step of the review: `number`, or else the one that matters most."""
    services, who = request.services, request.who
    reviewed = await services.reviews.review(who, game_id)
    (subject, findings), game = reviewed, reviewed.subject.game
    screen = Screen("", private=subject.secret, in_place=number is not None)
    lines = [_heading(subject, say("**Review**")), reviews.verdict(reviewed)]
    notes = [coach.thought_less()] if findings.analysis.thought_less else []
    step, buttons = None, []
    if findings.steps:
        number = min(findings.first_step if number is None else number, len(findings.steps) - 1)
        step = findings.steps[number]
        lines.append(reviews.step_text(findings, number))
        notes.append(say("Playing on is unranked."))
        if len(findings.steps) > 1:
            buttons = _stepping(game.id, number, len(findings.steps))
        onward = action(Route.PLAY_ON, game.id, step.moves)
        buttons.append(Button(say("Play on from here"), onward, BLUE))
    else:
        buttons.append(Button(say("New game"), deal_again(game), BLUE))
    if game.moves:
        buttons.append(Button(say("Replay"), action(Route.REPLAY, game.id)))
    notes.insert(0, say("A chance here is the coach's, on the cards shown."))
    screen.text, screen.rows = "\n".join([*lines, "-# " + " ".join(notes)]), [buttons]
    await _illustrate(request, screen, findings, step)
    return screen


def _stepping(game_id: int, number: int, steps: int) -> list[Button]:
    earlier = action(Route.REVIEW_STEP, game_id, max(number - 1, 0))
    later = action(Route.REVIEW_STEP, game_id, number + 1)
    return [
        Button(say("Previous"), earlier, enabled=number > 0),
        Button(say("Next"), later, enabled=number + 1 < steps),
    ]


async def _illustrate(
    request: Request, screen: Screen, findings: Findings, step: Step | None
) -> None:
    services = request.services
    viewer = await services.players.settings_of(request.who)
    marked = [one.moves for one in findings.steps]
    chances = Chances(findings.analysis.chances, marked, step.moves if step else None)
    if viewer.text_only:
        screen.text += f"\n{chances_in_words(chances)}"
        screen.details = board_text(step.view, viewer.tray) if step else ""
        return
    if step is None:
        picture = await chances_picture(services, viewer.theme, chances)
    else:
        arrow = step.better.move if step.better else None
        picture = await review_picture(
            services, step.view, viewer.theme, chances, arrow=arrow, tray=viewer.tray
        )
    screen.attachment, screen.without_file = Attachment(*picture), picture.alt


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
