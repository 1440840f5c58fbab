import re

from nomicweb.notices.typesetting import as_html

SITE = "https://games.example.org"


def marked_up(text):
    return re.sub(r' (style|cellpadding)="[^"]*"|\n', "", as_html(text, SITE))


def test_a_report_gets_a_heading_a_table_and_its_press_quoted():
    html = marked_up("Turn 3\n------\n\nPlayer  Score\nAnn Lee     4\n\nPress from Bob:\n> Ha\n> ha")
    assert html == (
        "<h2>Turn 3</h2><div><table><tr><th>Player</th><th>Score</th></tr><tr><td>Ann Lee</td><td>4</td></tr>"
        "</table></div><p>Press from Bob:</p><blockquote>Ha<br>ha</blockquote>"
    )


def test_a_table_with_an_empty_cell_keeps_its_spacing():
    assert "<pre>Player  Team  ScoreAnn               4</pre>" in marked_up(
        "Player  Team  Score\nAnn               4"
    )


def test_only_the_sites_own_addresses_are_links_and_markup_stays_text():
    html = marked_up(f'{SITE}/games/1/\n{SITE}.example.net/\n<b>\n\n> <i>\n\n    <u>\n\n{SITE}/"><s>')
    assert re.findall(r'href="(.*?)"', html) == [f"{SITE}/games/1/", f"{SITE}/&quot;&gt;&lt;s&gt;"]
    assert not re.search("<[bius]>", html)
