"""Every GM command, as a game's page in the admin lists them."""

from games.announcements import gm as announcements_gm
from games.core.gm.command import GMCommand
from games.corrections import gm as corrections_gm
from games.correspondence import gm as correspondence_gm
from games.deadlines import gm as deadlines_gm
from games.game_settings import gm as game_settings_gm
from games.house_rules import gm as house_rules_gm
from games.lobby import gm as lobby_gm
from games.mail import gm as mail_gm
from games.orders import gm as orders_gm
from games.rulings import gm as rulings_gm
from games.seats import gm as seats_gm
from games.turns import gm as turns_gm

GROUPS: dict[str, list[type[GMCommand]]] = {
    "Rulings": [rulings_gm.Rule, rulings_gm.EnterLate],
    "The waiting list": [
        lobby_gm.Start,
        lobby_gm.SeatPostal,
        lobby_gm.SeatComputer,
        lobby_gm.AssignTeam,
        lobby_gm.Resize,
        lobby_gm.Remove,
    ],
    "The deadline": [
        deadlines_gm.Chase,
        deadlines_gm.Extend,
        deadlines_gm.HoldOver,
        deadlines_gm.Move,
        deadlines_gm.Pause,
        deadlines_gm.Resume,
        turns_gm.Run,
    ],
    "Postal orders": [mail_gm.GiveAddress, orders_gm.EnterOrder, orders_gm.PasteOrders],
    "Seats": [seats_gm.Fill, seats_gm.Release, seats_gm.Admit, seats_gm.Decline, seats_gm.Propose],
    "Words": [
        announcements_gm.Announce,
        announcements_gm.Note,
        correspondence_gm.Reply,
        correspondence_gm.HidePress,
    ],
    "The game": [
        game_settings_gm.Retitle,
        game_settings_gm.Rewrite,
        house_rules_gm.Amend,
        game_settings_gm.Reschedule,
        game_settings_gm.AppointCoGM,
        game_settings_gm.StepDown,
    ],
    "Putting things right": [
        rulings_gm.CorrectRuling,
        corrections_gm.Correct,
        corrections_gm.TakeBack,
        corrections_gm.Waive,
        corrections_gm.End,
    ],
}
COMMANDS = {command.slug: command for group in GROUPS.values() for command in group}
