"""Why something did not happen. Each feature words its own reasons."""

from bot.play.accounts import refusals as of_accounts
from bot.play.ranking import refusals as of_ranking
from bot.play.refusals import Refusal
from bot.play.servers import refusals as of_servers
from bot.words import accounts, ranking, servers


def refusal_text(refusal: Refusal) -> str:
    reason = refusal.reason
    if isinstance(reason, str):
        return reason
    if isinstance(reason, of_accounts.WhyNot):
        return accounts.refusal(reason)
    if isinstance(reason, of_ranking.WhyNot):
        return ranking.refusal(reason)
    if isinstance(reason, of_servers.WhyNot):
        return servers.refusal(reason)
    raise TypeError(f"There are no words for {reason!r}.")
