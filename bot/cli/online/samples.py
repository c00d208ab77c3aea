"""The largest message of each kind, made by the code that makes them for players."""

from typing import NamedTuple

from bot.pages import actions as do
from bot.pages import help as help_pages
from bot.pages import reviews
from bot.pages.page import Page
from bot.pages.request import Request
from bot.pictures.podium import Placing, podium_picture
from bot.play.accounts.players import Caller
from bot.play.games.boards import Answer
from bot.play.games.history import moved_on
from bot.play.services import Services
from bot.ui.core.message import Message, texts_of
from bot.ui.games.board import board_message
from bot.words.languages import NAMES, language_of
from bot.words.saying import speaking
from engine import Game, Rules, numbered_deck
from engine.solver import solve

# With the whole stock seen, this deal has more moves than there are buttons. It is easily won.
_DEAL, _OPENING = 1018, ",".join("d" * 24) + ";"
_WHO = Caller(1, "Sample", "Sample")
_PODIUM = [
    Placing(place, name, f"{points} points")
    for place, name, points in ((1, "W" * 32, 745), (2, "Наташа", 700), (3, "さくら", 655))
]


class Sample(NamedTuple):
    name: str
    what: str
    message: Message


class _Request(Request):
    def need_server(self) -> int:
        raise NotImplementedError("No sample belongs to a server.")

    async def need_public_channel(self) -> None:
        """Allow it, as the host chose the channel."""


async def make_samples(services: Services) -> list[Sample]:
    """Play a game and show it. `services` must be on a database that can be thrown away."""
    request = _Request(services, _WHO)
    await services.players.enter(_WHO)
    game = Game.load(numbered_deck(_DEAL), Rules(), _OPENING)
    saved = await services.games.begin(services.starts.blank(_WHO.id, game))
    board = await services.boards.of(saved, Answer(menu=True))
    fullest = await board_message(services, board)
    code, longest = await _longest_help(request)
    with speaking(language_of(code)):
        translated = await board_message(services, board)

    won = game.tap((await services.workers.run(solve, game.position)).moves)
    async with services.games.hold(saved.id) as held:
        await services.games.save(held, moved_on(held, won))
    replay = await reviews.replay(request, do.Replay(saved.id))
    podium = Page("**Podium**", picture=await podium_picture("Podium", "A sample", _PODIUM))
    return [
        Sample("board", "the fullest board", fullest),
        Sample("replay", "the replay of a whole game", Message(replay)),
        Sample("podium", "a podium", Message(podium)),
        Sample("language", f"the longest help page, in {NAMES[code]}", longest),
        Sample("language", f"the fullest board in {NAMES[code]}", translated),
    ]


async def _longest_help(request: Request) -> tuple[str, Message]:
    """Find the longest help page of any language, and return it with the language's code."""
    pages = []
    for code in NAMES:
        with speaking(language_of(code)):
            for topic in help_pages.TOPICS:
                pages.append((code, Message(await help_pages.show(request, do.Help(topic)))))
    return max(pages, key=lambda found: sum(map(len, texts_of(found[1].page))))
