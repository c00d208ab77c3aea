"""The handler of each action that both screens share, and the allowance that it uses."""

from bot.pages import actions as do
from bot.pages import (
    dailies,
    events,
    games,
    help,
    leaderboards,
    menus,
    privacy,
    progress,
    questions,
    races,
    results,
    reviews,
    settings,
    stats,
)
from bot.pages.request import Handler
from bot.play.allowances import Cost

HANDLERS: dict[type[do.Action], Handler] = {
    do.TapBoard: games.tap,
    do.Play: games.play,
    do.ShowCoop: games.show_coop,
    do.Resume: games.resume,
    do.NewGameForm: games.form,
    do.ChooseGame: games.choose,
    do.NewGame: games.new,
    do.TryDeal: games.try_deal,
    do.PlayOn: games.play_on,
    do.KeepGame: questions.keep,
    do.Menu: menus.menu,
    do.WaysOut: menus.ways_out,
    do.ShowResult: results.show,
    do.Challenge: results.challenge,
    do.Review: reviews.review,
    do.ReviewStep: reviews.review,
    do.Replay: reviews.replay,
    do.DailyForm: dailies.form,
    do.ChooseDaily: dailies.choose,
    do.TodaysDaily: dailies.todays,
    do.Daily: dailies.daily,
    do.Share: dailies.share,
    do.ChooseLeaderboard: leaderboards.choose,
    do.ShowLeaderboard: leaderboards.show,
    do.ShowStats: stats.show,
    do.ShowProgress: progress.show,
    do.InRace: races.act,
    do.FindEvent: events.find,
    do.ShowEvent: events.show,
    do.PlayEvent: events.play,
    do.HallOfFame: events.hall,
    do.Help: help.show,
    do.ShowSettings: settings.show,
    do.ChangeSettings: settings.change,
    do.ChangeSetting: settings.change_one,
    do.Privacy: privacy.act,
}
# Pages that paint a picture, read many rows or call Discord. Work that is only sometimes needed,
# such as a deal or a search, takes its allowance where `bot.play` starts it.
COSTS = dict.fromkeys(
    (
        do.Review,
        do.ReviewStep,
        do.Share,
        do.ChooseLeaderboard,
        do.ShowLeaderboard,
        do.ShowStats,
        do.ShowProgress,
    ),
    Cost.REPORT,
)
