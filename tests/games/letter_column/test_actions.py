import pytest

from games.accounts.actions import close_account
from games.core.errors import Refused
from games.letter_column import actions
from games.models import ReaderLetter
from tests.support import cast, zine
from tests.support.desk import Admin
from tests.support.pages import said, words

pytestmark = pytest.mark.django_db


def answer(letter, **typed):
    return Admin(cast.editor()).open(f"/admin/zine/letters/{letter.pk}/").send(**typed)


def test_only_the_letters_that_the_editor_chooses_are_printed_and_each_once(client):
    for name in ("Chosen", "Chosen", "Kept", "Unread"):
        client.post(
            "/zine/write/", {"signature": name, "text": f"{name} <b>words</b>.\nThe editor replies: no"}
        )
    chosen, kept, _ = ReaderLetter.objects.all()
    answer(chosen, answer="*Quite* so.")
    answer(kept, answer="Later.", hold="")
    issue = zine.publish()
    page = words(client.get(issue.url))
    assert "Chosen <b>words</b>." in page and "Quite so." in page
    assert "Kept" not in page and "Unread" not in page
    assert "> The editor replies: no" in client.get(issue.text_url).text

    with pytest.raises(Refused, match="has been printed in issue 1"):
        actions.print_letter(*zine.who(), chosen, chosen.updated_at)
    answer(kept)
    page = words(client.get(zine.publish().url))
    assert ("Later." in page, "Chosen" in page) == (True, False)


def test_a_printed_letter_can_be_hidden_but_not_discarded(client):
    desk = Admin(cast.editor())
    desk.open("/admin/zine/letters/new/").send(signature="By post", text="A libel", answer="Is it?")
    issue, letter = zine.publish(), ReaderLetter.objects.get()
    assert actions.discard(cast.editor(), [letter.pk]) == 0
    assert "A libel" in client.get(issue.url).text
    desk.open(f"/admin/zine/issues/{issue.day}/").send(hide=letter.pk, reason="On advice")
    for page in (client.get(issue.url).text, client.get(issue.text_url).text):
        assert "hidden by the editor: On advice" in page
        assert not any(part in page for part in ("A libel", "By post", "Is it?"))


def test_a_full_postbag_keeps_what_was_typed_and_still_takes_a_players_letter(client, monkeypatch):
    monkeypatch.setattr(actions, "MOST_UNSIGNED_IN", 1)
    actions.write_letter(None, "A stranger", "First")
    form = {"signature": "Ann", "text": "My long letter"}
    page = said(client.post("/zine/write/", form))
    assert "postbag is full" in page and "My long letter" in page
    client.force_login(cast.account("Ann"))
    assert client.post("/zine/write/", form).status_code == 302


def test_closing_an_account_withdraws_its_unprinted_letters():
    ann = cast.account("Ann")
    answer(actions.write_letter(ann, "Ann", "Printed"))
    zine.publish()
    actions.write_letter(ann, "Ann", "Waiting")
    answer(actions.write_letter(ann, "Ann", "Chosen"))
    close_account(ann)
    assert list(ReaderLetter.objects.values_list("text", "user")) == [("Printed", None)]
