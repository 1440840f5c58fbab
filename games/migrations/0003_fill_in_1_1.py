"""Give rows stored by 1.0.0 the columns that the last migration added."""

import re

from django.db import migrations
from django.db.models import Exists, F, OuterRef

from games.core.markup import render

REPORT_PATH = re.compile(r"/games/(\d+)/turns/(\d+)/")
CALL = re.compile(
    r"\n\n((?:The deadline for turn \d+ is |The game is paused, so there is no deadline yet)[^\n]*"
    r"(?:\n\nSend your order here:\n\S+)?)\Z"
)


def fill_in_corrections(apps, schema_editor):
    Absence, LogEntry, Order, Press, Turn = (
        apps.get_model("games", name) for name in ("Absence", "LogEntry", "Order", "Press", "Turn")
    )
    Turn.objects.filter(revision__gt=0).update(is_correction=True)

    # An order is void if its revision was taken back, and not merely run again with the same orders.
    same_turn = Turn.objects.filter(game=OuterRef("game"), number=OuterRef("turn_number"))
    Order.objects.filter(
        Exists(same_turn.filter(revision=OuterRef("revision"), status="superseded")),
        turn_number__gt=F("game__turns_played"),
    ).update(void=True)

    for absence in Absence.objects.filter(game__turn__isnull=False).select_related("game__turn"):
        turn = absence.game.turn
        entry = f"A booked absence puts back the deadline for turn {turn.number} "
        if turn.deadline and turn.deadline >= absence.ends_at:
            if LogEntry.objects.filter(game=absence.game, text__startswith=entry).exists():
                Absence.objects.filter(pk=absence.pk).update(moved_turn=turn.number)

    # Press sent with an order has that order's time.
    for press in Press.objects.filter(published_at=None):
        order = Order.objects.filter(occupant=press.occupant_id, created_at=press.created_at).first()
        Press.objects.filter(pk=press.pk).update(held_for=order.turn_number if order else 0)

    refunded = apps.get_model("games", "Game").objects.filter(
        adjustments__data__kind="refund", adjustments__after=F("turns_played")
    )
    for game in refunded.iterator():
        Turn.objects.filter(game=game, number=game.turns_played, status="published").update(
            position=game.position, standings=game.standings, updated_at=game.updated_at
        )


def refer_to_reports(apps, schema_editor):
    """A notice held a copy of its reports, in which hidden press stayed on show."""
    Notice, Turn = apps.get_model("notices", "Notice"), apps.get_model("games", "Turn")
    copies = Notice.objects.filter(kind="report", subject__endswith=" report")
    for pk in list(copies.values_list("pk", flat=True)):
        notice = Notice.objects.get(pk=pk)
        if not (path := REPORT_PATH.fullmatch(notice.path)):
            continue
        turns = Turn.objects.filter(
            game=path[1], number__range=(1, path[2]), published_at__lte=notice.created_at
        ).order_by("number", "revision")
        then = {number: (turn, round) for number, turn, round in turns.values_list("number", "pk", "round")}
        if last := then.get(int(path[2])):
            ids = ",".join(str(turn) for turn, round in then.values() if round == last[1])
            call = CALL.search(notice.body[-1000:])
            copies.filter(pk=pk).update(body="", enclosure=f"reports:{ids}", postscript=call[1] if call else "")


def render_press(apps, schema_editor):
    Press = apps.get_model("games", "Press")
    for pk, text in Press.objects.values_list("pk", "text").iterator():
        Press.objects.filter(pk=pk).update(html=render(text))


def mark_finished_games(apps, schema_editor):
    """Games that ended before there were results get theirs from the task that writes them."""
    apps.get_model("games", "Game").objects.filter(status="finished", is_practice=False).update(results_due=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_version_1_1"), ("notices", "0002_version_1_1")]

    operations = [
        migrations.RunPython(fill_in_corrections, migrations.RunPython.noop),
        migrations.RunPython(refer_to_reports, migrations.RunPython.noop),
        migrations.RunPython(render_press, migrations.RunPython.noop),
        migrations.RunPython(mark_finished_games, migrations.RunPython.noop),
    ]
