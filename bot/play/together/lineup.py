"""A race's racers, and the order in which they stand."""

from dataclasses import dataclass

from bot.facts.together import Race, Racer


@dataclass(frozen=True, slots=True)
class Lineup:
    race: Race
    racers: list[Racer]  # in the order in which they joined
    barred: frozenset[int] = frozenset()  # they may play, but take no place

    def racer(self, player_id: int | None) -> Racer | None:
        return next((racer for racer in self.racers if racer.player_id == player_id), None)

    def standings(self) -> list[tuple[int | None, Racer]]:
        """Everyone, best first, with their place if they have one. Equal results share it."""
        ordered = sorted(self.racers, key=_merit)
        placed = [r for r in ordered if r.has_scored and r.player_id not in self.barred]
        merits = [_merit(racer) for racer in placed]
        return [
            *((merits.index(_merit(racer)) + 1, racer) for racer in placed),
            *((None, racer) for racer in ordered if racer not in placed),
        ]

    def winners(self) -> list[Racer]:
        return [racer for place, racer in self.standings() if place == 1]


def _merit(racer: Racer) -> tuple[float, ...]:
    if racer.has_won:
        return (racer.assisted, racer.ended_at or 0)
    return (2, -racer.home, -racer.score)
