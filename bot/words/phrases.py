"""The engine's coded phrases, in the reader's language."""

from functools import reduce

from bot.words.figures import either
from bot.words.saying import say, verbatim
from engine.phrases import Either, Field, Phrase, Quoted


def phrase_text(phrase: Phrase) -> str:
    return say(phrase.code.value, **{name: _shown(field) for name, field in phrase.fields.items()})


def quoted(typed: Quoted) -> str:
    # Translators: quotation marks round what a player typed.
    return say('"{text}"', text=verbatim(typed.short) if typed.short.strip() else "")


def _shown(field: Field) -> str | int:
    match field:
        case Phrase():
            return phrase_text(field)
        case Quoted():
            return quoted(field)
        case Either(choices):
            # "or" between every two, since a comma between moves means one after the other.
            return reduce(lambda *two: either(two), (str(_shown(one)) for one in choices))
        case int():
            return field
    return str(field)
