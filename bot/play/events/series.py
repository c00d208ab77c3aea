"""When an event ends, and when it is next held. Both keep to the clocks of its time zone."""

from datetime import datetime, timedelta
from itertools import count

from dateutil.relativedelta import relativedelta

from bot.facts.events import Event, Repeat, Terms
from bot.play.servers.zones import clock_of

_STEPS = {Repeat.WEEKLY: relativedelta(weeks=1), Repeat.MONTHLY: relativedelta(months=1)}


def span(terms: Terms, zone: str, first_start: float, nth: int = 0) -> tuple[float, float]:
    """The start and the end of a series' nth event. In a short month it ends as the next starts."""
    first = datetime.fromtimestamp(first_start, clock_of(zone))
    # Counted from the first, so that the 31st comes back after February.
    step = _STEPS[terms.repeat] if terms.repeat else relativedelta()
    start = first + step * nth if nth else first
    end = start + timedelta(days=terms.days)
    if terms.repeat:
        end = min(end, first + step * (nth + 1))
    return start.timestamp(), end.timestamp()


def following(event: Event, now: float) -> Event | None:
    """Build the next event of a series, skipping any that would have ended during downtime."""
    if event.terms.repeat is None:
        return None
    spans = (span(event.terms, event.zone, event.first_start, nth) for nth in count(1))
    start, end = next(one for one in spans if one[0] > event.starts_at and one[1] > now)
    return Event(
        server_id=event.server_id,
        channel_id=event.channel_id,
        terms=event.terms,
        zone=event.zone,
        first_start=event.first_start,
        starts_at=start,
        ends_at=end,
        post_at=start,
    )
