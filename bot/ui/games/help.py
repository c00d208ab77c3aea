"""The pages of /solitaire help."""

from bot.ui.accounts.table import table_button
from bot.ui.core.ids import Route, action
from bot.ui.core.request import Request
from bot.ui.core.screen import BLUE, GREEN, GREY, Button, Screen, in_rows
from bot.words.saying import say, translatable
from engine.game import MAX_MOVES
from engine.typed import MAX_TYPED

TOPICS = {
    "rules": translatable("Rules"),
    "buttons": translatable("Buttons"),
    "scoring": translatable("Scoring"),
    "tips": translatable("Tips"),
    "words": translatable("Words"),
    "ranking": translatable("Ranking"),
    "together": translatable("Together"),
    "events": translatable("Events"),
}
_PAGES = {
    "rules": translatable("""**How to play Klondike**
Get all 52 cards **home**: onto the four foundations at the top right, one for each suit, \
from Ace up to King.

- The seven **columns** build down in alternating colours: 7♥ goes on 8♠ or 8♣.
- Any face-up run, or part of one, moves together. A card you uncover turns up by itself.
- Only a **King**, or a run led by one, fills an empty column.
- **Draw** turns cards from the stock onto the waste, one or three at a time. Only the waste's \
top card plays. When the stock is empty, **Recycle** turns the waste over.
- A card that is home may come back to a column.

Every move you can make is a button under the board. New games can be won, \
unless you ask for a plain shuffle or play Vegas."""),
    "buttons": translatable("""**Buttons and typed moves**
- **7♥ → 8♠** makes that move. Those that turn up a card come first.
- **Stock: 7♥ → 8♠** draws to a card that you have seen, and plays it. The **tray** above the \
board shows those cards in order.
- **Look through** draws to the end and recycles. At a score of 0 that is free.
- **Next playable** draws until the waste's top card can be played. It never recycles.
- **Undo** takes back a whole tap, as often as you like.
- **Hint** shows a move that keeps the game winnable. Tap it again for another.
- **Coach** sees only what you have seen, and says what it would play and why.
- **More** has Redo, Restart, Coach, Can I still win?, New game and Resign.
- **Finish** appears when the rest plays itself.

`/solitaire move` reads `7h 8s`, `7h 3` (to column 3), `as home`, `w 3` (from the waste), \
`2 5` (column to column), `kd` (to its best spot), `draw`, `stock 7h 8s` and `look`. \
Put commas between several: they are played all together or not at all, \
and can use only cards that you have already seen.

Your games are the same in every server and DM. One is in play, and a free game, a daily and a \
race can wait: `/solitaire play` brings back the last. \
`/solitaire settings` has themes, text-only and private boards. After a game, try \
`/solitaire review` and `/solitaire replay`.
-# Limits: {typed} typed characters at a time, and {moves} moves a game."""),
    "scoring": translatable("""**Scoring**
**Standard**, the only ranked one:
- Waste to column +5. Any card home +10. A column's card turned up +5.
- So waste to column and then home gives 15, and straight home gives 10.
- A card taken back from home -15. Recycling -100 in Draw 1, -20 in Draw 3.
- The score never falls below zero, and time doesn't count.

**Timed** is standard, plus 700,000 ÷ seconds for a win that took over 30 seconds.
**Vegas** starts at -52 and pays 5 for each card home, with one pass in Draw 1 and three in \
Draw 3. Your stats keep a bankroll, in play points only.
**Relaxed** has no score and no clock, and undo leaves no trace.

The clock starts at your first move and runs between taps, \
and a pause counts as two minutes at most. Races run on real time."""),
    "tips": translatable("""**Tips**
- **Look through** the stock before you score: it is free then.
- **Uncover hidden cards first**, and start with the longest column.
- **Use the stock last**: look for a move among the columns before you draw.
- **Empty a column only for a King**. With none at hand, the gap does nothing.
- **Aces and 2s go home at once.** Middle cards may be needed in the columns to hold others, \
so don't hurry them.
- Recycling is costly in Draw 1, so get what you can from each pass.
- In Draw 3, taking one card changes which ones come up in the next pass.
- `/solitaire review` shows the decisions that mattered, and tells a mistake from bad luck."""),
    "words": translatable("""**Words**
- **Stock**: the face-down pile at the top left.
- **Waste**: the drawn cards beside it.
- **Columns**, or the **tableau**: the seven piles where you build.
- **Foundations**, or **home**: the four piles that run from Ace to King.
- **Run**: face-up cards in falling order and alternating colours.
- **Pass**: once through the stock. To **recycle** is to turn the waste over for another.
- **Take-back**: a move from home to a column.
- **Par**: what the coach scored on a daily.
- **Accuracy**: how near your decisions came to the coach's best.
- **Auto-play**: a column's card goes home by itself when that can never cost the win.
- **Deal**: an order of the cards. Give its number or code to `/solitaire new` \
to play it again."""),
    "ranking": translatable("""**Dailies and ranking**
`/solitaire daily` is the same winnable deal for everyone, new at 00:00 UTC, easy on Monday and \
hard by the weekend. Your **first attempt** is the ranked one, in all your servers. It ends when \
you win, resign or replace it, or an hour after the day does. A **streak** counts days with a \
daily won, and ends when you miss two in a row.

- **Ranked**: that attempt, and standard games with unlimited passes on a fresh deal. Chosen \
deals, past dailies and co-op are not. Draw 1 and Draw 3 rank apart.
- **Assisted**: once you take a hint, ask the solver or the coach, restart, or undo a move that \
showed a new card. In a daily or a race I ask first.
- **A day's order**: unassisted wins, assisted wins, then the rest; within each by score, then \
fewer moves. Equal results share a place, and time decides nothing.
- **Week, month and all time** add up your best 5, 20 and 100 scores, assisted ones at half.

A result counts in every server where you have played. See `/solitaire leaderboard` and \
`/solitaire stats`."""),
    "together": translatable("""**Playing together**
- `/solitaire race` opens a lobby for 2 to 25. All get the same deal on private boards. \
Unassisted wins rank first, in order of finishing, then assisted wins, then most cards home \
when time is up.
- `/solitaire coop` puts one board in the channel. Anyone may move, or with `turns` those who \
join take turns. Only the starter or a moderator can undo someone else's move, restart or resign.
- **Try this deal**, under a finished game, gives you the same cards and compares the results.
- `/solitaire replay` shows your last game as an animation.

With `/solitaire-admin setup`, admins set up a daily post, roles for winners, and the \
channels where boards are public. `/solitaire privacy` is about \
your data."""),
    "events": translatable("""**Events**
An event is a server's contest over several deals. `/solitaire event` shows the standings and \
your next deal, on a private board. Enter at any time before the end.

- **One attempt** at each deal, in order. There is no hint, coach, solver or restart, and a move \
that shows a new card can't be undone.
- **Standings** add up standard scores. Ties go to more wins, then to fewer moves.
- With **own deals**, everyone has different cards, and each score is set against the deal's \
**par**: what the coach scored on it.
- An event's game can wait while you play others. At the end it closes at the score it has.
- Cards, reviews and replays are secret until the end. Winners stay in the **Hall of fame**.

Admins start one with `/solitaire-admin event create`."""),
}


async def page(request: Request, topic: str) -> Screen:
    topic = topic if topic in TOPICS else "rules"
    buttons = [
        Button(say(label), action(Route.HELP, name), BLUE if name == topic else GREY)
        for name, label in TOPICS.items()
    ]
    buttons.append(Button(say("Play"), action(Route.PLAY), GREEN))
    text = say(_PAGES[topic], typed=MAX_TYPED, moves=MAX_MOVES)
    if request.services.host.table_url:
        buttons.append(table_button(shared=False))
        if topic == "rules":
            text += "\n\n" + say(
                "Would you rather drag the cards? **Table**, or `/solitaire table`, opens the same "
                "game in your browser."
            )
    return Screen(text, in_rows(buttons), in_place=True)
