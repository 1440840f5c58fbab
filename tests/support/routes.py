"""Every route of the site, with what each of five people gets from it.

A row has an address, the answers to a GET, the answers to a POST, and what is posted. Answers are for ROLES
in turn, or one for all: a status, "ok", "login" (told to sign in) or "away" (any other redirect), with "*" if
a game was written to. Whatever is in braces is filled from `visiting.places`, and is the player's own.
"""

from typing import NamedTuple

ROLES = ("stranger", "player", "opponent", "another game's GM", "GM")


class Row(NamedTuple):
    address: str
    get: str
    post: str = "405"
    form: dict = {}


ACCOUNTS = "login ok ok ok ok"
SEATED = "login ok ok 403 403"
ACCOUNTS_MOVED = "login away away away away"
ACCOUNTS_POST_ONLY = "login 405 405 405 405"
STRANGERS = "ok away away away away"
GMS = "login login login ok ok"
GMS_MOVED = "login login login away away"
GMS_MISSING = "login login login 404 404"
OWNER = "login login login 403 403"
THIS_GM = "login login login 404 ok"

GAME, ADMIN, API = "/games/{game}", "/admin/games/game", "/api/v1/games/{game}"
REVISION = GAME + "/turns/{turn}/revisions/{revision}"
PASSWORDS = {"password1": "x", "password2": "y"}
ORDER = {"do": "order", "turn": "2", "revision": "0", "order": "Tongue", "press": "Hello", "dateline": "Here"}
NEW_GAME = {"kind": "czech", "size": 2, "name": "Host", "title": "Ours"}
HOOK = {"service": "ntfy", "address": "no address", "room": "", "token": ""}

PUBLIC = [
    Row(address, "ok")
    for address in (
        *("/", "/feed.atom", "/rules/", "/rules/{kind}/", "/zine/", "/zine/issues/", "/zine/{day}/"),
        *("/about/", "/zine/feed.atom", "/zine/{monday}.txt"),
        *("/games/", "/games/waiting/", "/games/running/", "/games/finished/", "/players/{username}/"),
        *(f"{GAME}/{page}" for page in ("", "state/", "state.txt", "log/", "check/", "feed.atom")),
        *(GAME + "/turns/{turn}/", GAME + "/turns/{turn}.txt", REVISION + "/", REVISION + ".txt"),
        *("/map/", "/map/{network}/", "/map/{network}/{version}/", "/map/{network}/stations/{station}/"),
        *("/map/{network}/{version}/stations/{station}/", "/map/{network}/{version}/stations/?q=ban"),
        "/map/{network}/{version}/diagram.{digest}.svg",
        *("/tournaments/", "/ratings/", "/ratings/{kind}/", "/ratings/{kind}/{username}/"),
        *("/manifest.webmanifest", "/service-worker.js", "/live/{live}/"),
        "/calendar/{calendar}.ics",  # Its key is the secret.
    )
]

PLAYING = [
    Row("/me/", ACCOUNTS),
    Row("/tournaments/new/", "login 403 403 ok ok", "login 403 403 ok ok", {"title": "Cup", "size": "x"}),
    Row("/tournaments/0/", "404", "404"),  # tests/games/tournaments has who may do what.
    Row(GAME + "/rules/", "away"),  # Only a hand-run game has its own.
    Row(GAME + "/record.json", "404"),  # Until the end, since it holds the seed.
    Row(GAME + "/orders/", "login ok ok away away", "login away* away* 403 403", ORDER),
    Row(GAME + "/orders/", "", "login away* away 403 403", {"do": "withdraw", "press_id": "{press}"}),
    Row(GAME + "/orders/", "", "login away* away* 403 403", {"do": "gm", "message": "Hello"}),
    Row(GAME + "/orders/", "", "login 403 403 403 403", {"do": "take_back", "turn": "1"}),
    Row(GAME + "/orders/part/", "405", "404"),  # Only a board with a map has any.
    Row(GAME + "/seat/", "away", "login 400 400 away* 403", {"do": "stand_by", "invitation": "{invitation}"}),
    Row(GAME + "/seat/", "", "login 403 403 403 403", {"do": "stand_by", "invitation": "guessed"}),
    Row(GAME + "/claim/{station}/", "404", "404"),  # Its key is the secret.
    Row(GAME + "/resign/", "login ok ok away away", "login away* away* away away"),
    Row(GAME + "/turns/{turn}/sandbox/", "ok", "400"),  # Cottaging has none.
    Row(REVISION + "/sandbox/", "ok", "400"),
    Row(GAME + "/orders/", "", "login 400 400 403 403", {"do": "table", "table_message": "Hello"}),
    Row(GAME + "/orders/", "", "login 400 400 403 403", {"do": "letter", "letter_to": "Cy", "message": "Hi"}),
    Row(GAME + "/orders/", "", "login 400 400 403 403", {"propose": "2 0 pause"}),
    Row(GAME + "/orders/", "", "login 403 403 403 403", {"vote_yes": "1"}),
    Row(GAME + "/orders/", "", "login away* away* 403 403", {"mute": "Cy"}),
    Row(GAME + "/orders/", "", "login 400 400 403 403", {"report": "1"}),
    Row(GAME + "/seat/", "", "login 403 403 403 403", {"do": "computers"}),
    Row(GAME + "/by-mail/{user}-{station}/", "away", "away"),
    Row("/by-mail/{user}-{station}/", "404", "404"),
    Row(GAME + "/chat/", "login 403 403 403 ok", "login 403 403 403 ok", HOOK),
    Row("/games/new/", "ok", "away away* away* away* away*", NEW_GAME | {"pace": "60", "who": "link"}),
    Row("/practice/", "ok", "away*", {"game": "{kind}"}),
    Row("/practice/{practice}/discard/", "405", "away away* away away away"),
    Row("/games/{practice}/", "404 ok 404 404 404"),
    Row("/games/{practice}/turns/0/", "404 ok 404 404 404"),
    Row("/games/{practice}/orders/", "404 ok 404 404 404", "404 away* 404 404 404", ORDER | {"turn": "1"}),
]

CLUB, CLUB_API = "/clubs/{club}", "/api/v1/clubs/{club}"
MEMBERS_WRITE, SPEAKER_WRITES = "login away* away* 403 403", "login away* 403 403 403"
CHANGE = '[{{"action": "repeal", "number": 2}}]'
DRAFT = {"changes": CHANGE, "propose": "", "title": "Less", "comment": "Why", "new_games_only": "on"}
STEP = {"changes": "[]", "about": "words", "shown": "words", "amends": "2", "answer": "Scan"}

# The player is the club's Speaker, and the opponent is a member.
CLUBS = [
    *(Row(address, "ok") for address in ("/clubs/", "/clubs/rules/", "/api/v1/clubs", CLUB_API)),
    *(Row(f"{CLUB}/{page}/", "ok") for page in ("games", "rules", "rules/2", "proposals", "table")),
    Row(
        "/clubs/new/",
        ACCOUNTS,
        "login away* away* away* away*",
        {"name": "Ours", "pace": "quick", "who": "link"},
    ),
    Row(CLUB + "/", "ok", "login away away away* away*", {"do": "join", "invitation": "guessed"}),
    Row(CLUB + "/", "", "login away 403 403 403", {"do": "admit", "member": "1"}),
    Row(CLUB + "/members/", "ok", SPEAKER_WRITES, {"do": "renew"}),
    Row(CLUB + "/members/", "", "login away* away* away away", {"do": "leave"}),
    Row(CLUB + "/games/new/", "ok", "away away* away* 403 403", NEW_GAME | {"pace": "60"}),
    Row(CLUB + "/chat/", "login ok 403 403 403", "login ok 403 403 403", HOOK),
    Row(CLUB + "/proposals/new/", SEATED, MEMBERS_WRITE, DRAFT),
    Row(CLUB + "/proposals/new/", "", SEATED, STEP),
    Row(CLUB + "/proposals/1/", "ok", MEMBERS_WRITE, {"vote": "for"}),
    Row(CLUB + "/proposals/1/", "", MEMBERS_WRITE, {"comment": "Hear, hear"}),
    Row(CLUB + "/proposals/1/", "", MEMBERS_WRITE, {"hide": "1"}),
    Row(CLUB + "/proposals/1/", "", MEMBERS_WRITE, {"practise": "cottaging"}),
    Row(CLUB + "/proposals/1/", "", MEMBERS_WRITE, {"self_play": "cottaging"}),
    Row(CLUB + "/proposals/3/", "ok", SPEAKER_WRITES, {"withdraw": ""}),
    Row(CLUB + "/proposals/3/change/", "login ok 404 403 403", "login away* 404 403 403", DRAFT),
    Row(CLUB + "/points/", "ok", MEMBERS_WRITE, {"text": "Is that so?", "game": ""}),
    Row(CLUB + "/points/1/", "ok", SPEAKER_WRITES, {"text": "It is", "player": "", "amount": "", "unit": ""}),
    Row(CLUB_API + "/rules", "ok"),
    Row(CLUB_API + "/proposals", "ok", "login 422 422 403 403", {"changes": [], "title": "Less"}),
    Row(CLUB_API + "/proposals/1/vote", "405", "login ok* ok* 403 403", {"vote": "pass"}),
    Row(CLUB_API + "/points", "ok", "login ok* ok* 403 403", {"text": "Is that so?"}),
]

ACCOUNT = [
    Row(
        "/accounts/signup/", STRANGERS, STRANGERS, {"username": "new", "email": "n@example.com", **PASSWORDS}
    ),
    Row("/accounts/login/", STRANGERS, STRANGERS, {"login": "nobody", "password": "x", "next": "/"}),
    Row("/accounts/logout/", "away ok ok ok ok", "away"),
    Row("/accounts/inactive/", "ok"),
    Row("/accounts/email/", ACCOUNTS, ACCOUNTS, {"email": "n@example.com", "password": "x"}),
    Row("/accounts/confirm-email/{station}/", "ok", "404"),
    Row("/account/mail/restart/", ACCOUNTS_POST_ONLY, ACCOUNTS_MOVED),
    Row("/accounts/password/change/", ACCOUNTS, ACCOUNTS, {"oldpassword": "x", **PASSWORDS}),
    Row("/accounts/password/set/", ACCOUNTS_MOVED, ACCOUNTS_MOVED),
    Row("/accounts/password/reset/", "ok", "away", {"email": "nobody@example.com"}),
    Row("/accounts/password/reset/done/", "ok"),
    Row("/accounts/password/reset/key/done/", "ok"),
    Row("/accounts/password/reset/key/{user}-{station}/", "ok", "ok", PASSWORDS),
    Row("/account/", ACCOUNTS, ACCOUNTS_MOVED, {"time_zone": "Europe/Paris", "mail": "report"}),
    Row("/account/calendar/renew/", ACCOUNTS_POST_ONLY, ACCOUNTS_MOVED),
    Row("/account/tokens/", ACCOUNTS_POST_ONLY, ACCOUNTS, {"name": "A script"}),
    Row("/account/tokens/{token}/revoke/", ACCOUNTS_POST_ONLY, "login away 404 404 404"),
    Row("/account/orders/", ACCOUNTS),
    Row(
        "/account/absences/",
        ACCOUNTS,
        "login away* away* ok ok",
        {"first_day": "2027-06-01", "last_day": "2027-06-02", "games": "{game}"},
    ),
    Row("/account/absences/{absence}/cancel/", ACCOUNTS_POST_ONLY, "login away* 404 404 404"),
    Row("/account/data/", ACCOUNTS),
    Row("/account/close/", ACCOUNTS, ACCOUNTS, {"password": "wrong"}),
    Row("/inbox/", ACCOUNTS),
    Row("/inbox/device/", ACCOUNTS, "login 400 400 400 400", {"endpoint": "x", "p256dh": "x", "auth": "x"}),
    Row("/inbox/stop/{unsubscribe}/", "ok", "ok"),
]

READING = [
    Row("/zine/write/", "ok", "away*", {"signature": "A reader", "text": "Dear editor"}),
    Row("/zine/subscribe/", "ok", "away*", {"address": "new@example.com"}),
    # The key is the secret, and the one here is a reader's who has been asked.
    Row("/zine/subscription/{subscription}/", "ok", "ok*"),
    Row("/zine/subscription/{subscription}/leave/", "ok", "ok*"),
]

PROGRAMS = [
    Row("/healthz", "503* 503 503 503 503"),  # No sweep is running. It tries a write once a second.
    Row("/api/v1/", "404", "404"),
    Row("/api/v1/docs", "ok", "ok"),
    Row("/api/v1/openapi.json", "ok", "ok"),
    Row("/api/v1/games", "ok", "login ok* ok* ok* ok*", NEW_GAME),
    Row(API + "/join", "405", "login 403 403 403 403", {"name": "New", "team": "", "invitation": "guessed"}),
    Row(API + "/rematch", "405", "login 422 422 403 403"),
    Row(API + "/waiting-orders", SEATED, "login 422 422 403 403", {"turns_taken": 1, "orders": []}),
    Row(API + "/messages", SEATED, "login ok* ok* 403 403", {"channel": "to-gm", "text": "Hello"}),
    Row(API + "/ballots", SEATED, "login 422 422 403 403", {"question": "pause", "subject": ""}),
    Row(API + "/ballots/{turn}/vote", "405", "login 403 403 403 403", {"yes": True}),
    *(Row(API + part, "ok") for part in ("", "/turns", "/turns/{turn}", "/log")),
    Row(API + "/press", "ok", "login ok* ok* 403 403", {"text": "Hello", "dateline": "Here"}),
    Row(API + "/legal", "login ok ok 403 403"),
    Row(API + "/orders", ACCOUNTS, "login ok* ok* 403 403", {"turn": 2, "revision": 0, "text": "Tongue"}),
    Row("/api/v1/me/due", ACCOUNTS),
    Row("/api/v1/games/{practice}", "404"),
]

DESK = [
    Row("/admin/", GMS, GMS),
    Row("/admin/login/", "login 403 403 away away", "login 403 403 ok ok"),
    Row("/admin/logout/", "away away away 405 405", "away away away ok ok"),
    Row("/admin/password_change/", GMS, GMS),
    Row("/admin/password_change/done/", GMS, "login login login 405 405"),
    Row("/admin/jsi18n/", GMS, "login login login 405 405"),
    Row(
        "/admin/autocomplete/?app_label=games&model_name=order&field_name=game",
        GMS,
        "login login login 405 405",
    ),
    Row("/admin/r/{game_type}/{game}/", GMS_MISSING, GMS_MISSING),
    Row("/admin/games/", GMS, GMS),
    Row("/admin/games/order/", GMS_MISSING, GMS_MISSING),
    Row(ADMIN + "/", GMS, GMS),
    Row(
        ADMIN + "/import/?kind={kind}", GMS, GMS, {"text": "Turn,Player,Opponent", "players": "", "teams": ""}
    ),
    Row(ADMIN + "/add/?kind={kind}", GMS, GMS),
    Row(
        ADMIN + "/extend/",
        GMS,
        "login login login 403 away*",
        {"by": "1 day", "games": "{game} 2.0 {deadline}"},
    ),
    Row(
        ADMIN + "/settings/",
        OWNER,
        OWNER,
        {"open_games_each": "3", "name": "Ours", "about": "Us", "next_number": "47"},
    ),
    Row(ADMIN + "/backup/", OWNER, OWNER, {"password": "wrong"}),
    Row(ADMIN + "/backup/file/", OWNER, OWNER),
    Row(ADMIN + "/complaints/", OWNER, OWNER, {"do": "hide", "message": "1"}),
    Row(ADMIN + "/mail/", GMS, GMS_MOVED, {"do": "dismiss", "mail": "1"}),
    Row(ADMIN + "/make-gm/", OWNER, OWNER, {"account": "{username}"}),
    Row(ADMIN + "/{game}/change/", THIS_GM, THIS_GM),
    Row(ADMIN + "/{game}/pause/", THIS_GM, "login login login 404 away*", {"turn": "2.0"}),
    Row(ADMIN + "/{practice}/change/", GMS_MISSING, GMS_MISSING),
    Row("/admin/network/network/drafts/0/", OWNER, OWNER),
    Row("/admin/players/user/{user}/password/", OWNER, OWNER, PASSWORDS),
    Row("/admin/network/network/{network_id}/export/", OWNER, OWNER),
]
for model, pk in [
    ("players/user", "{user}"),
    ("notices/notice", "{notice}"),
    ("network/network", "{network_id}"),
]:
    pages = ("", "add/", f"{pk}/history/", f"{pk}/delete/", f"{pk}/change/")
    DESK += [Row(f"/admin/{model}/{page}", OWNER, OWNER) for page in pages]
    DESK.append(Row(f"/admin/{model}/{pk}/", GMS_MOVED, GMS_MOVED))

WRITING = {"day": "{monday}", "seen": "", "title": "Title", "byline": "Me", "text": "Words"}
RULE = {
    "rule": "dates",
    "dates": "1 May 2027",
    "weeks": "2",
    "first": "2027-05-01",
    "nth": "1",
    "clock": "6 pm",
}
EDITING = [  # Neither GM is an editor.
    Row(f"/admin/zine/{page}", OWNER, OWNER, form)
    for page, form in [
        ("", {"day": "{monday}", "move": "game-1 game-2"}),
        ("editorial/", WRITING),
        ("articles/new/", WRITING),
        ("articles/{turn}/", WRITING),
        ("preview/", {}),
        ("publish/", {"day": "{monday}"}),
        ("issues/{monday}/", {"text": "Words"}),
        ("letters/", {"discard": "1"}),
        ("letters/new/", WRITING | {"signature": "A reader", "answer": "Quite"}),
        ("letters/{turn}/", WRITING | {"signature": "A reader"}),
        ("calendar/", RULE | {"zone": "Europe/London"}),
        ("calendar/move/{issue_time}/", {"day": "2027-01-09", "time": "6 pm", "zone": "Europe/London"}),
        ("subscribers/", {"text": "new@example.com"}),
    ]
]

TABLE = [*PUBLIC, *PLAYING, *CLUBS, *ACCOUNT, *READING, *PROGRAMS, *DESK, *EDITING]
