"""Moves, decks and dates as they are typed in each language."""

import random
import re
import tomllib
from datetime import UTC, date, datetime, timedelta
from functools import cache

import pytest
from babel.dates import format_date

from bot.play.dailies.bad_dates import Ambiguous, BadDate, Unreadable
from bot.play.dailies.days import read_day
from bot.play.events.refusals import UnreadableStart
from bot.play.events.start_times import read_start
from bot.play.refusals import Refusal
from bot.words.languages import FOLDERS, language_of
from bot.words.markup import PLAIN
from bot.words.saying import say, speaking
from bot.words.typed import FILE_NAME, phrasebook
from engine import BadDeal, MoveError, read_deal, read_moves, vocabulary
from engine.cards import code, label
from engine.deals import numbered_deck
from engine.faults import TypingFault
from engine.phrasebook import NO_PHRASES, Entry, Phrasebook
from engine.typed import completions, read_command
from tests.engine.tables import moves, random_game, table, with_unseen_cards_shuffled

LOCALES = [locale for locale in FOLDERS if locale != "es-419"]
TODAY = date(2026, 12, 25)  # a Friday
NOW = datetime(2026, 12, 25, 12, tzinfo=UTC)
POSITION = table(
    *("QC | 7H", "4D | TD 9C", "8S", "AS", "JC", "QD"), stock="7D 5S", waste="KH", home="2C"
)


@pytest.fixture(params=LOCALES)
def locale(request):
    with speaking(language_of(request.param), PLAIN):
        yield request.param


def each(forms, locale):
    """Each meaning with each way to write it, from one line of ways for each locale."""
    pairs = [(meant, ways[LOCALES.index(locale)]) for meant, ways in forms.items()]
    return [(meant, text) for meant, ways in pairs for text in ways.split("|")]


def outcome(read, *args, **options):
    try:
        return read(*args, **options)
    except (MoveError, BadDeal) as error:
        return error.code, str(error)
    except (BadDate, Refusal) as error:
        return error.reason


# In the order of LOCALES: de, es, fr, ja, ko, pt-BR, ru, zh-CN.
MOVES = {
    "7H 3": (
        "Herz 7 auf Pik 8|lege die Herz-Sieben auf die Pik Acht|von Spalte 1 nach Spalte 3"
        "|7h in die dritte Spalte|rote 7 auf schwarze 8|herz7 pik8",
        "7 de corazones sobre 8 de picas|mueve el siete de corazones al ocho de picas"
        "|7 corazon a la columna tres|de la columna 1 a la 3|7h a la 3ª columna|7 rojo en 8 negro",
        "7 de cœur sur 8 de pique|mets le sept de coeur sur le huit de pique|7h vers la 3e colonne",
        "ハートの7をスペードの8へ|ハートの７をスペードの８の上に置く。|はーと7 すぺーど8"
        "|1列目から3列目へ|スペードの8にハートの7を移動|1列目のハートの7を3列目に"
        "|7hを8sへ|1から3へ",
        "하트 7을 스페이드 8로|하트7을 스페이드8 위에 놓기|1열에서 3열로|스페이드 8 위에 하트 7을"
        "|하트 7을 세 번째 줄로",
        "7 de copas no 8 de espadas|coloque o sete de copas em cima do oito de espadas"
        "|da coluna 1 para a coluna 3",
        "7 червей на 8 пик|семёрку червей на восьмёрку пик|семерка черви на пиковую восьмерку"
        "|из 1 колонки в третью колонку|7♥ в 3",
        "红桃7到黑桃8|把红心七放到黑桃八上|第1列移到第3列|从第一列把红桃７移到第三列。",
    ),
    "AS f": (
        "Pik Ass nach Hause|Pik As ablegen|Pikass ins Ziel|as ziel",
        "as de picas a casa|sube el as de picas|A♠ a la base|as a casa",
        "l'as de pique à la fondation|as de pique maison",
        "スペードのエースを組札へ|スペードのAを上げる|スペードの1をホームに",
        "스페이드 에이스를 홈으로|스페이드 A 올리기",
        "ás de espadas para a base|as de espadas pra casa",
        "туз пик в дом|туза пик домой|Т♠ на базу",
        "黑桃A回家|收黑桃A|黑桃尖到基础堆",
    ),
    "KH 7": (
        "Herz König auf die leere Spalte|Herz Koenig in die Lücke|Ablage nach 7",
        "rey de corazones al hueco|del descarte a la columna vacia",
        "roi de cœur sur la colonne vide|R♥ vide|défausse vers 7",
        "ハートのキングを空き列へ|捨て札のハートのKを7列目へ|捨て札を7へ",
        "하트 킹을 빈 칸으로|버린 카드를 7열로",
        "rei de copas para a coluna vazia|do descarte para 7",
        "короля червей на пустое место|К♥ в 7|из сброса в колонку 7",
        "红桃K到空列|废牌堆的红桃老K移到第7列",
    ),
    "JC 6": (
        "Kreuz Bube auf Karo Dame|B♣ D♦|Kreuz B auf Karo D",
        "jota de tréboles sobre reina de diamantes|sota de treboles en la dama de rombos",
        "valet de trèfle sur dame de carreau|V♣ D♦",
        "クラブのジャックをダイヤのクイーンに|クローバーのJをダイヤの12へ",
        "클로버 잭을 다이아 퀸으로",
        "valete de paus na dama de ouros",
        "вальта треф на даму бубен|В♣ на Д♦|крестовый валет на бубновую даму",
        "梅花J到方块Q|草花钩放到方片圈上",
    ),
    "d": (
        "ziehen|Karte ziehen",
        "robar|roba una carta",
        "piocher",
        "めくる|山札をめくる",
        "뽑기",
        "comprar",
        "взять карту",
        "翻牌|抽一张牌",
    ),
    "d, d": (
        "zweimal ziehen",
        "roba dos veces",
        "pioche 2 fois",
        "２回めくる",
        "두 번 뽑기",
        "comprar duas vezes",
        "взять два раза",
        "翻两次",
    ),
    "7H 3, AS f, d": (
        "Herz 7 auf Pik 8 und dann as ziel, d|7h 8s Pik Ass Ziel ziehen",
        "7h 8s y luego as de picas a casa y roba, por favor",
        "7h 8s puis as de pique fondation et piocher",
        "ハートの7を3へ、スペードのAを組札へ。そしてめくる",
        "7h 8s 그리고 스페이드 A를 홈으로, 뽑기",
        "7h 8s e depois ás de espadas para casa e comprar",
        "7h 8s, потом туз пик в дом и взять",
        "红桃7到3，黑桃A回家；然后翻牌",
    ),
}
COMMANDS = {
    "undo": ("Rückgängig|ruckgangig", "deshacer", "annuler", "元に戻す", "실행취소", "desfazer",
             "отмена", "撤销！"),
    "hint": ("Tipp", "¡pista!", "indice", "ヒント", "힌트", "dica", "подсказка", "提示"),
}  # fmt: skip
DAYS = {
    "2026-12-24": (
        "gestern|24. Dezember|Donnerstag|am 24. Dez. 2026|letzten Donnerstag",
        "ayer|24 de diciembre de 2026|el jueves pasado|24 dic",
        "hier|le 24 décembre|24 decembre 2026|jeudi dernier",
        "昨日|きのう|12月24日|２０２６年１２月２４日（木）|木曜日|木曜",
        "어제|12월 24일|2026년 12월 24일 목요일|목요일",
        "ontem|24 de dezembro|quinta-feira|quinta passada",
        "вчера|24 декабря|24-го декабря 2026 г.|в четверг",
        "昨天|12月24日|十二月二十四号|2026年12月24日|周四|星期四",
    ),
    "2026-12-22": (
        "vor 3 Tagen|vor drei Tagen",
        "hace 3 días|hace tres dias|mar 22 dic",
        "il y a 3 jours|mar. 22 déc.",
        "3日前|三日前",
        "3일 전|사흘 전",
        "há 3 dias|tres dias atras",
        "3 дня назад|три дня назад",
        "3天前|三天前|大前天",
    ),
    "2026-12-17": (
        "Donnerstag letzter Woche",
        "el jueves de la semana pasada",
        "jeudi de la semaine dernière",
        "先週の木曜日",
        "지난주 목요일",
        "quinta da semana passada",
        "в четверг на прошлой неделе",
        "上周四",
    ),
    "2026-03-04": (
        "4. März|4 marz", "4 de marzo|4 de mar", "4 mars", "3月4日|03月04日", "3월 4일",
        "4 de março", "4 марта", "3月4日",
    ),
}  # fmt: skip
STARTS = {
    "2026-12-26 18:00": (
        "morgen um 18 Uhr|Samstag 18:00 Uhr|am 26. Dezember 6 Uhr abends",
        "mañana a las 18:00|el sábado a las 6 de la tarde|26 de diciembre 18:00",
        "demain à 18h|samedi 18 heures|le 26 décembre à 18h00",
        "明日の18時|土曜日 18:00|12月26日午後6時",
        "내일 18시|토요일 오후 6시|12월 26일 18:00",
        "amanhã às 18h|sábado às 6 da tarde",
        "завтра в 18:00|в субботу в 6 вечера|26 декабря в 18 часов",
        "明天18点|周六下午六点|12月26日 18：00",
    ),
    "2026-12-25 14:00": (
        "in 2 Stunden", "en dos horas", "dans 2 heures", "2時間後", "2시간 후", "daqui a 2 horas",
        "через 2 часа", "两个小时后",
    ),
}  # fmt: skip


def test_moves_are_read(locale):
    for meant, text in each(MOVES, locale):
        assert outcome(read_moves, text, POSITION, phrasebook=phrasebook()) == moves(meant), text
    for meant, text in each(COMMANDS, locale):
        assert read_command(text, phrasebook()) == meant, text


def test_dates_and_starts_are_read(locale):
    for meant, text in each(DAYS, locale):
        assert str(outcome(read_day, text, TODAY, phrasebook())) == meant, text
    for meant, text in each(STARTS, locale):
        at = datetime.fromisoformat(f"{meant}Z").timestamp()
        assert outcome(read_start, text, NOW, phrasebook()) == at, text


def test_every_month_and_weekday_is_read_as_babel_writes_it(locale):
    for day in (TODAY - timedelta(29 * n) for n in range(13)):
        for form in ("long", "full"):
            text = format_date(day, form, language_of(locale).locale)
            assert outcome(read_day, text, TODAY, phrasebook()) == day, text


def test_a_date_in_figures_stays_ambiguous(locale):
    for text in ("3/4", "３／４", "3.4."):
        assert isinstance(outcome(read_day, text, TODAY, phrasebook()), Ambiguous), text


@pytest.mark.parametrize("locale", ["ja"], indirect=True)
def test_half_a_move_or_a_date_is_refused_in_the_players_own_words(locale):
    for text in ("スペードの8へ", "ハートの7を、スペードの8へ", "ハートの7を動かさない"):
        fault, said = outcome(read_moves, text, POSITION, phrasebook=phrasebook())
        assert fault is TypingFault.UNREADABLE and text.split("、")[-1] in said
    in_a_list = outcome(read_moves, "めくる ハートの7を2へ", POSITION, phrasebook=phrasebook())
    assert in_a_list[1].startswith('Move 2 ("めくる ハートの7を2へ")')
    for text in ("26年12月24日", "24日", "12月"):
        assert outcome(read_day, text, TODAY, phrasebook()) == Unreadable(text, TODAY)


@cache
def ways_in(locale, table_name):
    """The language's own entries, with the first of any endings and a 3 in any slot."""
    data = tomllib.loads((language_of(locale).folder / FILE_NAME).read_text(encoding="utf-8"))
    return {
        english: re.sub(r"\{\w+\}", "3", re.sub(r"\[([^/\]]*)[^\]]*\]", r"\1", ways)).split("|")
        for english, ways in data.get(table_name, {}).items()
    }


def words_in(locale, *tables):
    return [way for name in tables for ways in ways_in(locale, name).values() for way in ways]


def card_in(locale, card):
    return f"{ways_in(locale, 'suit')[label(card)[-1]][0]} {label(card)[:-1]}"


def test_a_deck_is_read(locale):
    deck = numbered_deck(7)
    for comma in (", ", "、", " "):
        assert read_deal(comma.join(card_in(locale, card) for card in deck), phrasebook()) == deck
    with pytest.raises(BadDeal, match=r"Card 2 .*zzz"):
        read_deal(f"{card_in(locale, 0)} zzz", phrasebook())


def test_no_move_that_english_reads_changes_its_meaning(locale):
    rng, read = random.Random(1), 0
    entries = [value for name, value in vars(vocabulary).items() if name.isupper()]
    english = "|".join(one if isinstance(one, str) else "|".join(one) for one in entries).split("|")
    own = words_in(locale, "n", "rank", "initial", "suit", "of", "pile", "moves")
    # What both languages have is where a meaning could change.
    short = [*"abcdefhjkqrstvwy1234567♣♦♥♠,", "as", "ad", "de", "an", "in", "en", "six"]
    positions = [POSITION, *(random_game(seed, 30)[-1].position for seed in range(3))]
    for _ in range(1000):
        position = rng.choice(positions)
        cards = [code(move.card) for move in position.legal_moves() if move.card < 52] or short
        pools = rng.choices([short, cards, english, own], [6, 3, 2, 1], k=rng.randint(1, 4))
        text = "".join(rng.choice(pool) + rng.choice(["", " ", " "]) for pool in pools)
        before = outcome(read_moves, text, position)
        # A refusal stands too, unless a later part or a word that spells two aces is not English.
        refused = before[0] is not TypingFault.UNREADABLE and not re.search(",|casa|saca", text)
        if isinstance(before, list) or refused:
            read += 1
            assert outcome(read_moves, text, position, phrasebook=phrasebook()) == before, text
        if command := read_command(text):
            assert read_command(text, phrasebook()) is command
    assert read > 200


def test_no_date_that_english_reads_changes_its_meaning(locale):
    rng, read = random.Random(2), 0
    own = words_in(locale, "n", "dates", "month", "weekday")
    english = ["mar", "may", "dec", "sept", "sat", "sun", "ago", "days", "a", "last", "at", "9:00"]
    figures = ["3", "4", "12", "24", "26", "2026"]
    for _ in range(800):
        pools = rng.choices([figures, english, own], [5, 4, 1], k=rng.randint(1, 3))
        text = rng.choice(" /.-  ").join(map(rng.choice, pools))
        for reader, when in ((read_day, TODAY), (read_start, NOW)):
            before = outcome(reader, text, when)
            if not isinstance(before, Unreadable | UnreadableStart):
                read += 1
                assert outcome(reader, text, when, phrasebook()) == before, text
    assert read > 150


def test_no_answer_depends_on_a_hidden_card(locale):
    rng, book = random.Random(3), phrasebook()
    names = [card_in(locale, card) for card in range(52)]
    own = words_in(locale, "rank", "pile", "moves")
    for seed in range(3):
        position = random_game(seed, 30)[-1].position
        twin = with_unseen_cards_shuffled(position, rng)
        for _ in range(15):
            first = rng.choice(["", "d, ", f"{rng.choice(position.legal_moves() or ['d'])}, "])
            text = f"{first}{rng.choice(names)} {rng.choice([*names, *own])}"
            answers = [outcome(read_moves, text, one, phrasebook=book) for one in (position, twin)]
            assert answers[0] == answers[1], text
            begun = text[: rng.randint(1, len(text))]
            assert completions(begun, position, book) == completions(begun, twin, book), begun


@pytest.mark.parametrize(
    ("locale", "begun", "offered"),
    [
        ("de", "Her", ["7H 3", "KH 7"]),
        ("de", "Herz 7 auf P", ["7H 3"]),
        ("de", "zieh", ["d"]),
        ("es-ES", "siete de cora", ["7H 3"]),
        ("fr", "valet", ["JC 6"]),
        ("ja", "ハートの", ["7H 3", "KH 7"]),
        ("ja", "ハートの7をスペ", ["7H 3"]),
        ("ko", "하트 7을", ["7H 3"]),
        ("pt-BR", "rei de copas para a coluna va", ["KH 7"]),
        ("ru", "семерку чер", ["7H 3"]),
        ("zh-CN", "黑桃A回家，红桃7", ["7H 3"]),
    ],
    indirect=["locale"],
)
def test_what_is_being_typed_is_completed(locale, begun, offered):
    found = {one.offer.move for one in completions(begun, POSITION, phrasebook())}
    assert found == set(moves(", ".join(offered)))


def test_english_needs_no_phrasebook():
    assert phrasebook() is NO_PHRASES


@pytest.mark.parametrize(
    ("entry", "why"),
    [
        (Entry("moves", "draw", "{kard}"), r"no table \[kard\]"),
        (Entry("moves", "column {n}", "spalte"), "lacks {n}"),
    ],
)
def test_a_faulty_entry_is_named(entry, why):
    with pytest.raises(ValueError, match=why):
        Phrasebook([entry])


def test_the_recycle_buttons_label_draws_no_card_from_a_stock(locale):
    with pytest.raises(MoveError, match="the stock still has cards"):
        read_moves(say("Recycle"), POSITION, phrasebook=phrasebook())
