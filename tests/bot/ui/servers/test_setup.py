"""The setup page, the post's time zone, and the log."""

import json
from datetime import timedelta

from bot.demo.standin import world
from bot.play.servers.log import LOG_KEPT_DAYS
from bot.ui.servers import permission
from tests.bot.ui.servers.hall import DAY, HOUR


async def test_the_post_is_set_up_by_selects_alone_with_a_restart_between(hall):
    page = await hall.slash(hall.admin, "solitaire-admin setup")
    assert page.ephemeral and "Daily post: off." in page.content
    for label in ("About 13:00", "Berlin · Germany · 13:00", "18:00 Berlin time"):
        assert await hall.read(hall.admin.select(page, label)) is page
        await hall.host.restart()
    await hall.read(hall.admin.press(page, "k1:setup:channel:", [hall.games]))
    assert f"<#{hall.games.id}> at 18:00 Berlin time." in page.content
    await hall.tick(5 * HOUR - 1)
    assert not hall.posts(hall.games)
    await hall.tick(1)
    assert len(hall.posts(hall.games)) == 1
    await hall.read(hall.admin.press(page, "k1:setup:channel:", []))
    await hall.tick(DAY)
    assert "Daily post: off." in page.content and len(hall.posts(hall.games)) == 1


async def test_a_lost_permission_or_channel_is_named_and_choosing_again_resumes(hall):
    hall.discord.deny(hall.games, world.ATTACH)
    page = await hall.choose("channel", hall.games)
    assert "Daily post: off" in page.content and page.content.endswith("first: Attach Files.")
    hall.discord.deny(hall.games, 0)
    await hall.choose("hour", "13")
    await hall.choose("channel", hall.games)
    await hall.delete(hall.games)
    await hall.tick(HOUR)
    page = await hall.choose("hour", "12")
    assert "Its channel was deleted" in page.content and not page.controls[-1]["default_values"]
    assert "no longer exists" in (await hall.choose("channel", hall.games)).content
    await hall.choose("channel", hall.lobby)
    await hall.tick()
    assert len(hall.posts()) == 1


async def test_a_hidden_channel_is_not_taken_for_deleted(hall):
    await hall.choose("channel", hall.games)
    hall.discord.deny(hall.games, world.VIEW)
    await hall.changed()
    await hall.tick()
    assert f"I lost permissions in <#{hall.games.id}> (View Channel" in await hall.status()
    told = await hall.slash(hall.admin, "solitaire-admin channel", channel=hall.games)
    for refusal in (told, await hall.choose("channel", hall.games)):
        assert f"I can't post in <#{hall.games.id}>" in refusal.content
        assert "first: View Channel" in refusal.content


async def test_setup_says_when_the_next_post_comes(hall):
    async def both(hour):
        options = {"channel": hall.games, "hour": hour}
        told = await hall.slash(hall.admin, "solitaire-admin channel", **options)
        return told.content, (await hall.choose("hour", str(hour))).content

    noon = int(hall.host.clock.now)
    assert all(f"Next post: <t:{noon + HOUR}:R>" in text for text in await both(13))
    assert all("due now" in text for text in await both(9))
    await hall.tick()
    for text in await both(13):
        assert f"already posted today's daily. Next post: <t:{noon + HOUR + DAY}:R>" in text
    await hall.tick(HOUR)
    assert len(hall.posts(hall.games)) == 1


async def test_the_channel_command_takes_a_zone_and_a_bad_one_changes_nothing(hall):
    async def channel(**options):
        command = "solitaire-admin channel"
        return (await hall.slash(hall.admin, command, channel=hall.lobby, **options)).content

    async def offered(typed):
        asked = await hall.admin.autocomplete("solitaire-admin channel", "time_zone", typed)
        return asked.choices

    for typed in ("Mars/Olympus", "EST", "UTC+2", "../etc"):
        assert "I don't know a time zone" in await channel(hour=7, time_zone=typed)
    assert (
        await hall.status()
        == "Daily post: off.\nBarred: nobody.\nRemoved from the leaderboards: 0 results."
    )
    [first, *_] = await offered("india")
    assert first["name"] == "Kolkata · India · 17:30" and len(await offered("")) == 25
    assert "at 07:00 Kolkata time" in await channel(hour=7, time_zone=first["value"])
    assert "at 08:00 Kolkata time" in await channel(hour=8)
    assert "three hours or less to play" in await channel(hour=18, time_zone="new york")
    assert "at 18:00 UTC" in await channel(time_zone="utc")


async def test_each_daily_has_one_post_while_the_clocks_change(hall):
    """19:00 in New York is 23:00 UTC in summer, and midnight in winter."""
    hall.host.clock.set("2027-11-06 00:00")
    options = {"channel": hall.lobby, "hour": 19, "time_zone": "America/New_York"}
    await hall.slash(hall.admin, "solitaire-admin channel", **options)
    posted = []
    for hour in range(1, 73):
        await hall.tick(HOUR)
        posted += [hour] * (len(hall.posts()) - len(posted))
    assert posted == [23, 47, 48, 72]
    assert [int(post.content.split()[5]) for post in hall.posts()] == [6, 7, 8, 9]


async def test_the_language_is_chosen_on_the_page_and_logged(hall):
    page = await hall.slash(hall.admin, "solitaire-admin setup")
    await hall.tap(hall.admin, page, "Language")
    await hall.read(hall.admin.select(page, "Deutsch"))
    status = await hall.status()
    assert "server-wide messages: Deutsch." in status and "language: Deutsch" in status
    await hall.read(hall.admin.select(page, "As in Discord"))
    assert await hall.host.services.servers.language(hall.server.id) == ""


async def test_only_an_admin_or_someone_just_granted_the_command_may_tap(hall, monkeypatch):
    ann = hall.ann
    other = await hall.slash(ann, "solitaire help")
    for made_up in ("k1:setup:hour:3", "k1:log:", f"k1:remove:{ann.id}:1:1"):
        assert "Only this server's admins" in (await hall.read(ann.press(other, made_up))).content
    page = await hall.slash(ann, "solitaire-admin setup")  # as Discord allows by a grant
    await hall.read(ann.select(page, "05:00 UTC"))
    monkeypatch.setattr(permission, "GRANT_LASTS", timedelta(0))
    assert "run the command again" in (await hall.read(ann.select(page, "06:00 UTC"))).content
    assert (await hall.host.services.servers.get(hall.server.id)).hour == 5


async def test_a_page_of_the_log_gives_no_fresh_one_to_outlast_a_grant(hall):
    await hall.choose("hour", "5")
    status = await hall.slash(hall.ann, "solitaire-admin status")
    log = await hall.tap(hall.ann, status, "The whole log")
    assert "Who did what" in log.content
    assert "run the command again" in (await hall.read(hall.ann.press(log, "k1:log:"))).content


async def test_status_shows_who_did_what_and_the_log_turns_pages(hall):
    await hall.result(hall.ann, "2026-12-21", 600)
    for hour in range(1, 7):
        await hall.choose("hour", str(hour))
    await hall.choose("hour", "6")  # no change, so no entry
    await hall.choose("public", hall.games)
    await hall.choose("ping", hall.cup)
    marked = hall.discord.player("**@everyone", manager=True)
    await hall.slash(marked, "solitaire-admin remove", player=hall.ann, result="1")
    await hall.host.restart()
    when = f"<t:{int(hall.host.clock.now)}:R>"
    assert (await hall.status()).split("**Who did what**\n")[1].splitlines()[:3] == [
        f"{when} · **\\*\\*@\u200beveryone** · Removed result #1, played by Ann",
        f"{when} · **Admin** · Set the Daily ping role to <@&{hall.cup.id}>",
        f"{when} · **Admin** · Made boards public only in <#{hall.games.id}>",
    ]
    status = await hall.slash(hall.admin, "solitaire-admin status")
    page = await hall.tap(hall.admin, status, "The whole log")
    await hall.tap(hall.admin, page, "Earlier")
    assert page.embeds[0]["description"] == f"{when} · **Admin** · Set the daily post to 01:00"
    hall.admin.channel = hall.discord.servers[1].channel
    assert "Who did what" not in await hall.status()


async def test_the_log_is_exported_erased_and_forgotten(hall):
    async def exported(player):
        file = await hall.host.services.privacy.export(player.id, 10**6)
        return [(row["admin_id"], row["player_id"]) for row in json.loads(file.data)["admin_log"]]

    await hall.result(hall.ann, "2026-12-21", 600)
    await hall.slash(hall.admin, "solitaire-admin remove", player=hall.ann, result="1")
    assert await exported(hall.admin) == [(hall.admin.id, None)]
    assert await exported(hall.ann) == [(None, hall.ann.id)]
    for player in (hall.admin, hall.ann):
        await hall.host.services.privacy.erase(player.id)
    await hall.tick((LOG_KEPT_DAYS - 1) * DAY)
    assert (await hall.status()).endswith(
        "**An admin who erased their data** · Removed result #1, played by an unknown player"
    )
    await hall.tick(DAY)
    assert "Who did what" not in await hall.status()
