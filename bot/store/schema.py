"""The numbered migrations. A released one is never edited: add the next."""

from importlib.resources import files

APPLICATION_ID = int.from_bytes(b"Klon")

MIGRATIONS: list[str] = [
    script.read_text(encoding="utf-8")
    for script in sorted((files("bot.store") / "migrations").iterdir(), key=lambda f: f.name)
    if script.name.endswith(".sql")
]
LATEST = len(MIGRATIONS)
