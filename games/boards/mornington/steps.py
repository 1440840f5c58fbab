"""The order form as steps: a piece, a station, a way there, actions. The engine judges each of them."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from games.boards.mornington import advice, offers, ways
from games.boards.mornington.controls import Ask, Button, Menu, Step, Target
from games.boards.mornington.scene import scene
from games.boards.mornington.ways import Ways, preliminaries
from games.engine.errors import OrderError
from games.engine.mornington import (
    FARKLE,
    PASS,
    AntiMC,
    CaptureTheFlag,
    Czech,
    Game,
    Move,
    Offer,
    Order,
    Player,
    State,
    referee,
)
from games.engine.mornington.actions import HOME
from games.engine.mornington.czech.captures import TAKING
from games.engine.mornington.czech.pieces import kind, pieces_of
from games.engine.mornington.house import TURN_MINUTES
from games.engine.mornington.turn import COMMUTER
from games.engine.mornington.wording import count
from games.engine.names import quoted
from games.engine.protocol import Event
from network.graph import Ride

CROWD = 60
"""More targets than this are left unmarked, where they all cost the same."""
MOST_BUTTONS = 14
WORD = re.compile(r"[^\s\[\](),]+")
LONGEST_NAME_WORDS = 6


class Planner:
    """Answers each Ask about one position, for the player to play."""

    def __init__(self, rules: Game, state: State, news: Sequence[Event] = ()) -> None:
        """`news` is what the others have done since the player's last turn."""
        self.rules, self.state, self.news = rules, state, news
        self.ways = Ways(rules, state)

    def step(self, ask: Ask) -> Step:
        try:
            draft = self._read(ask.order)
        except OrderError as error:
            step = self._refusal(self._show(Order()), error, ask.order)
            return replace(step, refused=ask.order)
        offer = offers.offers_for(self.rules, self.state, draft).get(ask.action) if ask.action else None
        if offer:
            return self._fill(draft, ask, offer)
        return self._tap(draft, ask.at) if ask.at in self.rules.graph.stations else self._show(draft)

    def _read(self, text: str) -> Order:
        """A whole legal order in its standard form, or the legal start of one."""
        draft = self.rules.parse(self.state, text, draft=True)
        if draft.to or draft.stay or draft.after:
            return self._standard(draft)
        if draft.before and not draft.piece and isinstance(self.rules, Czech):
            draft = replace(draft, piece=COMMUTER)
        draft = self.rules.tidy(self.state, draft)
        referee.begin(self.rules, self.state, draft.piece, draft.before)
        return draft

    def _standard(self, order: Order) -> Order:
        return self.rules.check(self.state, order).order or order

    def _show(self, draft: Order) -> Step:
        if draft.to or draft.stay:
            return self._review(draft)
        if isinstance(self.rules, Czech) and not draft.piece:
            return self._choose_piece()
        return self._choose_station(draft)

    # Taps

    def _tap(self, draft: Order, station: str) -> Step:
        if moves := self.ways.of(draft).get(station):
            return self._review(draft if station == draft.to else self._standard(moves[0].order))
        if isinstance(self.rules, Czech):
            owner, piece = self.rules.board(self.state).get(station, ("", ""))
            if owner == self.state.me.name:
                return self._show(Order(piece=piece))
            if not draft.piece:
                there = f"That is {owner}'s {kind(piece)}. " if owner else ""
                return replace(self._show(draft), problem=f"{there}Choose one of your own pieces first.")
        try:
            wish = Order(piece=draft.piece, before=preliminaries(draft), to=station)
            return self._review(self._standard(wish))
        except OrderError as error:
            return replace(self._show(draft), problem=error.message)

    def _refusal(self, step: Step, error: OrderError, typed: str) -> Step:
        mended = dict.fromkeys(filter(None, (self._mend(typed, error, text) for text in error.suggestions)))
        return replace(
            step, problem=str(error), suggestions=tuple(Button(text, Ask(text)) for text in mended)
        )

    def _mend(self, typed: str, error: OrderError, suggestion: str) -> str:
        """The order that a suggestion stands for, be it a whole order or the name of a station."""
        if suggestion in self.rules.graph.stations:
            return _respelt(typed, error, suggestion)
        try:
            return str(self._read(suggestion))
        except OrderError:
            return ""

    # The steps

    def _choose_piece(self) -> Step:
        me, moves = self.state.me, self.ways.by_piece()
        buttons = [
            Button(f"{kind(code)} ({code}) at {at}", Ask(f"({code})"), _range(moves.get(code, {})))
            for code, at in pieces_of(me).items()
            if code in moves or code == COMMUTER
        ]
        movable = [at for code, at in pieces_of(me).items() if code in moves]
        drawn = scene(self.rules, self.state, self.news)
        attacks = [station for trail in drawn.trails if trail.kind == "check" for station in trail.path]
        return Step(
            prompt="Tap one of your pieces.",
            ask=Ask(),
            scene=drawn,
            targets=tuple(Target(at, "piece") for at in movable),
            menus=_menus(Menu("Your pieces", tuple(buttons)), Menu("Or stay put", self._stays(Order()))),
            focus=(*attacks, *movable),
            controlled=self._controlled(self.state),
            purse=purse(me),
        )

    def _choose_station(self, draft: Order) -> Step:
        rules, state, me = self.rules, self.state, self.state.me
        turn = referee.begin(rules, state, draft.piece, draft.before)
        targets = self._destinations(draft)
        early = offers.action_buttons(rules, state, draft, offers.offers_for(rules, state, draft))
        origin = rules.origin(turn) if me.station else ""
        near = [station for station, moves in self.ways.of(draft).items() if _is_near(moves[0])]
        drawn = scene(rules, turn.state, self.news)
        return Step(
            prompt=self._station_prompt(draft, bool(targets)),
            ask=Ask(str(draft)),
            scene=drawn,
            targets=targets,
            pick=("Station" if me.station else "Home") if targets else "",
            menus=_menus(
                *_urgent_first(early, "Before you move", folded=True),
                Menu("Or stay put", self._stays(draft) if turn.is_own_piece else ()),
            ),
            focus=(origin, *(near or self.ways.of(draft))) if origin else self._home_focus(targets),
            controlled=self._controlled(state),
            chosen=origin if draft.piece else "",
            undo=_undo(draft),
            report=tuple(event.describe() for event in turn.events),
            purse=purse(turn.me),
        )

    def _station_prompt(self, draft: Order, any_moves: bool) -> str:
        me = self.state.me
        if me.station is None:
            if me.home:
                return f"Tap {me.home}, your team's HQ, to start there."
            return (
                "Tap a station in zones 1 to 4 for your team's HQ."
                if self._needs_hq
                else "Tap a station to make it your Home."
            )
        if not any_moves:
            return (
                f"Your {kind(draft.piece)} has no Move." if draft.piece else "You have no Move, so stay put."
            )
        return (
            f"Tap a marked station to move your {kind(draft.piece)}."
            if draft.piece
            else "Tap a marked station to go there."
        )

    @property
    def _needs_hq(self) -> bool:
        return isinstance(self.rules, CaptureTheFlag)

    def _home_focus(self, targets: tuple[Target, ...]) -> tuple[str, ...]:
        graph = self.rules.graph
        return (targets[0].station,) if len(targets) == 1 else (graph.goal, *graph.at_hops(graph.goal, 3))

    def _review(self, order: Order) -> Step:
        rules, state = self.rules, self.state
        turn, played = rules.check(state, order), rules.apply(state, order)
        actions = offers.action_buttons(rules, state, order, offers.offers_for(rules, state, order))
        verdict = advice.verdict(rules, state, played)
        drawn = scene(rules, turn.state, turn.events)
        decisive, usual = _urgent_first(actions, f"Add an action: {TURN_MINUTES - turn.minutes} minutes left")
        if verdict and verdict.tone == "win":
            prompt, decisive = "Send your order to win.", replace(decisive, buttons=())
        elif decisive.buttons and decisive.buttons[0].tone == "win":
            prompt = "You can win: add the action below."
        else:
            prompt = (
                "Send your order, or add an action."
                if actions
                else "Send your order, or tap another station."
            )
        return Step(
            prompt=prompt,
            ask=Ask(str(order)),
            scene=drawn,
            targets=self._destinations(order),
            menus=_menus(decisive, self._other_ways(order, turn.ride), usual),
            focus=drawn.focus if order.to else (),
            undo=_undo(order),
            complete=True,
            controlled=self._controlled(turn.state),
            report=tuple(event.describe() for event in played.events),
            purse=purse(turn.me),
            verdict=verdict,
        )

    def _fill(self, draft: Order, ask: Ask, offer: Offer) -> Step:
        """Choose among an action's choices: first the station, if they have several, then the rest."""
        choices = [choice for choice in offer.choices if ask.at and offers.station_of(choice.act) == ask.at]
        if len(choices) == 1:
            return self._show(self._read(str(choices[0].order)))
        stations = list(dict.fromkeys(filter(None, (offers.station_of(each.act) for each in offer.choices))))
        listed = choices or (offer.choices if len(offer.choices) <= MOST_BUTTONS or len(stations) < 2 else ())
        base, crowd = self._show(draft), len(stations) > CROWD
        words = offers.opener(offer)
        buttons = offers.choice_buttons(self.rules, self.state, listed, base.verdict)
        return Step(
            prompt=f"{words}: {'tap a station' if stations and not choices else 'choose below'}.",
            ask=Ask(str(draft), ask.action),
            scene=base.scene,
            targets=tuple(Target(station, "any" if crowd else "pick") for station in stations),
            pick="" if listed else "Station",
            menus=_menus(Menu(offer.action.summary, tuple(buttons))),
            focus=() if crowd else (*stations, *filter(None, [draft.to])),
            undo=Ask(str(draft)),
            purse=base.purse,
            controlled=base.controlled,
            problem=self._why_not(draft, offer, ask.at) if ask.at and not choices else "",
        )

    def _why_not(self, draft: Order, offer: Offer, station: str) -> str:
        """The engine's refusal of the action, with this station in its blank."""
        like = offer.choices[0].act
        if station in self.rules.graph.stations and (usual := offers.station_of(like)):
            act = like.action(*(station if arg == usual else arg for arg in like.args))
            try:
                self.rules.check(self.state, draft.then(act))
            except OrderError as error:
                return error.message
        return "Choose one of those listed, or Undo."

    # Their parts

    def _controlled(self, state: State) -> frozenset[str]:
        rules = self.rules
        if not isinstance(rules, Czech):
            return frozenset()
        return frozenset(
            station for other in state.others() for station in rules.controlled(state, other.name)
        )

    def _destinations(self, draft: Order) -> tuple[Target, ...]:
        best = ways.by_price(moves[0] for moves in self.ways.of(draft).values())
        if self.state.me.station is None:
            return tuple(Target(move.station, "any" if len(best) > CROWD else "pick") for move in best)
        return tuple(map(self._destination, best))

    def _destination(self, move: Move) -> Target:
        station, group = move.station, ways.heading(move)
        # Elsewhere a Move alone decides nothing, or as in chess is the player's to find.
        decides = station == self.rules.graph.goal or isinstance(self.rules, AntiMC)
        verdict = advice.verdict_on(self.rules, self.state, move.order) if decides else None
        if verdict and verdict.tone == "lose":
            return Target(station, "lose", "Loses", "Loses the game")
        if verdict and verdict.tone == "win" and not isinstance(self.rules, Czech):
            return Target(station, "win", "Wins", "Wins the game")
        if any(act.action is TAKING for act in move.after):
            return Target(station, "take", "Take", group)
        return Target(station, "paid" if move.price else "free", ways.short(move.price), group)

    def _other_ways(self, order: Order, ride: Ride | None) -> Menu:
        moves = self.ways.others(order) if order.to else []
        buttons = tuple(self._way_button(order, move, ride) for move in moves)
        title = "Line to start on" if self.state.me.station is None else f"{len(moves)} ways to {order.to}"
        return Menu(title, buttons if len(moves) > 1 else (), folded=self.state.me.station is not None)

    def _way_button(self, order: Order, move: Move, ride: Ride | None) -> Button:
        keeping = replace(move.order, after=order.after)
        chosen = move.ride == ride and set(move.before) == set(order.before)
        notes = " and ".join(ways.chances(self.state, move))
        return Button(
            ways.describe(self.rules, self.state, move),
            Ask(str(keeping if self.rules.allows(self.state, keeping) else move.order)),
            str(move.price) if move.price else "free",
            f"This way {notes}." if notes else "",
            "chosen" if chosen else "",
        )

    def _stays(self, draft: Order) -> tuple[Button, ...]:
        stays = {
            PASS: "Do nothing this turn.",
            replace(FARKLE, before=draft.before): "Stay where you are, and play actions.",
        }
        return tuple(
            Button(order.stay, Ask(str(order)), help=words)
            for order, words in stays.items()
            if self.rules.allows(self.state, order)
        )


def purse(player: Player) -> str:
    """As in "LV 2 · 4 Red and 1 Silver · Chocolate Bar"."""
    worn = [f"wearing {item}" for item in player.wearing]
    parts = (f"LV {player.lv}", str(player.tokens) if player.tokens else "no tokens")
    return " · ".join(filter(None, (*parts, ", ".join((*player.luggage, *worn)))))


def _respelt(typed: str, error: OrderError, station: str) -> str:
    """The typed order with the station in place of the words that the refusal quotes."""
    words = list(WORD.finditer(typed))
    for at, first in enumerate(words):
        for last in words[at : at + LONGEST_NAME_WORDS]:
            if quoted(typed[first.start() : last.end()]) in error.message:
                return typed[: first.start()] + station + typed[last.end() :]
    return station


def _is_near(move: Move) -> bool:
    """A jump across the map, or a dear ride, is no reason to shrink the view."""
    return not move.special and abs(move.lv_change) <= 1


def _range(moves: dict[str, list[Move]]) -> str:
    takings = sum(any(act.action is TAKING for act in each[0].after) for each in moves.values())
    return count(len(moves), "station") + (f", {count(takings, 'Taking')}" if takings else "")


def _urgent_first(buttons: Sequence[Button], title: str, folded: bool = False) -> tuple[Menu, Menu]:
    urgent = tuple(button for button in buttons if button.tone in ("win", "good"))
    rest = tuple(button for button in buttons if button not in urgent)
    return Menu("", urgent), Menu(title, rest, folded)


def _menus(*menus: Menu) -> tuple[Menu, ...]:
    return tuple(menu for menu in menus if menu.buttons)


def _undo(draft: Order) -> Ask | None:
    """The draft without the last thing that was chosen."""
    if draft.after and draft.after[-1].action not in (TAKING, HOME):
        return Ask(str(replace(draft, after=draft.after[:-1])))
    if draft.to or draft.stay:
        return Ask(str(Order(piece=draft.piece, before=preliminaries(draft))))
    if draft.before:
        return Ask(str(replace(draft, before=draft.before[:-1])))
    return Ask() if draft.piece else None
