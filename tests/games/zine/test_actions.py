from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.core.cache import caches
from django.db import connection

from games.accounts.actions import close_account
from games.announcements import actions as announcements
from games.core.errors import Forbidden, Refused, Stale
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.game_settings import actions as game_settings
from games.letter_column import actions as letter_column
from games.lobby import actions as lobby
from games.models import Article, Issue, Subscriber, Turn, TurnRef
from games.schedule import DAY, WEEK
from games.seats import actions as seats
from games.zine import actions, queries
from games.zine.queries import issues
from nomicweb.notices.models import Notice
from nomicweb.ops.backups import back_up, restore
from tests.support import cast, zine
from tests.support.desk import Admin
from tests.support.pages import queries as count_queries
from tests.support.pages import words
from tests.support.visiting import owner

pytestmark = pytest.mark.usefixtures("monday")
JANUARY = datetime(2027, 1, 29, 18, tzinfo=UTC)


def listing():
    return [(each.number, each.day.isoformat(), each.published_at is not None) for each in issues()]


def test_the_weeks_that_were_never_stored_keep_their_numbers_addresses_and_words(client, monday):
    game = cast.running()
    for _ in range(3):
        cast.play_turn(game)
        monday.shift(WEEK)
    before = listing(), [words(client.get(each.url)) for each in issues()]
    actions.publish_due_issues()
    assert [each.part_count for each in issues()] == [1, 1, 1, 0]
    assert (listing(), [words(client.get(each.url)) for each in issues()]) == before

    actions.save_settings(owner(), {}, 47)
    zine.use_calendar()
    assert listing() == [*before[0][:3], (47, "2027-01-25", False)]
    with pytest.raises(Refused, match="Issue 3 has been published"):
        actions.save_settings(owner(), {}, 2)


def test_the_next_number_cannot_go_back_into_a_gap_from_which_it_would_reach_a_published_one(monday):
    cast.running()
    actions.save_settings(owner(), {}, 47)
    actions.publish_issue(owner(), issues()[-1].day.isoformat())
    with pytest.raises(Refused, match="Issue 47 has been published"):
        actions.save_settings(owner(), {}, 46)
    for number in (500, 50):
        actions.save_settings(owner(), {}, number)
    assert [each.number for each in issues()] == [47, 50]


def test_left_alone_an_issue_comes_out_each_week_even_after_the_site_was_off(client, monday):
    game = cast.running()
    actions.save_settings(owner(), {}, 47)
    monday.move_to("2027-01-11 00:00:05 +0000", tick=False)
    cast.play_turn(game)
    monday.shift(WEEK)
    actions.publish_due_issues()
    assert listing() == [(47, "2027-01-04", True), (48, "2027-01-11", True), (49, "2027-01-18", False)]
    assert ["Standings" in words(client.get(each.url)) for each in issues()] == [False, True, False]
    assert "Issue 49 The issue so far" in words(client.get("/zine/"))


def test_an_issue_waits_for_the_turns_that_are_due_on_its_date(client, monday):
    zine.use_calendar()
    game = cast.running(follows_calendar=True)
    monday.move_to(JANUARY + timedelta(seconds=1), tick=False)
    actions.publish_due_issues()
    assert len(issues()) == 1
    cast.pass_deadline(game, monday)
    actions.publish_due_issues()
    assert listing() == [(1, "2027-01-04", True), (2, "2027-01-30", False)]
    assert ["Standings" in words(client.get(each.url)) for each in issues()] == [True, False]
    assert client.get("/zine/2027-01-29.txt").url == "/zine/2027-01-04.txt"


def test_an_issue_waits_for_a_ruling_and_prints_the_next_questions(client, monday):
    zine.use_calendar()
    quiz = cast.pass_deadline(cast.running("hand-run", 2, follows_calendar=True), monday)
    monday.shift(DAY)
    actions.publish_due_issues()
    assert len(issues()) == 1
    cast.rule(quiz, brief="Name a station.")
    actions.publish_due_issues()
    for address in (issues()[-2].url, issues()[-2].text_url):
        assert "Name a station." in client.get(address).text
    assert cast.fresh(quiz).turn.deadline == issues()[-1].due_at


def test_a_game_on_the_weekly_calendar_changes_no_issue_s_date_or_address(client, monday):
    game = cast.running(follows_calendar=True)
    actions.publish_due_issues()
    cast.pass_deadline(game, monday)
    actions.publish_due_issues()
    assert "Standings" in words(client.get(issues()[0].url))
    assert listing() == [(1, "2027-01-04", True), (2, "2027-01-11", False)]
    assert issues()[0].last_day.isoformat() == "2027-01-10"


def test_rewriting_a_quiz_s_rules_changes_no_published_issue(client):
    quiz = cast.running("hand-run", 2, options={"rules": "Name a river."})
    address = zine.publish().text_url
    before = client.get(address).text
    game_settings.rewrite(quiz.pk, cast.gm(), {"rules": "Name a hill."})
    assert client.get(address).text == before


def test_a_stuck_turn_holds_an_issue_for_three_days_at_most(monday):
    zine.use_calendar()
    cast.running(follows_calendar=True)
    monday.move_to(JANUARY + actions.LONGEST_WAIT, tick=False)
    actions.publish_due_issues()
    assert len(issues()) == 2


def test_an_edited_issue_is_private_and_waits_for_its_editor_who_is_told_once(client, monday):
    zine.write("Half a thought")
    monday.shift(2 * WEEK)
    for _ in range(2):
        actions.publish_due_issues()
    assert [notice.subject for notice in cast.notices("editor", "gm")] == ["Issue 1 is due"]
    assert "waits for you to publish it" in Admin(cast.editor()).open().text
    for address in ("/zine/", "/zine/2027-01-04.txt", "/zine/feed.atom"):
        assert "Half a thought" not in client.get(address).text
    assert "Half a thought" in Admin(cast.editor()).open("/admin/zine/preview/").text
    zine.publish()
    for address in ("/zine/", "/zine/2027-01-04.txt", "/zine/feed.atom"):
        assert "Half a thought" in client.get(address).text


def test_an_editor_may_let_an_edited_issue_come_out_by_itself(client, monday):
    zine.write()
    actions.set_waiting(*zine.who(), waits=False)
    zine.write("More", "article", "Another")
    monday.shift(WEEK)
    actions.publish_due_issues()
    assert "Welcome, all." in words(client.get("/zine/"))


@pytest.mark.parametrize(("days", "next_month"), [(0, 1), (24, 2)])
def test_publishing_just_before_the_date_uses_it_up(monday, days, next_month):
    zine.use_calendar()
    monday.shift(days * DAY)
    zine.write()
    zine.publish()
    assert issues()[-1].due_at.month == next_month


def test_each_report_is_in_exactly_one_issue_even_if_it_was_committed_late(client):
    game = cast.running()
    for number in (1, 2, 3):
        correspondence.write_press(game.pk, cast.account("Ann"), PressDraft(f"Press {number}."))
        cast.play_turn(game)
        Turn.objects.filter(number=number).update(published_at=game.started_at - timedelta(seconds=number))
        zine.publish()
    pages = [words(client.get(each.url)) for each in issues()]
    assert [[n for n in (1, 2, 3) if f"Press {n}." in page] for page in pages] == [[1], [2], [3], []]
    assert [page.count("Standings after") for page in pages] == [1, 1, 1, 0]


def test_the_editor_orders_the_contents_and_later_news_finds_its_place(client):
    cast.running(title="First")
    second = cast.running(title="Second")
    zine.write("An essay", "article", "Essay")
    page = Admin(cast.editor()).open("/admin/zine/")
    page.send(move=f"game-{second.pk} article-{Article.objects.get().pk}")
    cast.running(title="Third")
    zine.write()
    zine.publish()
    titles = [each.title for each in client.get("/zine/").context["contents"].sections]
    assert titles == ["Editorial", "Second", "Third", "Essay", "First"]


def test_a_published_issue_does_not_change(client, monday):
    game, waiting, gm = cast.running(title="Old name"), cast.waiting(joined=5), cast.gm()
    announcements.annotate_report(game.pk, gm, game.turn.ref, "A note")
    cast.play_turn(game)
    zine.write()
    issue = zine.publish()
    printed = [client.get(address).text for address in (issue.url, issue.text_url)]

    monday.shift(DAY)
    game_settings.retitle(game.pk, gm, "New name")
    game_settings.appoint_co_gm(game.pk, gm, cast.gm("other").username)
    announcements.annotate_report(game.pk, gm, TurnRef(1), "Another note")
    lobby.join(waiting.pk, cast.account("Lou"), "Lou")
    game = cast.play_turn(game)
    seats.resign(game.pk, cast.account("Bob"))
    deadlines.pause(game.pk, gm, game.turn.ref)
    corrections.end_game(game.pk, gm, game.turn.ref, "drawn", "Agreed")
    with pytest.raises(Stale):
        actions.delete_article(cast.editor(), issue.day.isoformat(), Article.objects.get().pk)
    caches["template_fragments"].clear()
    assert [client.get(address).text for address in (issue.url, issue.text_url)] == printed


def test_but_for_hidden_press_marked_corrections_and_a_closed_account(client, monday):
    game, gm = cast.running(), cast.gm()
    game_settings.appoint_co_gm(game.pk, gm, cast.gm("leaver").username)
    press = correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Something vile"))
    cast.play_turn(game, {"Bob": "Buns"})
    issue = zine.publish()
    assert all(part in client.get(issue.url).text for part in ("Something vile", "leaver-account"))

    monday.shift(DAY)
    correspondence.hide_press(game.pk, gm, press.pk, "Abuse")
    corrections.rerun_turn(game.pk, gm, TurnRef(1), "Bob", "Tongue", "Misread.")
    close_account(cast.account("leaver"))
    Admin(cast.editor()).open(f"/admin/zine/issues/{issue.day}/").send(text="For Bank read Bond Street.")
    for page in (client.get(issue.url).text, client.get(issue.text_url).text):
        assert all(
            part in page for part in ("since been superseded", "Misread.", "read Bond Street", "Abuse")
        )
        assert not any(part in page for part in ("Something vile", "leaver-account"))
    assert "Bob: Buns" in client.get(issue.text_url).text
    assert "Turn 1 (corrected)" in client.get(issues()[-1].text_url).text


def test_unlisted_games_are_in_no_issue(client):
    cast.table(title="Hush", is_unlisted=True)
    cast.table(title="Hush too", size=3, joined=1, is_unlisted=True)
    cast.running(title="Public")
    preview = Admin(cast.editor()).open("/admin/zine/preview/").text
    issue = zine.publish()
    for page in (preview, client.get(issue.url).text, client.get(issue.text_url).text):
        assert ("Public" in page, "Hush" in page) == (True, False)


def test_a_long_issue_is_stored_in_parts_that_the_text_leads_through(client, monkeypatch):
    monkeypatch.setattr(queries, "GAMES_TO_A_PART", 1)
    for title in ("First table", "Second table"):
        cast.running(title=title)
    issue = zine.publish()
    assert f"{issue.text_url}?page=2" in client.get(issue.text_url).text
    second = client.get(f"{issue.text_url}?page=2").text
    assert ("First table" in second, "Second table" in second) == (False, True)


def test_a_cached_issue_takes_three_queries(client):
    cast.play_turn(cast.running())
    issue = zine.publish()
    client.get(issue.url)
    assert count_queries(client, issue.url) == 3


def test_a_second_tab_loses_nobodys_words(monday):
    desk = Admin(cast.editor())
    first, second, third = (desk.open("/admin/zine/editorial/") for _ in range(3))
    first.send(text="From the first tab")
    first.send(text="From the first tab")
    refused = second.send(text="From the second tab")
    assert "has been changed since" in refused.text
    assert Article.objects.get().text == "From the first tab"
    refused.send()
    zine.publish()
    late = third.send(text="Too late")
    assert "That issue has been published" in late.text
    late.send()
    assert list(Article.objects.values_list("issue__number", "text")) == [
        (1, "From the second tab"),
        (2, "Too late"),
    ]


def test_only_an_editor_publishes_and_never_an_empty_issue():
    with pytest.raises(Forbidden):
        actions.publish_issue(cast.gm(), zine.who()[1])
    with pytest.raises(Refused, match="nothing in the issue"):
        zine.publish()


def test_of_several_at_once_one_publishes_and_each_subscriber_gets_one_copy(postgres, settings):
    def publish(_):
        try:
            return actions.publish_issue(*who).number
        except Stale:
            return None
        finally:
            connection.close()

    settings.MAIL_ENABLED = True
    cast.running()
    zine.subscriber("reader@example.com")
    who = zine.who()
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(publish, range(4)), key=str) == [1, None, None, None]
    assert (Issue.objects.count(), Notice.objects.filter(enclosure__startswith="issue:").count()) == (2, 1)


def test_an_edited_zine_survives_backup_and_restore(client, settings, tmp_path):
    settings.MAIL_ENABLED = True
    zine.use_calendar()
    zine.subscriber("reader@example.com")
    cast.play_turn(cast.running(follows_calendar=True))
    letter = letter_column.write_letter(None, "A reader", "Dear editor")
    letter_column.print_letter(*zine.who(), letter, letter.updated_at)
    zine.write()
    issue = zine.publish()
    before = issues(), client.get(issue.url).text
    back_up(tmp_path / "backup")
    restore(tmp_path / "backup")
    assert (issues(), client.get(issue.url).text) == before
    assert Subscriber.objects.subscribed().count() == 1
