from bot.facts.games import Kind
from bot.play.changes import GameChanged, PlayerErased, RaceChanged
from bot.web.listeners import Listeners


def test_a_change_reaches_those_whom_it_concerns_and_no_others():
    listeners = Listeners()
    listeners.set_topics("racing", (("player", 1), ("game", 10), ("race", 7)))
    listeners.set_topics("in co-op", (("player", 2), ("game", 20)))
    listeners.set_topics("alone", (("player", 3), ("game", 30)))
    assert listeners.of(GameChanged(31, Kind.FREE, 3, None, 0, None)) == {"alone"}
    assert listeners.of(GameChanged(20, Kind.COOP, None, None, 1, None)) == {"in co-op"}
    assert listeners.of(GameChanged(40, Kind.RACE, 4, 7, 1, None)) == {"racing"}
    assert listeners.of(RaceChanged(7, frozenset({3}))) == {"racing", "alone"}

    listeners.set_topics("in co-op", (("player", 2), ("game", 21)))
    listeners.remove("alone")
    assert listeners.of(GameChanged(20, Kind.COOP, None, None, 2, None)) == set()
    assert listeners.of(PlayerErased(9)) == {"racing", "in co-op"}
