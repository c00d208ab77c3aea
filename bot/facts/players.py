"""A player and their settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    theme: str = "classic"
    text_only: bool = False
    auto_play: bool = True
    draw: int = 1
    tray: bool = True
    private_boards: bool = False
    named_in_posts: bool = True
    username: str = ""  # for pictures, where no font covers their name
    language: str = ""  # their choice, as one of Discord's locales
    locale: str = ""  # of the Discord app that they last played in
    newcomer: bool = False  # whether their first games come with easy deals and the lesson
    servers: Mapping[int, str] = field(default_factory=dict)  # their name in each

    @property
    def reads(self) -> str:
        """The language to use for this player when there is no interaction to tell it."""
        return self.language or self.locale
