"""Looking back at a finished game: its review and its replay."""

from bot.pages import actions as do
from bot.pages.menus import deal_again
from bot.pages.page import BLUE, Audience, Button, Page, Row
from bot.pages.request import Request
from bot.pictures.replay import replay_job, replay_picture
from bot.pictures.review import Chances, chances_in_words, chances_picture, review_picture
from bot.play.games.findings import Findings, Step
from bot.play.games.reviews import Subject
from bot.words import reviews
from bot.words.figures import dotted
from bot.words.games import result, title
from bot.words.piles import board_text
from bot.words.saying import say, verbatim


async def review(request: Request, action: do.Review | do.ReviewStep) -> Page:
    """Show one step of a review: the one asked for, or else the one that matters most."""
    reviewed = await request.services.reviews.review(request.who, action.game_id)
    (subject, findings, _), game = reviewed, reviewed.subject.game
    page, steps, step, buttons = _about(subject, say("**Review**")), findings.steps, None, []
    page.in_place = isinstance(action, do.ReviewStep)
    page.lines += [reviews.points_text(reviewed), reviews.verdict(reviewed)]
    page.notes.append(
        say(
            "The chance of winning is how often the coach would win from that point, knowing only "
            "the cards you had seen."
        )
    )
    if steps:
        asked = action.step if isinstance(action, do.ReviewStep) else findings.first_step
        step = steps[number := min(asked, len(steps) - 1)]
        page.lines.append(reviews.step_text(findings, number))
        page.notes.append(say("A game that you play on from here is not ranked."))
        if len(steps) > 1:
            earlier, later = (do.ReviewStep(game.id, max(number + by, 0)) for by in (-1, 1))
            buttons.append(Button(say("Previous"), earlier, enabled=number > 0))
            buttons.append(Button(say("Next"), later, enabled=number + 1 < len(steps)))
        buttons.append(Button(say("Play on from here"), do.PlayOn(game.id, step.moves), BLUE))
    else:
        buttons.append(Button(say("New game"), deal_again(game), BLUE))
    if game.moves:
        buttons.append(Button(say("Replay"), do.Replay(game.id)))
    page.buttons = [buttons]
    await _illustrate(request, page, findings, step)
    return page


async def _illustrate(request: Request, page: Page, findings: Findings, step: Step | None) -> None:
    services = request.services
    viewer = await services.players.settings_of(request.who)
    marked = [one.moves for one in findings.steps]
    chances = Chances(findings.analysis.chances, marked, step.moves if step else None)
    if viewer.text_only:
        page.lines.append(chances_in_words(chances))
        page.rows = [*map(Row, board_text(step.view, viewer.tray).splitlines())] if step else []
    elif step is None:
        page.picture = await chances_picture(services, viewer.theme, chances)
    else:
        arrow = step.better.move if step.better else None
        page.picture = await review_picture(
            services, step.view, viewer.theme, chances, arrow=arrow, tray=viewer.tray
        )
    page.without_file = page.picture.alt if page.picture else ""


async def replay(request: Request, action: do.Replay) -> Page:
    services, who = request.services, request.who
    draw = replay_job((await services.players.settings_of(who)).theme)
    subject, player, animation = await services.reviews.replay(who, action.game_id, draw)
    whose = say("**Co-op**") if player is None else say("**{name}**", name=verbatim(player))
    page = _about(subject, dotted(say("**Replay**"), whose))
    page.picture = replay_picture(animation, subject.game)
    if not subject.secret:
        page.buttons = [[Button(say("Try this deal"), do.TryDeal(subject.game.id))]]
    return page


def _about(subject: Subject, name: str) -> Page:
    lines = [dotted(title(subject.game), result(subject.game)), reviews.which_game(subject)]
    return Page(name, lines, audience=Audience.PLAYER if subject.secret else Audience.PUBLIC)
