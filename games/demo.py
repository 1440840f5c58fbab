"""Demo games, made by really playing them through the use cases."""

import secrets
from datetime import timedelta
from typing import Any

from games import computers
from games.announcements import actions as announcements
from games.computer_players.actions import think
from games.core.locking import lock
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.chance import Chance
from games.engine.info import Info
from games.engine.protocol import Verdict
from games.letter_column import actions as letter_column
from games.lobby import actions as lobby
from games.models import Article, Game, Turn, TurnRef
from games.orders import actions as orders
from games.rulings import actions as rulings
from games.seats import actions as seats
from games.turns import actions as turns
from games.turns.steps import close_turn
from games.zine import actions as zine
from games.zine.queries import issues
from nomicweb.players.models import User

PSEUDONYMS = ("Demo Amber", "Demo Basil", "Demo Clove", "Demo Dill", "Demo Elder", "Demo Fennel")
ROUNDS_SO_FAR = 3
PRESS = (
    PressDraft("This is demo press. Real players write theirs with an order, or alone.", "The waiting room"),
    PressDraft("I should like it known that *everything* so far has gone according to plan."),
    PressDraft("To the editor: the last report was accurate in every detail, and I resent it.", "Platform 2"),
    PressDraft("Lost: one strategy, hardly used. **Reward offered.**", "Lost Property"),
    PressDraft("My opponents are advised to do nothing rash until I have thought of something."),
)
QUIZ_RULES = """A point for each right answer, and half for a near miss.

# Turn 1

1. Which line is brown on the map?
2. Which has only two stations?"""
QUIZ_ENTRIES = (
    ("1. Bakerloo\n2. Waterloo & City", "Bakerloo, and the one that they call the Drain", "Both the Circle"),
    ("1. Yellow\n2. Brixton", "Yellow. Walthamstow, if you hold the map upside down"),
)
QUIZ_VERDICT = Verdict(
    report="They were the **Bakerloo** and the **Waterloo & City**. A nickname is a near miss.",
    scores={PSEUDONYMS[0]: 2, PSEUDONYMS[1]: 1.5},
    brief="1. What colour is the Circle line?\n2. Where does the Victoria line end in the south?",
)
EDITORIAL = (
    "This is a demo issue, and nobody in it is real. The reports below gathered themselves as their turns "
    "were played. All that was left to the editor was to write this, choose the letters and publish.\n\n"
    "The next issue is already open. Sign in as the owner, go to *Zine* on the GM’s desk, and it is yours."
)
ARTICLE = """I have missed one deadline in every game that I have played, and feel ready to teach.

# The method

1. Read the report on the day that it comes, and decide that there is plenty of time.
2. Read the reminder, and decide the same.
3. Read the next report.

# The results

| Approach | Effort | Outcome |
| --- | --- | --- |
| Sending an order | Five minutes | Your own mistake |
| Sending none | None | The site’s mistake, and a fine |"""
LETTERS = (
    (
        "Demo Amber",
        "I have now played six games, and have yet to be told the rules of any. Please keep it up.",
        "They are under *Rules*, at the top of every page. We shall try to hide them better.",
    ),
    (
        "Demo Clove",
        "May I object in advance to the next issue?",
        "You may, and it has been noted in advance.",
    ),
    ("Demo Dill", "This demo letter is waiting for an editor to choose it. I can wait.", ""),
)


def play_games(info: Info) -> None:
    size = info.usual_size
    finished = play(_open(info, "from start to finish", players=size, computers=0), rounds=None)
    statement = PressDraft("A demo end-game statement: well played, all, and the same time next week.")
    correspondence.write_press(finished.pk, account(PSEUDONYMS[0]), statement)

    # Computers answer whoever takes the vacant seat, so a visitor can play on at once.
    running = play(_open(info, "in play", players=1, computers=size - 1), rounds=ROUNDS_SO_FAR)
    while running.turn is None:
        running = play(_open(info, "in play", players=1, computers=size - 1), rounds=1)
    seats.resign(running.pk, account(PSEUDONYMS[0]))

    _open(info, "one seat left", players=0, computers=size - 1)


def edit_issue() -> None:
    """Publish the demo games' reports with an editorial, an article and a letter column."""
    editor, day = account("Demo Editor", is_editor=True), issues()[-1].day.isoformat()
    zine.write_article(
        editor, day, Article(kind="editorial", title="Editorial", byline="Demo Editor", text=EDITORIAL)
    )
    zine.write_article(
        editor,
        day,
        Article(kind="article", title="How to miss a deadline", byline="Demo Basil", text=ARTICLE),
    )
    for name, text, answer in LETTERS:
        letter = letter_column.write_letter(account(name), name, text)
        letter.answer = answer
        if answer:
            letter_column.print_letter(editor, day, letter, letter.updated_at)
    zine.put_before(
        editor, day, "letters-0", f"game-{Game.objects.filter(turns_played__gt=0).earliest('pk').pk}"
    )
    zine.publish_issue(editor, day)


def play_quiz(info: Info) -> None:
    """One turn with its report, and the next awaiting a ruling, which the site's owner can give."""
    gm, players = account("Demo GM", is_gm=True), PSEUDONYMS[:3]
    draft = Game(title="Demo: a quiz", kind=info.slug, size=3, options={"rules": QUIZ_RULES}, is_demo=True)
    game = lobby.open_game(gm, draft)
    for name in players:
        lobby.join(game.pk, account(name), name)
    for number, entries in enumerate(QUIZ_ENTRIES, 1):
        for name, text in zip(players, entries, strict=False):
            orders.submit_order(game.pk, account(name), TurnRef(number), text)
        with lock(game.pk) as locked:
            locked.turn.deadline = locked.now
            close_turn(locked)
        if number == 1:
            rulings.publish_ruling(game.pk, gm, TurnRef(1), QUIZ_VERDICT, {})


def _open(info: Info, subtitle: str, *, players: int, computers: int) -> Game:
    gm = account("Demo GM", is_gm=True)
    draft = Game(
        title=f"Demo: {info.title}, {subtitle}",
        kind=info.slug,
        size=info.usual_size,
        options=info.usual_options,
        turn_length=timedelta(hours=info.turn_hours),
        early_resolution=True,
        is_demo=True,
    )
    game = lobby.open_game(gm, draft)
    for name in PSEUDONYMS[:players]:
        lobby.join(game.pk, account(name), name)
    for name in PSEUDONYMS[players : players + computers]:
        lobby.seat_player(game.pk, gm, name, computer=True)
    return game


def play(game: Game, rounds: int | None) -> Game:
    while (game := Game.objects.get(pk=game.pk)).turn and (rounds is None or game.turn.round <= rounds):
        _play_turn(game, game.turn)
    return game


def _play_turn(game: Game, turn: Turn) -> None:
    gm, rules, chance = account("Demo GM"), game.rules(), Chance(secrets.token_hex(16))
    state = rules.restore(game.position)
    people = {seat.name: seat.user for seat in game.seats.select_related("occupant__user")}
    # One NMR in each game, to show what the report makes of it.
    absent = PSEUDONYMS[1] if turn.round == 2 and not game.run_by_players and people[PSEUDONYMS[1]] else None
    if turn.number == 1 and not game.run_by_players:
        announcements.annotate_report(game.pk, gm, turn.ref, "This is a demo: no real person plays in it.")
    think(game.pk, turn.pk)
    for place, (actor, name) in enumerate(sorted(turn.to_play.items())):
        if name != absent and (user := people[name]):
            writes = place < 2 and turn.round % 3 != 0
            letter = PRESS[(2 * turn.number + place) % len(PRESS)] if writes and turn.number < 12 else None
            text = computers.choose(rules, state, actor, chance)
            orders.submit_order(game.pk, user, turn.ref, text, ready=True, letter=letter)
    if absent in turn.to_play.values():
        turns.run_turn_now(game.pk, gm, turn.ref)


def account(name: str, **roles: Any) -> User:
    """An account that nobody can sign in to."""
    username = name.lower().replace(" ", "-")
    return User.objects.filter(username=username).first() or User.objects.create_user(username, **roles)
