"""The form without JavaScript: each step posts what the page before it held."""

import re
from html import unescape

import pytest

from games.models import Proposal
from games.rulesets.changes import Repeal
from tests.support import cast


class Form:
    def __init__(self, client, address):
        self.client, self.address = client, address.partition("?")[0]
        self.response = client.get(address)

    def send(self, **fields):
        hidden = re.findall(r'<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?', self.response.text)
        posted = {name: unescape(value) for name, value in hidden}
        self.response = self.client.post(
            self.address, posted | {k.replace("__", "-"): v for k, v in fields.items()}
        )
        return self.response.text

    def rule(self, about, topic, **answers):
        self.send(about=about)
        self.send(about=about, rule__topic=topic)
        return self.send(about=about, rule__topic=topic, **{f"rule__{k}": v for k, v in answers.items()})


@pytest.fixture
def club(db, client):
    client.force_login(cast.account("Ann"))
    return cast.club(pace="postal")


def form_at(client, club, rest="new/"):
    return Form(client, f"/clubs/{club.pk}/proposals/{rest}")


def test_several_changes_are_built_shown_with_their_old_values_and_proposed_once(client, club):
    form = form_at(client, club)
    shown = form.rule("game:cottaging", "setting:nmr_fine", value="3")
    assert "The fine for an NMR is 3 points" in shown and "(was 10 points)" in shown
    form.send(another="", title="Mercy & <more>", comment="One\r\nTwo")
    assert "The quorum is two thirds" in form.rule("club", "setting:quorum", value="2/3")
    form.send(another="", title="Mercy & <more>")
    form.send(about="words")
    assert "Mercy &amp; &lt;more&gt;" in form.send(about="words", answer="All press must rhyme.")
    form.send(remove="1")
    page = form.response
    for _ in range(2):
        form.response = page
        form.send(propose="", new_games_only="on")
    proposal = Proposal.objects.get()
    assert [line["text"] for line in proposal.wording] == [
        "The fine for an NMR is 3 points",
        "All press must rhyme",
    ]
    assert proposal.new_games_only and proposal.title == "The fine for an NMR is 3 points, and 1 more"


def test_a_refusal_keeps_the_draft_and_what_was_typed(client, club):
    form = form_at(client, club)
    form.send(about="words")
    assert "x" * 600 in form.send(about="words", answer="x" * 600) and form.response.status_code == 400
    form.send(about="words", answer="Rhyme")
    shown = form.send(propose="", title="y" * 90, comment="My reasons")
    assert "limit is 80" in shown and "My reasons" in shown and "Rhyme" in shown


def test_a_rule_is_amended_or_repealed_from_its_page_and_a_pending_proposal_is_changed(client, club):
    form = form_at(client, club, "new/?amend=1")
    assert "rule 1 amended" in form.send(rule__topic="setting:pace", rule__value="quick")
    form.send(propose="")
    form = form_at(client, club, "1/change/")
    assert "(was postal)" in form.response.text
    form.send(propose="", title="Faster")
    form_at(client, club, "new/?repeal=1").send(propose="")
    assert [each.title for each in Proposal.objects.all()] == ["Faster", "Repeal: The pace is postal"]


def test_a_change_that_the_club_has_overtaken_is_taken_out_and_nothing_is_proposed(client, db):
    club = cast.club(1)
    client.force_login(club.speaker)
    cast.adopt(club, cast.in_words("Rhyme"))
    form = form_at(client, club, "new/?repeal=2")
    cast.adopt(club, Repeal(2))
    assert "taken out. No rule 2 is in force" in form.send(propose="") and Proposal.objects.count() == 2


@pytest.mark.parametrize(
    "junk", ["", "{", "[" * 5000, "[1]", '[{"action":"enact","rule":{"kind":[]}}]', "[]"]
)
def test_junk_in_place_of_the_changes_is_refused(client, club, junk):
    form = form_at(client, club)
    form.send(changes=junk, propose="")
    assert form.response.status_code == 400 and not Proposal.objects.exists()
