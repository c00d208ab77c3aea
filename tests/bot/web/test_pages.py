"""The pages that the table shares with chat, as its socket gives them."""

from dataclasses import replace

import pytest

from bot.facts.events import Terms
from bot.pages import admission
from bot.pages.help import TOPICS
from bot.play.accounts.players import Preferences
from bot.play.games.verbs import Verb
from bot.web import limits
from bot.web.messages import PROTOCOL
from engine import deal_code, read_deck
from engine.rules import Difficulty
from tests.bot.web.site import ANN, BOB, CHANNEL, CLUBS, SERVER, Line, labels
from tests.world import EASY, STUCK

pytestmark = pytest.mark.asyncio(loop_scope="session")

CODE = deal_code(read_deck(EASY))
ABOUT_A_GAME = [
    *({"do": name} for name in ("Menu", "WaysOut", "ShowResult", "Resume", "Share")),
    *({"do": name} for name in ("Challenge", "TryDeal", "Review", "Replay")),
    {"do": "ReviewStep", "step": 0},
    {"do": "PlayOn", "moves": 0},
]


async def win(line):
    await line.move("AC", CLUBS)
    return (await line.ask("finish"))["board"]["result"]


async def win_in_chat(site, who, game_id):
    await site.services.players.change(who, Preferences(auto_play=True))
    await site.tap_in_chat(who, game_id, Verb.MOVE, "AC f")
    await site.tap_in_chat(who, game_id, Verb.FINISH)


async def started_race(site):
    races = site.services.races
    race_id = (await races.open(BOB, 1, Difficulty.EASY, 15))[0].race.id
    await races.join(ANN, race_id)
    await races.start(BOB, race_id)
    return race_id


async def test_a_racer_who_is_stuck_is_offered_no_new_deal(site):
    site.dealer.deck = STUCK
    await started_race(site)
    line = await site.sit()
    (prompt,) = (await line.ask("look"))["board"]["prompts"]
    assert labels((await line.press(prompt["ask"]))["panel"]) == ["Rewind", "Restart", "Resign"]


async def test_a_daily_that_is_won_after_midnight_opens_its_own_days_leaderboard(site):
    site.clock.set("2026-12-21 23:58")
    await site.services.dailies.open(ANN, 1, site.services.today)
    line = await site.sit()
    site.clock.set("2026-12-22 00:03")
    panel = (await line.choose(await win(line), "Leaderboard"))["panel"]
    assert "Mon 21 Dec" in panel["title"]
    assert [(row["cells"][1], row["own"]) for row in panel["rows"]] == [("Ann", True)]


async def test_the_menus_leaderboard_is_for_the_games_draw(site):
    await site.services.dailies.open(ANN, 3, site.services.today)
    line = await site.sit()
    assert "Draw 3" in (await line.choose(await line.menu(), "Leaderboard"))["panel"]["title"]


async def test_a_coop_game_that_opens_after_the_link_is_in_the_menu(site):
    own, line = await site.deal(), await site.sit()
    assert "Co-op game" not in labels(await line.menu())
    shared = (await site.services.coops.open(BOB, 1, None, False)).game.id
    await line.choose(await line.menu(), "Co-op game")
    await line.ask("draw")
    assert (await site.stored(shared)).version == 1
    assert (await line.choose(await line.menu(), "My own game"))["board"]["game"] == own


async def test_the_channels_open_race_is_joined_from_the_menu(site):
    await site.deal()
    line, races = await site.sit(), site.services.races
    await races.open(replace(BOB, id=3, channel_id=CHANNEL + 1), 1, Difficulty.EASY, 15)
    assert "Join the race" not in labels(await line.menu())
    race_id = (await races.open(BOB, 1, Difficulty.EASY, 15))[0].race.id
    lobby = (await line.choose(await line.menu(), "Join the race"))["panel"]
    assert labels(lobby) == ["My board", "Leave"] and len(lobby["rows"]) == 2
    assert "Race" in labels(await line.menu())
    await races.start(BOB, race_id)
    await line.choose(lobby, "My board")
    assert (await site.stored(line.board["game"])).race_id == race_id


async def test_a_result_leads_to_its_replay_and_keeps_its_code_behind_challenge(site):
    await site.deal(auto_play=True)
    line = await site.sit()
    result = await win(line)
    assert "Won!" in result["title"] and CODE not in "".join(line.heard)
    challenge = (await line.choose(result, "Challenge a friend"))["panel"]
    assert challenge["lines"][-1] == f"/solitaire new deal:{CODE} draw:1"
    replay = (await line.choose(result, "Replay"))["panel"]
    assert replay["picture"]["source"].startswith("data:image/") and "Ann" in replay["title"]
    assert labels(replay) == ["Try this deal"]


async def test_stats_count_a_win(site):
    await site.deal(auto_play=True)
    line = await site.sit()
    await win(line)
    stats = (await line.choose(await line.menu(), "Stats"))["panel"]
    assert stats["title"] == "Ann" and stats["picture"]
    assert "Played 1" in "\n".join(stats["lines"])


async def test_help_has_every_topic_and_no_markup(site):
    line = await site.sit()
    first = (await line.choose(await line.menu(), "Help"))["panel"]
    assert labels(first) == [*TOPICS.values(), "Learn to play"]
    pages = [(await line.choose(first, label))["panel"] for label in TOPICS.values()]
    assert len({page["title"] for page in pages}) == len(TOPICS) and first in pages
    for page in pages:
        text = "\n".join([page["title"], *page["lines"], *page["notes"]])
        assert page["lines"] and not any(mark in text for mark in ("**", "`", "-# "))


@pytest.mark.parametrize("protocol", [{}, {"protocol": PROTOCOL + 1}])
async def test_a_page_from_another_version_is_told_to_reload(site, protocol):
    line = Line(await site.http.ws_connect(f"{site.url}/socket"))
    await line.socket.send_json({"token": await site.token(), "page": "old", "game": 0} | protocol)
    closing = await line.receive()
    assert "Reload" in closing["refusal"] and closing["then"] == "stop"
    assert await site.services.in_play.open_games(ANN.id) == []


async def test_a_move_that_is_turned_away_is_made_once_when_it_comes_again(site, monkeypatch):
    game_id, token = await site.deal(), await site.token()
    line = await site.connect(token, page="one")
    await line.ask("draw")
    with monkeypatch.context() as patch:
        patch.setattr(admission.Admission, "is_full", True)
        assert (await line.ask("draw"))["then"] == "retry"
    again = await site.connect(token, page="one", game=game_id)
    assert again.first["answers"] == 1
    for number in (2, 2, 3):
        await again.press({"do": "draw"}, n=number, version=1)
    assert (await site.stored(game_id)).game.log == "d;d;d;"
    assert site.counted == [("table", outcome) for outcome in ("ok", "busy", "ok", "ok")]


@pytest.mark.parametrize("kind", ["open", "finished", "another channel's", "another server's race"])
async def test_no_ask_reaches_someone_elses_game(site, kind):
    services, stranger = site.services, replace(BOB, server_id=SERVER + 1, channel_id=CHANNEL + 1)
    if kind == "another channel's":
        other = (await services.coops.open(stranger, 1, None, False)).game.id
    elif kind == "another server's race":
        race_id = (await services.races.open(stranger, 1, Difficulty.EASY, 15))[0].race.id
        await services.races.join(replace(stranger, id=3), race_id)
        await services.races.start(stranger, race_id)
        await services.races.leave(3, race_id)
        other = (await services.races.board(stranger, race_id)).game.id
    else:
        other = await site.deal(BOB)
    if kind != "open":
        await win_in_chat(site, stranger, other)
    line = await site.sit()
    for ask in ABOUT_A_GAME:
        answer = await line.press(ask | {"game_id": other})
        assert answer["refused"] and "someone else's" in answer["note"], ask
        assert not (answer["panel"] or answer["board"])
    assert "Bob" not in "".join(line.heard) and site.published == []


async def test_the_deal_of_a_races_winner_can_be_tried(site):
    race_id = await started_race(site)
    winner = (await site.services.races.board(BOB, race_id)).game.id
    await win_in_chat(site, BOB, winner)
    line = await site.sit()
    assert (await line.ask("TryDeal", game_id=winner))["refused"]  # while the race is on
    result = (await line.ask("resign", consent=1))["board"]["result"]
    await line.choose((await line.choose(result, "Standings"))["panel"], "Try this deal")
    assert (await site.stored(line.board["game"])).rival_id == winner


@pytest.mark.parametrize("kind", ["daily", "race", "event"])
async def test_no_page_gives_away_a_deal_that_others_may_still_play(site, monkeypatch, kind):
    monkeypatch.setattr(limits, "ASKS_AT_ONCE", 1000)
    services = site.services
    if kind == "daily":
        await services.dailies.open(ANN, 1, services.today)
    elif kind == "race":
        await started_race(site)
    else:
        await services.entries.play(ANN, (await services.events.create(BOB, Terms("Cup"))).id)
    line = await site.sit()
    game_id = line.board["game"]
    await line.ask("draw")
    for _ in ("open", "over"):
        for name in ("Challenge", "TryDeal"):
            assert (await line.ask(name, game_id=game_id))["refused"]
        for name in ("Menu", "WaysOut", "ShowResult", "Replay", "Share"):
            await line.ask(name, game_id=game_id)
        await line.ask("resign", consent=1)
    assert not {"Challenge a friend", "Try this deal"} & {*labels(line.board["result"])}
    told = "".join([*line.heard, repr(site.published)])
    assert CODE not in told and EASY[:20] not in told


async def test_data_is_not_exported_or_erased_at_the_table(site):
    line = await site.sit()
    for what in ("export", "erase"):
        answer = await line.ask("Privacy", what=what, consent=1)
        assert answer["refused"] and "/solitaire privacy" in answer["note"]
    assert await site.services.players.find(ANN.id) is not None


@pytest.mark.parametrize("what", ["standings", "join"])
async def test_a_race_in_another_channel_is_out_of_reach(site, what):
    await site.deal()
    line, races = await site.sit(), site.services.races
    elsewhere = replace(BOB, channel_id=CHANNEL + 1)
    race_id = (await races.open(elsewhere, 1, Difficulty.EASY, 15))[0].race.id
    answer = await line.ask("InRace", race_id=race_id, what=what)
    assert answer["refused"] and answer["panel"] is None
    assert len((await races.show(race_id)).racers) == 1


async def test_asking_for_the_finished_daily_on_the_table_opens_its_result(site):
    line = await site.sit()
    await line.ask("ChooseDaily")
    result = (await line.ask("resign", consent=1))["board"]["result"]
    assert (await line.ask("ChooseDaily"))["panel"] == result


async def test_a_coop_result_leads_back_to_the_players_own_game(site):
    own, line = await site.deal(), await site.sit()
    await site.services.coops.open(ANN, 1, None, False)
    await line.ask("ShowCoop")
    result = (await line.ask("resign", consent=1))["board"]["result"]
    await line.choose(result, "My own game")
    assert line.board["game"] == own


async def test_leaving_a_started_race_asks_at_the_table_too(site):
    await site.deal()
    line, races = await site.sit(), site.services.races
    race_id = (await races.open(BOB, 1, Difficulty.EASY, 15))[0].race.id
    await races.join(ANN, race_id)
    await races.start(BOB, race_id)
    question = (await line.ask("InRace", race_id=race_id, what="leave"))["panel"]
    assert labels(question) == ["Leave", "No, stay in the race"]
    assert await races.awaiting(ANN.id) == race_id
    await line.choose(question, "Leave")
    assert (await races.show(race_id)).racer(ANN.id).has_left
    assert await races.awaiting(ANN.id) is None


async def test_a_result_names_its_badges_and_leads_to_a_missing_day(site):
    await site.services.players.change(ANN, Preferences(auto_play=True))
    await site.services.dailies.open(ANN, 1, site.services.today)
    line = await site.sit()
    result = await win(line)
    assert "First win" in str(result["lines"]) and "(2 of 20 stars)" in str(result["lines"])
    (ask,) = [one["ask"] for one in result["buttons"] if one["label"] == "Progress"]
    panel = (await line.press(ask))["panel"]
    assert labels(panel) == ["Play Tue 1 Dec 2026"] and "2 stars" in panel["picture"]["alt"]
    await line.press(panel["buttons"][0]["ask"])
    (game,) = await site.services.in_play.open_games(ANN.id)
    assert (game.day.day, game.ranked) == (1, False)
