"""Looking back at the finished game that is on the table."""

import base64

from bot.pictures.review import Chances, chances_picture, review_picture
from bot.play.accounts.players import Caller
from bot.play.allowances import Cost
from bot.play.games.findings import Findings, Step
from bot.play.services import Services
from bot.web.messages import Ask, Button, Image, Panel, Tone
from bot.words import coach, reviews
from bot.words.saying import say


async def review(services: Services, who: Caller, game_id: int, number: int | None) -> Panel:
    """One step of the review: `number`, or else the one that matters most."""
    services.allowances.take(who.id, Cost.REPORT)  # each step is a picture to paint
    reviewed = await services.reviews.review(who, game_id)
    findings, steps = reviewed.findings, reviewed.findings.steps
    lines, buttons, step = [reviews.verdict(reviewed)], [], None
    if steps:
        number = min(findings.first_step if number is None else number, len(steps) - 1)
        step = steps[number]
        lines.append(reviews.step_text(findings, number))
        buttons = [
            Button(label, {"do": "review", "step": to})
            for label, to in ((say("Previous"), number - 1), (say("Next"), number + 1))
            if 0 <= to < len(steps)
        ]
        onward: Ask = {"do": "play on", "moves": step.moves}
        buttons.append(Button(say("Play on from here"), onward, Tone.PRIMARY))
    lines.append(say("A chance here is the coach's, on the cards shown."))
    lines += [coach.thought_less()] if findings.analysis.thought_less else []
    picture = await _picture(services, who, findings, step)
    return Panel(say("Review"), lines, buttons, picture=picture)


async def _picture(services: Services, who: Caller, findings: Findings, step: Step | None) -> Image:
    viewer = await services.players.settings_of(who)
    marked = [one.moves for one in findings.steps]
    chances = Chances(findings.analysis.chances, marked, step.moves if step else None)
    if step is None:
        png, _, alt = await chances_picture(services, viewer.theme, chances)
    else:
        arrow = step.better.move if step.better else None
        png, _, alt = await review_picture(
            services, step.view, viewer.theme, chances, arrow=arrow, tray=viewer.tray
        )
    return Image(f"data:image/png;base64,{base64.b64encode(png).decode()}", alt)
