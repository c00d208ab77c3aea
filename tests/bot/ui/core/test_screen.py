from bot.ui.core.screen import Screen


def test_lines_that_do_not_fit_go_on_in_the_embed_in_order():
    lines = [f"{n:02}" + "🃏" * 49 for n in range(25)]
    sent = Screen("\n".join(lines), details="the rest").as_new()
    assert sent["content"].splitlines() == lines[:19]
    assert sent["embeds"][0].description.splitlines() == [*lines[19:], "the rest"]
    assert Screen("x" * 2000).as_new()["embeds"] == []
