"""The table beside chat in the real process: a whole game, sharing, and the metrics."""

from collections import Counter

import aiohttp
import pytest
import pytest_asyncio

from bot.demo.standin import world
from bot.play.allowances import ALLOWANCES, Cost
from bot.web.piles import pile_of
from engine.moves import DRAW, parse_move
from tests.bot.web.site import ask_of
from tests.faults.forked import ForkedBot
from tests.faults.scene import SMALL, public, query
from tests.ports import free_port
from tests.standin import StandIn
from tests.standin.table_guests import TableGuest, browsers, table_settings
from tests.world import WINS

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    settings = SMALL | table_settings() | {"KLONDIKE_MONITOR_PORT": free_port()}
    async with StandIn() as discord, ForkedBot(discord, folder, **settings) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def table(bot, ann):
    async with browsers(bot) as http:
        guest = TableGuest(ann, http, seed=0)
        yield guest
        await guest.leave()


async def share_button(table):
    """Sit down, resign today's daily, and return what its Share button asks."""
    await table.sit_down()
    for ask in ({"do": "ChooseDaily"}, {"do": "draw"}, {"do": "resign", "consent": 1}):
        await table.ask(ask)
    return ask_of(table.board["result"], "Share")


def posts(server):
    messages = [one for channel in server.channels for one in channel.messages.values()]
    return [one for one in messages if not one.ephemeral]


async def test_a_whole_game_is_won_at_the_table(bot, table, ann):
    win = min(WINS, key=lambda win: len(win["moves"]))
    await table.sit_down()
    await table.ask({"do": "ChangeSettings", "auto_play": False})
    asked = await table.ask({"do": "ChooseGame", "draw": win["draw"], "deal": win["deck"]})
    await table.ask(ask_of(asked["panel"], "Replace it"))
    for n, move in enumerate(map(parse_move, win["moves"])):
        if any(prompt["label"] == "Finish" for prompt in table.board["prompts"]):
            await table.ask({"do": "finish"})
            break
        if n % 50 == 49:
            await table.sit_down()  # one socket takes only so many moves at this speed
        ask = {"do": "draw"} if move == DRAW else {"do": "move", "card": move.card}
        answer = await table.ask(ask if move == DRAW else ask | {"pile": pile_of(move)})
        assert not answer["refused"], answer["note"]
    assert "Won!" in table.board["result"]["title"]
    assert query(bot, "SELECT won FROM results WHERE player_id = ?", ann.id) == [(1,)]


@pytest.mark.parametrize("where", ["channel", "thread"])
async def test_share_posts_once_where_the_link_was_made(table, ann, bob, channel, where):
    made_in = ann.channel = getattr(channel.server, where)
    ask = await share_button(table)
    ann.channel = channel.server.channel if where == "thread" else channel.server.thread
    await ann.slash("solitaire help").shown()
    answer = await table.ask(ask)
    assert not answer["refused"] and "I posted your result" in answer["note"]
    await table.ask(ask, again=True)
    (post,) = posts(channel.server)
    assert post.channel is made_in
    assert "Ann" in post.content and "Daily" in post.content and "\x01" not in post.content
    bob.channel = made_in
    assert "ranked attempt" in (await bob.click(post, "Play").shown()).content


async def test_share_on_either_screen_points_to_the_post_until_it_is_deleted(table, ann, channel):
    ask = await share_button(table)
    await table.ask(ask)
    (post,) = posts(channel.server)
    (link,) = (await table.ask(ask))["panel"]["lines"]
    assert link.endswith(f"/{channel.id}/{post.id}")
    result = await ann.slash("solitaire daily").shown()
    assert link in (await ann.click(result, "Share").shown()).content
    del channel.messages[post.id]
    assert "I posted your result" in (await table.ask(ask))["note"]
    assert len(posts(channel.server)) == 1


async def test_a_share_that_arrived_unanswered_is_not_posted_twice(discord, table, channel):
    ask = await share_button(table)
    discord.fail("post", 408, applied=True)
    assert (await table.ask(ask))["refused"]
    assert "I posted your result" in (await table.ask(ask))["note"]
    assert len(posts(channel.server)) == 1


async def test_share_is_refused_where_boards_are_not_public(bot, discord, table, ann):
    server = discord.add_server()
    query(bot, "INSERT INTO servers (id) VALUES (?) ON CONFLICT DO NOTHING", server.id)
    query(bot, "INSERT INTO public_channels VALUES (?, ?)", server.id, server.channel.id + 1)
    ann.channel = server.channel
    ask = await share_button(table)
    for _ in range(ALLOWANCES[Cost.SHARE].at_once + 1):  # a refusal uses none of them
        answer = await table.ask(ask)
        assert answer["refused"] and "has public boards" in answer["note"]
    assert posts(server) == []


@pytest.mark.parametrize("why", ["the bot can't send", "the bot can't see", "the player has left"])
async def test_share_is_refused_once_the_right_to_post_is_gone(discord, table, ann, channel, why):
    ask = await share_button(table)
    if why == "the player has left":
        channel.server.left.add(ann.id)
    else:
        discord.deny(channel, world.SEND if why == "the bot can't send" else world.VIEW)
    for _ in range(ALLOWANCES[Cost.SHARE].at_once + 1):
        answer = await table.ask(ask)
        assert answer["refused"] and "I can't post for you" in answer["note"]
    assert posts(channel.server) == []


async def test_share_is_refused_for_a_link_from_a_dm(discord, table, ann):
    ann.channel = discord.dm(ann)
    answer = await table.ask(await share_button(table))
    assert answer["refused"] and "only works in a server" in answer["note"]


async def way_in(bot, discord, host, kind, **options):
    """Open an event, a race or a co-op game in chat, and return the asks that take part in it."""
    server = host.channel.server
    if kind == "event":
        admin = discord.player("Admin", host.channel, manager=True)
        await admin.slash("solitaire-admin event create", name="Cup", deals=2, **options).shown()
        ((event_id,),) = query(bot, "SELECT id FROM events WHERE server_id = ?", server.id)
        return [{"do": "PlayEvent", "event_id": event_id}]
    await public(host.slash(f"solitaire {kind}"))
    if kind == "coop":
        return [{"do": "ShowCoop"}, {"do": "draw"}]
    ((race_id,),) = query(bot, "SELECT id FROM races WHERE server_id = ?", server.id)
    return [{"do": "InRace", "race_id": race_id, "what": "join"}]


@pytest.mark.parametrize("kind", ["event", "race", "coop"])
@pytest.mark.parametrize("left", [False, True])
async def test_only_a_member_takes_part_from_the_table(bot, discord, table, ann, bob, kind, left):
    asks = await way_in(bot, discord, bob, kind)
    await table.sit_down()
    if left:
        ann.channel.server.left.add(ann.id)
    answer = [await table.ask(ask) for ask in asks][-1]
    assert (answer["refused"], "no longer in the server" in answer["note"]) == (left, left)
    assert query(bot, "SELECT has_left FROM members WHERE player_id = ?", ann.id) == [(left,)]


async def test_nobody_enters_or_is_taken_for_gone_while_discord_fails(
    bot, discord, table, ann, bob
):
    (ask,) = await way_in(bot, discord, bob, "event")
    await table.sit_down()
    discord.fail("get_member", 403, 50001)
    assert "couldn't check" in (await table.ask(ask))["note"]
    assert not (await table.ask(ask))["refused"]
    discord.fail("get_member", 403, 50001)
    assert not (await table.ask(ask))["refused"]  # an entrant is not asked about again


async def test_an_event_that_needs_a_role_is_entered_at_the_table(bot, discord, table, ann, bob):
    role = discord.add_role(ann.channel.server, "Regulars")
    (ask,) = await way_in(bot, discord, bob, "event", role=role)
    await table.sit_down()
    assert "role that you don't have" in (await table.ask(ask))["note"]
    role.holders.add(ann.id)
    await table.ask(ask)
    assert "Cup · deal 1" in table.board["title"]


async def test_asks_at_the_table_are_counted_in_the_metrics(bot, table):
    async def counts():
        address = f"http://127.0.0.1:{bot.settings['KLONDIKE_MONITOR_PORT']}/metrics"
        async with aiohttp.request("GET", address) as answer:
            lines = (await answer.text()).splitlines()
        ours = [line for line in lines if '_count{kind="table"' in line]
        return Counter({line.split('"')[3]: int(float(line.split()[-1])) for line in ours})

    await table.sit_down()
    before = await counts()
    for ask in ({"do": "draw"}, {"do": "Help"}, {"do": "ChooseGame", "deal": "nonsense"}):
        await table.ask(ask)
    assert await counts() - before == {"ok": 2, "refused": 1}
