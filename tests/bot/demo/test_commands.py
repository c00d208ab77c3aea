import pytest

from bot.demo.commands import Unsendable, find_command, read_options
from bot.demo.history import History
from bot.demo.room import Room
from bot.demo.suggestions import suggest


def node(kind, name, *options, **more):
    return {"type": kind, "name": name, "description": "About", "options": list(options)} | more


DRAW = node(4, "draw", choices=[{"name": f"Draw {n}", "value": n} for n in (1, 3)])
NEW = node(1, "new", DRAW, node(3, "deal", max_length=9), node(5, "turns"))
CREATE = node(
    1,
    "create",
    node(3, "name", required=True),
    node(4, "days", min_value=1, max_value=31),
    description_localizations={"de": "Anlegen"},
)


@pytest.fixture
def room(tmp_path):
    room = Room(History(tmp_path / "db"))
    room.commands = [
        node(1, "solitaire", NEW, node(1, "play"), node(1, "stats", node(6, "player"))),
        node(1, "solitaire-admin", node(2, "event", CREATE), default_member_permissions="32"),
    ]
    return room


def read(room, text):
    command, rest = find_command(room, text)
    return command.path, read_options(room, command, rest, "en-US")


@pytest.mark.parametrize(
    ("text", "path", "options"),
    [
        ("/solitaire new", "solitaire new", {}),
        ("/solitaire new draw:3", "solitaire new", {"draw": 3}),
        (" /Solitaire  NEW Turns: yes\ndraw:draw 1 ", "solitaire new", {"turns": True, "draw": 1}),
        ("new 3 deal:", "solitaire new", {"draw": 3}),
        ("new K1-abc", "solitaire new", {"deal": "K1-abc"}),
        ("/new 12 draw:1", "solitaire new", {"deal": "12", "draw": 1}),
        (
            "/solitaire-admin event create a: b days:7",
            "solitaire-admin event create",
            {"name": "a: b", "days": 7},
        ),
    ],
)
def test_a_typed_command_is_read(room, text, path, options):
    assert read(room, text) == (path, options)


@pytest.mark.parametrize("name", ["@Player Two", "player two", "two"])
def test_a_player_is_read_by_name(room, name):
    assert read(room, f"/solitaire stats {name}")[1] == {"player": room.players[1]}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("new draw:2", "Choose from: Draw 1, Draw 3"),
        ("new draw:1 draw:3", "given twice"),
        ("new draw:1 colour:red", "no option “colour”. It has: draw, deal, turns"),
        ("new deal:0123456789", "0 to 9 characters, not 10"),
        ("play now", "no option for “now”"),
        ("event create days:3", "needs “name”"),
        ("event create Cup days:32", "from 1 to 31, not “32”"),
        ("event create Cup days:1.5", "a whole number"),
    ],
)
def test_what_discord_would_not_send_names_its_cause(room, text, why):
    with pytest.raises(Unsendable, match=why):
        read(room, text)


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ("/sol st", ["/solitaire stats "]),
        ("/solitaire newer", []),
        ("new", ["new draw:", "new deal:", "new turns:"]),
        ("new dr", ["new Draw 1 ", "new Draw 3 ", "new draw:"]),
        ("new draw:", ["new draw:Draw 1 ", "new draw:Draw 3 "]),
        ("new draw:3 ", ["new draw:3 deal:", "new draw:3 turns:"]),
        ("new draw:3 t", ["new draw:3 turns:"]),
        ("stats player:tw", ["stats player:@Player Two "]),
    ],
)
async def test_suggestions_go_on_from_what_is_typed(room, text, texts):
    offer = await suggest(room, room.players[0], text)
    assert [each["text"] for each in offer["suggestions"]] == texts


async def test_admin_commands_are_listed_for_the_admin_in_their_language(room):
    one, two = room.players
    one.locale = "de"
    (listed,) = (await suggest(room, one, "/event"))["suggestions"]
    assert (listed["note"], listed["detail"]) == ("name [days]", "Anlegen")
    assert (await suggest(room, two, "/event"))["suggestions"] == []
