"""Short ways to edit the zine through its real actions."""

from datetime import time

from games.issue_calendar import Calendar
from games.issue_dates import actions as issue_dates
from games.models import Article, Subscriber
from games.subscribers import actions as subscribers
from games.zine import actions
from games.zine.queries import issues
from tests.support import cast

LAST_FRIDAY = Calendar(rule="month", nth=-1, weekday=4, clock=time(18), zone="Europe/London")


def who():
    """The editor, and the address of the open issue."""
    return cast.editor(), issues()[-1].day.isoformat()


def write(text="Welcome, *all*.", kind="editorial", title="Editorial"):
    return actions.write_article(*who(), Article(kind=kind, title=title, text=text))


def publish():
    actions.publish_issue(*who())
    return issues()[-2]


def use_calendar(calendar=LAST_FRIDAY, *, issues_wait=False):
    return issue_dates.set_calendar(cast.editor(), calendar, issues_wait=issues_wait)


def subscriber(address):
    subscribers.subscribe(address)
    subscribers.confirm(row := Subscriber.objects.get(address=address))
    return row
