"""The pages of help."""

from bot.pages import actions as do
from bot.pages.menus import learn_button
from bot.pages.page import BLUE, GREEN, GREY, Button, Page
from bot.pages.request import Request
from bot.pictures.rules import rules_picture
from bot.words.saying import say, say_as, translatable
from engine.game import MAX_MOVES
from engine.typed import MAX_TYPED

TOPICS = {
    "rules": translatable("Rules"),
    "buttons": translatable("Buttons"),
    "scoring": translatable("Scoring"),
    "tips": translatable("Tips"),
    "words": translatable("Words"),
    "ranking": translatable("Ranking"),
    "puzzles": translatable("Puzzles"),
    "together": translatable("Together"),
    "events": translatable("Events"),
    "table": translatable("Browser"),
}
_PAGES = {
    "rules": translatable("""**How to play Klondike**
Move all 52 cards **home**, to the four foundations at the top right. Each foundation takes \
one suit, in order from Ace to King.

- In the seven **columns**, stack cards downwards in alternating colours: 7♥ goes on 8♠ or \
8♣.
- You can move several face-up cards together. When you uncover a face-down card, it turns \
up by itself.
- Only a **King**, with any cards stacked on it, can go in an empty column.
- **Draw** turns over one or three cards from the stock (the face-down pile) onto the \
waste. You can play only the top card of the waste. When the stock is empty, **Recycle** \
turns the waste back into the stock.
- You can move a card from a foundation back to a column.

To move, tap a button under the board. Every new game can be won, unless you choose a \
random shuffle or Vegas scoring."""),
    "buttons": translatable("""**Buttons and typed moves**
- **7♥ → 8♠** puts 7♥ on 8♠.
- **» 7♥ → 8♠** or **Stock: 7♥ → 8♠** draws until 7♥ comes up, then plays it. This works for \
cards you have seen, which the **tray** above the board shows.
- **More moves** lists the moves that have no button.
- **Look through** shows you the whole stock, then recycles it. It is free while your score \
is 0.
- **Next playable** draws until you get a card you can play, or the stock runs out.
- **Undo** takes back your last tap, as often as you like.
- **Coach** suggests the move that is best for your score, and says why. It can't see hidden \
cards.
- **Hint** gives the coach's move if that keeps the game winnable, or else one that does. Tap \
it again for another.
- **More** has Redo, Restart, Coach, Can I still win?, New game, Help and Resign.
- **Finish** appears when the rest can be played for you.

You can type moves with `/solitaire move`: `7h 8s`, `7h 3` (to column 3), `as home`, `w 3` \
(from the waste), `2 5` (column to column), `kd` (to its best spot), `draw`, `stock 7h 8s` \
or `look`. Put commas between moves, and use only cards you have seen. If one move isn't \
allowed, none is played.

Your games follow you to every server and DM. If you start a daily or a race, your other \
game is saved, and `/solitaire play` brings it back afterwards. `/solitaire settings` has \
themes, text-only mode and private boards. After a game, try `/solitaire review` and \
`/solitaire replay`.
-# You can type {typed} characters at a time, and a game can have {moves} moves."""),
    "scoring": translatable("""**Scoring**
**Standard** is the only scoring that is ranked:
- Moving a card from the waste to a column: +5
- Moving a card home: +10 (so a waste card earns 15 if it goes to a column first)
- Turning up a card in a column: +5
- Taking a card back from home: -15
- Recycling the waste: -100 in Draw 1, or -20 in Draw 3
- Your score never goes below zero, and time doesn't affect it.

**Timed** is Standard with a bonus for winning: 700,000 ÷ your time in seconds, if you took \
more than 30 seconds.
**Vegas** starts you at -52 and gives 5 for each card home. You get one pass through the \
stock in Draw 1, or three in Draw 3. Your stats show your Vegas total, which is points and \
not money.
**Relaxed** has no score and no clock, and doesn't count your undos.

The clock starts with your first move. If you take a break, it counts as two minutes at \
most, except in a race, where the clock never stops."""),
    "tips": translatable("""**Tips**
- Use **Look through** at the start. It costs nothing while your score is 0.
- **Recycles decide your score.** In Draw 1 each costs up to 100 points, so play stock cards \
in the order they come up, and make every other move before you recycle.
- **Turn up face-down cards first**, starting with the column that has the most.
- **Put a stock card in a column before you send it home.** That earns 5 more points.
- **Keep an empty column** for a King that turns up a card, or one you can build on.
- **Don't rush cards home** while you may still need to build on them. Aces and 2s can go at \
once.
- In Draw 3, playing a stock card changes which of the later ones come up. Check in the tray \
that you can still draw the ones you need.
- After a game, `/solitaire review` shows where your points went and which moves cost most. \
`/solitaire stats` names your costliest habit."""),
    "words": translatable("""**Words**
- **Stock**: the face-down pile at the top left.
- **Waste**: the cards you have drawn, next to the stock.
- **Columns**, or the **tableau**: the seven piles where you build.
- **Foundations**, or **home**: the four piles that go from Ace to King.
- **Run**: face-up cards stacked downwards in alternating colours.
- **Pass**: one trip through the stock. To **recycle** is to turn the waste over and start \
another pass.
- **Take-back**: moving a card from a foundation back to a column.
- **Par**: the score with which the coach, a computer player, won the same deal.
- **Accuracy**: 100% if you threw no points or chances away, and lower the more you did.
- **Auto-play**: a setting that moves cards home from the columns for you, when that can't \
stop you winning.
- **Deal**: the way the cards were shuffled for a game. Give its number or code to \
`/solitaire new` to play it again."""),
    "ranking": translatable("""**Ranking**
A game counts for the **highest score you reach on your own**. After help you can still \
win, but later points don't count.
- **Help**: Hint, Coach, Can I still win?, Rewind, Restart, or undoing a move that turned up a \
card.
- **Daily**: only your first attempt is ranked. Wins without help come first.
- **Stars**: ⭐ a win, ⭐⭐ a win without help, ⭐⭐⭐ par without help.
- **Form**: your last 20 dailies against par.
- **Streak**: win the day's daily in any way, or finish its puzzles. Two missed days in a row \
end it.
- **Week, month, all time**: your best 5, 20 or 100 games. Free play leaves out easy and chosen \
deals."""),
    "puzzles": translatable("""**Puzzles**
`/solitaire puzzle` gives you three positions a day, from easy to hard, and everyone gets the \
same ones. Choose the move that wins most often. Only your first answer counts.
- The percentages say how often a move won when I played it out with the face-down cards \
shuffled in many ways.
- Answering all three keeps your **streak**, right or wrong.
- **More puzzles** gives you as many as you like, and some come from your own mistakes. They \
are not ranked.
- **Play on from here** lets you finish the game. Your other games are saved for later."""),
    "together": translatable("""**Playing together**
- `/solitaire race` opens a race for 2 to 25 players. Everyone plays the same deal on a \
private board. Wins without help rank first, fastest at the top. Everyone else is ranked by \
how many cards they got home without help.
- `/solitaire coop` starts one game for the whole channel. Anyone can move, or you can set \
`turns` so that players join and take turns. Only a moderator or the player who started the \
game can restart, resign or undo someone else's move.
- **Try this deal**, under a finished game, lets you play the same cards and compare \
results.
- `/solitaire replay` shows your last game as an animation.

Admins can use `/solitaire-admin setup` to set up a daily post, give roles to winners, and \
choose the channels where boards are public. Use `/solitaire privacy` to see what I store \
about you."""),
    "events": translatable("""**Events**
An event is a contest that a server runs over several deals. Use `/solitaire event` to see \
the standings and play your next deal on a private board. You can enter at any time before \
it ends.

- You get **one attempt** at each deal, in order. You can't use Hint, Coach, Can I still \
win?, Rewind or Restart, or undo a move that turned up a card.
- The **standings** add up the highest score that you reach in each deal. In a tie, \
more wins come first, then fewer moves.
- In an event with **own deals**, everyone gets different cards of the same difficulty, so \
nobody can pass on what is hidden.
- You can play other games and come back to your event game. If it is unfinished when the \
event ends, its highest score so far counts.
- Deal codes, reviews and replays are hidden until the event ends. Winners are listed in \
the **Hall of fame**.

Admins can start an event with `/solitaire-admin event create`."""),
    "table": translatable("""**Playing in your browser**
The **table** is the browser version of the game. It shows the same game as chat, with \
cards that you can drag. Use `/solitaire table` in Discord to get a link to it.

- Drag one or more cards, or tap a card to send it to its best place.
- To choose where a card goes without dragging, hold it, let go, and tap a highlighted pile.
- Tap the stock to draw. The tray shows the stock cards you have seen: tap a highlighted \
one to draw until it comes up and play it.
- Double-tap the felt, or press A, to send home every card that is safe.
- **More** has new games, the daily, leaderboards, stats and settings.
- On a keyboard, pick a card with the arrow keys or 1 to 7. Enter plays it, and Space \
draws. H gives a hint, C asks the coach and M opens More. Ctrl+Z undoes, and Ctrl+Y redoes."""),
}


async def show(request: Request, action: do.Help) -> Page:
    has_table, at_table = request.services.host.table_url is not None, request.who.at_table
    topic = action.topic if action.topic in TOPICS else "table" if at_table else "rules"
    buttons = [
        Button(say(label), do.Help(name), BLUE if name == topic else GREY)
        for name, label in TOPICS.items()
        if name != "table" or has_table or at_table
    ]
    heading, text = say(_PAGES[topic], typed=MAX_TYPED, moves=MAX_MOVES).split("\n", 1)
    text, _, limits = text.partition("\n-# ")
    page = Page(heading, [text], [buttons], notes=[limits], in_place=bool(action.topic))
    reader = await request.services.players.settings_of(request.who)
    if topic == "rules" and (at_table or not reader.text_only):
        page.picture = await rules_picture(request.services, reader.theme)
    buttons.append(learn_button(GREEN))
    if at_table:
        return page
    buttons.append(Button(say("Play"), do.Play(), GREEN))
    if has_table:
        buttons.append(table_button(coop=False))
    if has_table and topic == "rules":
        offer = say(
            "Would you rather drag the cards? **Table**, or `/solitaire table`, opens the same "
            "game in your browser."
        )
        page.lines.append(f"\n{offer}")
    elif topic == "table" and not has_table:
        page.lines = [no_table()]
    return page


def table_button(coop: bool) -> Button:
    return Button(say_as("button: play in the browser", "Table"), do.TableLink(coop))


def no_table() -> str:
    return say(
        "The table (the browser version) isn't turned on for this bot. Use `/solitaire play` to "
        "play here in chat."
    )
