"""Telling a player to slow down."""

from bot.play.allowances import Cost, UsedUp
from bot.words.saying import say, translatable

_TOO_MANY = {
    Cost.HINT: translatable("That's a lot of hints at once. Try again in {n} s."),
    Cost.DEAL: translatable("That's a lot of new games at once. Try again in {n} s."),
    Cost.REVIEW: translatable("That's a lot of reviews at once. Try again in {n} s."),
    Cost.ACCURACY: translatable("That's a lot of reviews at once. Try again in {n} s."),
    Cost.MISTAKES: translatable("That's a lot of reviews at once. Try again in {n} s."),
    Cost.REPLAY: translatable("That's a lot of replays at once. Try again in {n} s."),
    Cost.REPORT: translatable("You are opening pages too quickly. Try again in {n} s."),
    Cost.PUZZLE: translatable("You are opening pages too quickly. Try again in {n} s."),
    Cost.SHARE: translatable("You are sharing results too quickly. Try again in {n} s."),
    Cost.SIGN_IN: translatable("That's a lot of sign-ins at once. Try again in {n} s."),
    Cost.INSPECTION: translatable(
        "This server has run too many checks in a short time. Try again in {n} s."
    ),
    Cost.EXPORT: translatable("That's a lot of exports at once. Try again in {n} s."),
    Cost.ERASURE: translatable(
        "You have erased your data several times just now. Try again in {n} s."
    ),
}


def refusal(reason: UsedUp) -> str:
    return say(_TOO_MANY[reason.cost], n=reason.seconds)
