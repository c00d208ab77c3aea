"""Who sees a board."""

from bot.demo.standin import world

POINTER = "Games and results can be shown to everyone in"


def in_public(channel):
    return [message for message in channel.messages.values() if not message.ephemeral]


async def test_outside_the_chosen_channels_an_answer_is_private_with_a_pointer(hall):
    ann, pointer = hall.ann, f"\n-# {POINTER} <#{hall.games.id}>."
    assert not (await hall.slash(ann, "solitaire stats")).ephemeral
    await hall.choose("public", hall.games)
    await hall.host.restart()
    for channel, private in [
        (hall.lobby, True),
        (hall.server.thread, True),
        (hall.games, False),
        (hall.games_thread, False),
        (hall.discord.servers[1].channel, False),
    ]:
        ann.channel = channel
        for command in ("play", "leaderboard"):
            shown = await hall.slash(ann, f"solitaire {command}")
            assert (shown.ephemeral, shown.content.endswith(pointer)) == (private, private)
    ann.channel = hall.lobby
    board = await hall.slash(ann, "solitaire play")
    assert await hall.tap(ann, board, "Draw") is board and pointer not in board.content
    await hall.choose("public")
    assert not (await hall.slash(ann, "solitaire play")).ephemeral


async def test_what_is_for_everyone_is_refused_there_and_nothing_begins(hall):
    await hall.choose("public", hall.games)
    board = await hall.tap(hall.ann, await hall.slash(hall.ann, "solitaire daily"), "A♣ → home")
    answers = [await hall.tap(hall.ann, await hall.tap(hall.ann, board, "Finish"), "Share")]
    answers += [await hall.slash(hall.ann, f"solitaire {name}") for name in ("race", "coop")]
    for answer in answers:
        assert answer.content.endswith(f"private in this channel. {POINTER} <#{hall.games.id}>.")
    assert not in_public(hall.lobby)
    assert not await hall.host.db.read.all("SELECT 1 FROM races UNION ALL SELECT 1 FROM coops")


async def test_a_race_and_a_coop_under_way_go_on_in_their_messages(hall):
    lobby = await hall.slash(hall.ann, "solitaire race")
    coop = await hall.slash(hall.ann, "solitaire coop")
    await hall.choose("public", hall.games)
    await hall.slash(hall.bob, "solitaire settings", private_boards=True)
    assert await hall.tap(hall.bob, coop, "Draw") is coop
    assert (
        await hall.tap(hall.bob, lobby, "Join") is lobby and "so far: 2 (up to 25" in lobby.content
    )
    assert in_public(hall.lobby) == [lobby, coop]


async def test_deleting_the_chosen_channels_makes_nothing_public(hall):
    spare = world.Channel(world.TEXT, hall.server)
    hall.server.channels.append(spare)
    hall.discord.channels[spare.id] = spare
    await hall.changed()
    await hall.choose("public", hall.games, spare)
    await hall.delete(spare)
    assert (await hall.slash(hall.ann, "solitaire play")).content.endswith(f"<#{hall.games.id}>.")
    await hall.delete(hall.games)
    board = await hall.slash(hall.ann, "solitaire play")
    assert board.ephemeral and "An admin can change that" in board.content
    assert "**private everywhere**" in await hall.status()
    assert "Nothing has changed" in (await hall.choose("public", hall.lobby, spare)).content
    assert (await hall.slash(hall.ann, "solitaire play")).ephemeral


async def test_a_channel_that_is_hidden_from_the_bot_is_still_pointed_to(hall):
    hall.games.denied, mention = world.VIEW, f"<#{hall.games.id}>"
    await hall.changed()
    page = await hall.choose("public", hall.games)
    assert page.controls[-1]["default_values"] and f"only in {mention}" in await hall.status()
    board = await hall.slash(hall.ann, "solitaire play")
    assert board.content.endswith(f"{POINTER} {mention}, if you have access.")
    for channel in (hall.games, hall.games_thread):
        hall.ann.channel = channel
        assert not (await hall.slash(hall.ann, "solitaire play")).ephemeral


async def test_a_players_own_setting(hall):
    ann = hall.ann
    public = await hall.slash(ann, "solitaire play")
    await hall.tap(ann, await hall.slash(ann, "solitaire settings"), "Private boards")
    await hall.host.restart()
    moved = await hall.tap(ann, public, "Draw")
    assert moved.ephemeral and POINTER not in moved.content
    assert (await hall.slash(ann, "solitaire stats")).ephemeral
    assert not (await hall.slash(hall.bob, "solitaire play")).ephemeral
    assert not (await hall.slash(ann, "solitaire race")).ephemeral
    ann.channel = hall.discord.dm(ann)
    assert not (await hall.slash(ann, "solitaire play")).ephemeral


async def test_new_game_under_a_private_board_stays_private_through_a_question(hall):
    ann = hall.ann
    daily = await hall.tap(ann, await hall.slash(ann, "solitaire daily"), "A♣ → home")
    won = await hall.tap(ann, daily, "Finish")
    free = await hall.tap(ann, await hall.tap(ann, won, "New game"), "A♣ → home")
    question = await hall.tap(ann, won, "New game")
    await hall.host.restart()
    again = await hall.tap(ann, question, "Replace it")
    assert free.ephemeral and again.ephemeral and not in_public(hall.lobby)
    await hall.tap(ann, again, "A♣ → home")
    typed = await hall.tap(ann, await hall.slash(ann, "solitaire new"), "Replace it")
    assert in_public(hall.lobby) == [typed]
