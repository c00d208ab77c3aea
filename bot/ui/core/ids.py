"""An action as a button's id: `k1:<route>:<field>…[!<consent>[p]]`.

A button carries all that it needs, so it works after any restart. Old messages keep their
buttons for good, so a route's fields never change: an action that gains a field gets a new route.
The `p` says that a question was raised under a private message.
"""

from bot.pages import actions as do
from bot.pages.reading import as_text, read_action
from bot.pages.request import BadButton
from bot.ui.core import actions as chat

# Where an action has two routes, the later one is written.
_ROUTES: dict[str, tuple[type[do.Action], list[str]]] = {
    "t": (do.TapBoard, ["game_id", "version", "verb", "detail"]),
    "play": (do.Play, []),
    "new": (do.NewGame, ["draw", "passes", "scoring", "difficulty", "deal"]),
    "keep": (do.KeepGame, []),
    "kept": (do.KeepGame, ["game_id"]),
    "resume": (do.Resume, ["game_id"]),
    "try": (do.TryDeal, ["game_id"]),
    "challenge": (do.Challenge, ["game_id"]),
    "on": (do.PlayOn, ["game_id", "moves"]),
    "review": (do.Review, ["game_id"]),
    "step": (do.ReviewStep, ["game_id", "step"]),
    "replay": (do.Replay, ["game_id"]),
    "daily": (do.Daily, ["draw", "day", "again"]),
    "today": (do.TodaysDaily, ["draw"]),
    "post": (chat.PlayFromPost, ["draw", "day"]),
    "share": (do.Share, ["game_id"]),
    "puzzles": (do.Puzzles, []),
    "puzzle": (do.NextPuzzle, ["after_own"]),
    "choose": (do.AnswerPuzzle, ["puzzle", "choice"]),
    "chosen": (do.ShowPuzzleAnswer, ["puzzle"]),
    "playpuzzle": (do.PlayPuzzle, ["puzzle"]),
    "squares": (do.SharePuzzles, ["set_id"]),
    "board": (do.ShowLeaderboard, ["board", "period", "draw", "day", "page", "asker"]),
    "progress": (do.ShowProgress, ["player_id", "month"]),
    "games": (do.ChooseWatched, ["draw", "day", "page", "turned"]),
    "watch": (do.Watch, ["draw", "day", "player_id"]),
    "race": (do.OpenRace, ["draw", "difficulty", "minutes"]),
    "chatrace": (do.OpenChatRace, ["draw", "difficulty", "minutes"]),
    "lobby": (do.InRace, ["race_id", "what"]),
    "coop": (do.OpenCoop, ["draw", "difficulty", "turns"]),
    "event": (do.ShowEvent, ["event_id", "page"]),
    "enter": (do.PlayEvent, ["event_id"]),
    "eventpost": (chat.EventPostButton, ["event_id", "post"]),
    "hall": (do.HallOfFame, ["page"]),
    "learn": (do.Learn, []),
    "skip": (do.SkipLesson, []),
    "easy": (do.EasyGame, []),
    "help": (do.Help, ["topic"]),
    "set": (do.ChangeSetting, ["name", "value"]),
    "privacy": (do.Privacy, ["what"]),
    "table": (do.TableLink, ["coop"]),
    "activity": (chat.OpenActivity, []),
    "inside": (chat.OpenActivity, ["coop"]),
    "setup": (chat.Setup, ["what", "value"]),
    "log": (chat.ShowLog, ["before"]),
    "remove": (chat.RemoveResult, ["player_id", "game_id", "yes"]),
    "ping": (chat.SetPing, ["wanted"]),
}
_SPELLINGS = {kind: (f"k1:{route}", names) for route, (kind, names) in _ROUTES.items()}


def id_of(action: do.Action, in_private: bool = False) -> str:
    text, names = _SPELLINGS[type(action)]
    for name in names:
        text += f":{as_text(getattr(action, name))}"
    return f"{text}!{action.consent}{'p' * in_private}" if action.consent else text


def read_id(text: str) -> do.Action:
    """Read a button's id, whatever it holds. Raises BadButton, and nothing else."""
    body, asked, consent = text.partition("!")
    try:
        prefix, route, *parts = body.split(":")
        if prefix != "k1" or route not in _ROUTES or len(text) > 100:
            raise ValueError(text)
        kind, names = _ROUTES[route]
        texts = dict(zip(names, parts, strict=True))
        return read_action(kind, texts | {"consent": consent.removesuffix("p")} if asked else texts)
    except ValueError:
        raise BadButton from None


def was_asked_in_private(text: str) -> bool:
    return text.partition("!")[2].endswith("p")
