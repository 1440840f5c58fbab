from tests.support import cast
from tests.support.visiting import Visitor

CHANGE = {"action": "enact", "game": "cottaging", "rule": {"kind": "setting", "key": "nmr_fine", "value": 3}}


def test_a_program_proposes_votes_and_reads_the_result(db):
    club = cast.club(2, is_unlisted=True)
    ann, bob, lou = (Visitor(cast.account(name)) for name in ("Ann", "Bob", "Lou"))
    here = f"/api/v1/clubs/{club.pk}"
    assert [each.get("/api/v1/clubs").json()["count"] for each in (ann, lou, Visitor())] == [1, 0, 0]
    made = ann.post(f"{here}/proposals", {"changes": [CHANGE]})
    assert made.status_code == 201 and made.json()["lines"][0]["aside"] == "was 10 points"
    assert ann.post(f"{here}/proposals/1/vote", {"vote": "for"}).json()["own_vote"] == "for"
    (seen,) = bob.get(f"{here}/proposals").json()["items"]
    assert (seen["votes"], seen["own_vote"], seen["votes_cast"]) == (None, None, 1)
    counted = bob.post(f"{here}/proposals/1/vote", {"vote": "pass"}).json()
    assert counted["votes"] == {"for": ["ann-account"], "against": [], "pass": ["bob-account"]}
    assert bob.get(f"{here}/rules").json()["items"][1]["rule"] == CHANGE["rule"]
    assert bob.get(f"{here}/rules?at=2001-01-01T00:00:00Z").json()["count"] == 0
    assert bob.post(f"{here}/proposals/1/vote", {"vote": "for"}).json()["error"] == "late"
    assert bob.post(f"{here}/proposals", {"changes": [{"action": "repeal"}]}).status_code == 422
    assert bob.post(f"{here}/points", {"text": "Is that so?"}).json()["number"] == 1
    assert [each["name"] for each in bob.get(here).json()["members"]] == ["ann-account", "bob-account"]
