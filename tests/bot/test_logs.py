import logging

import pytest

from bot.logs import RedactingFormatter, redact

TOKEN = "made-up.bot_token.for-these-tests"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"Bot%20{TOKEN}!", "Bot%20[hidden]!"),
        ("POST /interactions/12/s3-cr_et/callback", "POST /interactions/12/[hidden]/callback"),
        ("/webhooks/34/s3cret?wait=1", "/webhooks/34/[hidden]?wait=1"),
        ("{'id': 1, 'token': 's3cret'}", "{'id': 1, 'token': '[hidden]'}"),
        ("bare aW50ZXJhY3Rpb246MTIz here", "bare [hidden] here"),
        ("'Proxy-Authorization': 'Basic bW+/U=')", "'Proxy-Authorization': 'Basic [hidden]')"),
        ("game 12 does not replay", "game 12 does not replay"),
    ],
)
def test_tokens_are_hidden(text, shown):
    assert redact(text, TOKEN) == shown


def test_a_traceback_is_covered():
    error = ValueError(f"bad header {TOKEN}")
    record = logging.makeLogRecord({"msg": "%s", "args": (TOKEN,), "exc_info": (None, error, None)})
    text = RedactingFormatter(TOKEN).format(record)
    assert text.endswith("[hidden]\nValueError: bad header [hidden]")
