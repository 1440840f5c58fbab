from games.rulesets.changes import Repeal
from tests.support import cast


def test_the_ruleset_shows_any_date_and_each_rule_its_history(client, db, time_machine):
    time_machine.move_to("2027-06-01 12:00 +0000", tick=False)
    club = cast.club(1)
    for moment, change in [
        ("2027-06-02 12:00", cast.setting("nmr_fine", 3, "cottaging")),
        ("2027-06-03 23:30", cast.setting("nmr_fine", 5, "cottaging")),  # The 4th, in London.
        ("2027-06-06 12:00", Repeal(2)),
    ]:
        time_machine.move_to(f"{moment} +0000", tick=False)
        cast.adopt(club, change)

    def shown(query):
        return client.get(f"/clubs/{club.pk}/rules/{query}").text

    assert "NMR" not in shown("?on=2027-06-01")
    assert "NMR is 3 points" in shown("?on=2027-06-03") and "NMR is 5 points" in shown("?on=2027-06-04")
    assert 'id="rule-2"' not in shown("") and "The quorum is half" in shown("")
    assert "founded on 1 June 2027" in shown("?on=0001-01-01") and "not a date" in shown("?on=soon")
    assert "The rules in force" in shown("?on=9999-12-31")
    history = shown("2/")
    assert history.index("Repealed") < history.index("Amended") < history.index("Enacted")


def test_the_rules_of_every_club_say_which_are_the_nomics(client, db):
    page = client.get("/clubs/rules/").text
    assert "FOR, AGAINST or PASS (N)" in page and "Everything else here is ours" in page
