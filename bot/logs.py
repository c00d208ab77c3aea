"""Logging to standard error, with every token taken out."""

import logging
import re

# An interaction's token lets anyone post as the bot for 15 minutes. Errors quote it in addresses.
_TOKENS = re.compile(
    r"""(/(?:webhooks|interactions)/\d+/|['"]token['"]: ?['"]|(?=aW50ZXJhY3Rpb24))[\w.%=-]+"""
)
# The repr of a proxy's refusal quotes the header that holds its password.
_PROXY_LOGIN = re.compile(r"(Proxy-Authorization\W+Basic )[\w+/=]+")


class RedactingFormatter(logging.Formatter):
    """It works on the finished text, so tracebacks are covered too."""

    def __init__(self, bot_token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%S%z")
        self._bot_token = bot_token

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._bot_token)


def redact(text: str, bot_token: str) -> str:
    # Whole words only: a made-up token such as "x" must not eat the message that refuses it.
    secret = re.escape(bot_token)
    secret = rf"(?<!\w){secret}(?!\w)" if len(bot_token) < 8 else secret
    text = _PROXY_LOGIN.sub(r"\1[hidden]", text)
    return _TOKENS.sub(r"\1[hidden]", re.sub(secret, "[hidden]", text))


def set_up_logging(level: str, bot_token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(bot_token))
    # The libraries' debug lines hold whole payloads and rows: players' words and hidden cards.
    floor = "INFO" if level == "DEBUG" else level
    logging.basicConfig(level=floor, handlers=[handler], force=True)
    for package in ("bot", "engine", "render"):
        logging.getLogger(package).setLevel(level)
    # Its one line, on logging in, would bury the one that says why that failed.
    logging.getLogger("discord.client").setLevel("WARNING" if floor == "INFO" else floor)
    logging.captureWarnings(True)
