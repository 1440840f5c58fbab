import pytest
from django.core.exceptions import ValidationError

from games.models import Game
from games.rulings.gm import ScoreField
from tests.support import cast
from tests.support.desk import Admin

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "score"),
    [("", 0), (" +7 ", 7), ("−3", -3), ("4,5", 4.5), ("2½", 2.5), (".25", 0.25), ("3.0", 3)],
)
def test_a_score_is_read_as_people_type_it(typed, score):
    assert ScoreField(required=False).clean(typed) == score


@pytest.mark.parametrize("typed", ["1,000", "7/10", "-", "nan", "1e9", "1 2"])
def test_a_doubtful_score_is_refused(typed):
    with pytest.raises(ValidationError):
        ScoreField(required=False).clean(typed)


def test_a_quiz_from_its_opening_to_a_corrected_ruling(client, clock):
    admin = Admin()
    admin.open("/admin/games/game/add/?kind=hand-run").send(
        title="Capitals", size="2", option_rules="# Round one\r\nName *three* capitals."
    )
    game = Game.objects.get()
    assert "<h3>Round one</h3>" in client.get(f"/games/{game.pk}/rules/").text
    for name in ("Ann", "Bob"):
        admin.do(game, "seat-postal", pseudonym=name)
    admin.do(game, "enter-order", seat="Ann", order="Paris\r\nRome")
    assert "does not apply" in admin.page(game, "rule").text

    cast.pass_deadline(game, clock)
    assert "Turn 1 awaits a ruling. Read the entries and rule" in admin.open().text
    assert "awaiting the GM’s ruling" in client.get(game.get_absolute_url()).text
    ann = game.seats.get(name="Ann").pk
    form, typed = admin.page(game, "rule"), {f"score_{ann}": "2", f"result_{ann}": "Psst"}
    assert "Paris Rome" in form.text
    preview = form.send(report="Well **done**", preview="", **typed)
    assert "nothing is published yet" in preview.text and cast.fresh(game).awaits_ruling
    assert "ruling on turn 1 is published" in preview.send().text
    assert "Well <strong>done</strong>" in client.get("/zine/").text

    again = form.send(report="From a second tab", **typed)
    assert all(part in again.text for part in ("already been played", "From a second tab", "Psst"))

    correction = admin.page(game, "correct-ruling")
    assert "Already sent. Your result for turn 1: Psst" in correction.text
    assert "as it stands" in correction.send(reason="Nothing changed").text
    correction.send(reason="Three right", **{f"score_{ann}": "3"})
    assert cast.report(game, 1)["Ann"]["points"] == 3


def test_the_players_page_takes_an_entry_and_then_waits_for_the_ruling(client, clock):
    game = cast.running("hand-run", 2, options={"rules": "Name a river."})
    client.force_login(cast.account("Ann"))
    address = f"/games/{game.pk}/orders/"
    assert "Name a river." in client.get(address).text
    client.post(address, {"turn": 1, "revision": 0, "order": "Nile\r\nor perhaps Amazon " + "x" * 2000})
    cast.pass_deadline(game, clock)
    page = client.get(address).text
    assert "Nile\nor perhaps Amazon" in page and 'name="order"' not in page
    assert "awaiting the GM’s ruling" in client.get("/me/").text
    cast.rule(game, {"Ann": "You are warm"}, brief="Name a lake.")
    assert all(part in client.get(address).text for part in ("You are warm", "Name a lake."))
    assert Admin().page(game).response.status_code == 200
