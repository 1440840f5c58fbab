"""Everything that a GM can do to a game, as its page lists it."""

from games.admin.acts import corrections, deadlines, orders, seats, terms, waiting, writing
from games.admin.acts.base import Act

GROUPS: dict[str, list[type[Act]]] = {
    "The waiting list": [
        waiting.Start,
        waiting.SeatPostal,
        waiting.SeatComputer,
        waiting.AssignTeam,
        waiting.Resize,
        waiting.Remove,
    ],
    "The deadline": [
        deadlines.Chase,
        deadlines.Extend,
        deadlines.HoldOver,
        deadlines.Move,
        deadlines.Pause,
        deadlines.Resume,
        deadlines.Run,
    ],
    "Postal orders": [orders.EnterOrder, orders.PasteOrders],
    "Seats": [seats.Fill, seats.Release, seats.Admit, seats.Decline, seats.Propose],
    "Words": [writing.Announce, writing.Note, writing.Reply, writing.HidePress],
    "The game": [terms.Retitle, terms.Reschedule, terms.AppointCoGM, terms.StepDown],
    "Putting things right": [corrections.Correct, corrections.TakeBack, corrections.Waive, corrections.End],
}
ACTS = {act.slug: act for group in GROUPS.values() for act in group}
