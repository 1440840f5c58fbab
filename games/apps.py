from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from nomicweb.notices import enclosures


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.accounts.signals import bring_seats_along  # Models cannot be imported sooner.
        from games.core import private, published
        from games.lobby.signals import games_withheld
        from games.mail import correspondents
        from games.proposals import mail as votes_by_mail
        from games.zine import text
        from network.actions import network_checked

        enclosures.register("reports", published.enclosed_reports)
        enclosures.register("message", private.enclosed_messages)
        enclosures.register("issue", text.enclosed_texts, html=text.enclosed_html)
        user_logged_in.connect(bring_seats_along)
        network_checked.connect(games_withheld)
        correspondents.register()
        votes_by_mail.register()
