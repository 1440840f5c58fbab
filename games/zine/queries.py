"""Reports from many games at once, for the zine and the site's feed."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from games.core import published
from games.core.published import PublicGame, Report
from games.models import Press, Turn


def reports_by_game(turns: Iterable[Turn]) -> list[tuple[PublicGame, list[Report]]]:
    """The reports of these turns, oldest game first, in a fixed number of queries."""
    grouped = defaultdict(list)
    for turn in turns:
        grouped[turn.game_id].append(turn)
    if not grouped:
        return []
    spans = Q()
    for game_id, group in grouped.items():
        spans |= Q(game=game_id, turn_number__in=[turn.number for turn in group])
    press = published.published_press(Press.objects.filter(spans))
    rows = list(published.listed().filter(pk__in=grouped).order_by("id"))
    return [
        (game, published.reports(row, grouped[row.pk], press))
        for row, game in zip(rows, published.games(rows), strict=True)
    ]
