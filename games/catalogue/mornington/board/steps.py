"""The order form as steps: a piece, a station, a way there, actions. The engine judges each of them."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.catalogue.mornington.board import advice, contest, drafts, offers, verdicts, ways
from games.catalogue.mornington.board.controls import Ask, Button, Menu, Preview, Step, Target
from games.catalogue.mornington.board.scene import scene
from games.catalogue.mornington.board.ways import Ways, preliminaries
from games.catalogue.mornington.rules import (
    FARKLE,
    PASS,
    Act,
    AntiMC,
    Czech,
    Game,
    Move,
    Offer,
    Order,
    State,
)
from games.catalogue.mornington.rules.refereeing import referee
from games.catalogue.mornington.rules.turn import COMMUTER, Turn
from games.catalogue.mornington.rules.variants.czech.captures import TAKING
from games.catalogue.mornington.rules.variants.czech.pieces import kind, pieces_of
from games.engine.english import count
from games.engine.errors import OrderError
from games.engine.protocol import Event
from network.graph import Ride

CROWD = 60
"""More targets than this are left unmarked, where they all cost the same."""
MOST_BUTTONS = 14


class Planner:
    """Answers each Ask about one position, for the player to play."""

    def __init__(self, rules: Game, state: State, news: Sequence[Event] = ()) -> None:
        """`news` is what the others have done since the player's last turn."""
        self.rules, self.state, self.news = rules, state, news
        self.ways = Ways(rules, state)
        self._marked: dict[tuple[str, tuple[Act, ...]], tuple[Target, ...]] = {}

    def step(self, ask: Ask) -> Step:
        try:
            draft = drafts.read(self.rules, self.state, ask.order)
        except OrderError as error:
            mended = drafts.mended(self.rules, self.state, ask.order, error)
            lead = tuple(Button(text, Ask(text), help="Use this instead.") for text in mended)
            return replace(self._show(Order()), problem=str(error), refused=ask.order, lead=lead)
        offer = offers.offers_for(self.rules, self.state, draft).get(ask.action) if ask.action else None
        if offer:
            return self._fill(draft, ask, offer)
        step = self._tap(draft, ask.at) if ask.at in self.rules.graph.stations else self._show(draft)
        me = self.state.me
        return replace(step, own=tuple(pieces_of(me).values())) if me.pieces else step

    def _standard(self, order: Order) -> Order:
        return self.rules.check(self.state, order).order or order

    def _show(self, draft: Order) -> Step:
        if draft.to or draft.stay:
            return self._review(draft)
        if isinstance(self.rules, Czech) and not draft.piece:
            return self._choose_piece(self.rules)
        return self._choose_station(draft)

    # Taps

    def _tap(self, draft: Order, station: str) -> Step:
        if moves := self.ways.of(draft).get(station):
            return self._review(draft) if station == draft.to else self._redirect(draft, moves[0])
        if isinstance(self.rules, Czech):
            owner, piece = self.rules.board(self.state).get(station, ("", ""))
            if owner == self.state.me.name:
                return self._show(Order(piece=piece))
            if not draft.piece:
                return replace(self._show(draft), problem="Choose one of your own pieces first.")
        try:
            wish = Order(piece=draft.piece, before=preliminaries(draft), to=station)
            return self._review(self._standard(wish))
        except OrderError as error:
            return replace(self._show(draft), problem=error.message)

    def _redirect(self, draft: Order, move: Move) -> Step:
        """A tap may be a slip of the finger, so Undo brings back any actions that it drops."""
        step = self._review(self._standard(move.order))
        return replace(step, undo=Ask(str(draft))) if drafts.has_later_actions(draft) else step

    # The steps

    def _choose_piece(self, rules: Czech) -> Step:
        me, moves = self.state.me, self.ways.by_piece()
        buttons = [
            Button(f"{kind(code)} at {at}", Ask(f"({code})"), _range(moves.get(code, {})))
            for code, at in pieces_of(me).items()
            if code in moves or code == COMMUTER
        ]
        movable = [at for code, at in pieces_of(me).items() if code in moves]
        drawn = scene(self.rules, self.state, self.news)
        return Step(
            prompt="You are in check. Tap a piece that can answer it."
            if rules.checks(self.state, me.name)
            else "Tap one of your pieces.",
            ask=Ask(),
            scene=drawn,
            targets=tuple(Target(at, "piece") for at in movable),
            menus=_menus(Menu("Your pieces", tuple(buttons)), Menu("Or stay put", self._stays(Order()))),
            focus=tuple(rules.board(self.state)),
            controlled=self._controlled(self.state),
            purse=advice.purse(rules, me),
        )

    def _choose_station(self, draft: Order) -> Step:
        rules, state, me = self.rules, self.state, self.state.me
        turn = referee.begin(rules, state, draft.piece, draft.before)
        targets = self._destinations(draft)
        special, usual = offers.action_buttons(rules, state, draft)
        origin = rules.origin(turn) if me.station else ""
        near = [station for station, moves in self.ways.of(draft).items() if _is_near(moves[0])]
        drawn = scene(rules, turn.state, self.news, advice.gold_marks(rules, state))
        return Step(
            prompt=advice.station_prompt(rules, state, draft.piece, bool(targets)),
            help=advice.station_help(rules, state, draft.piece),
            lead=special,
            ask=Ask(str(draft)),
            scene=drawn,
            targets=targets,
            pick=("Station" if me.station else "Home") if targets else "",
            menus=_menus(
                Menu("Actions before you move", usual, folded=True),
                Menu("Or stay put", self._stays(draft) if turn.is_own_piece else ()),
            ),
            focus=self._focus(draft, origin) if origin else self._home_focus(targets),
            near=tuple(near or self.ways.of(draft)) if origin else (),
            mover=origin,
            controlled=self._controlled(state),
            chosen=origin if draft.piece else "",
            undo=drafts.undo(draft),
            report=tuple(event.describe() for event in turn.events),
            purse=advice.purse(rules, turn.me),
        )

    def _focus(self, draft: Order, origin: str) -> tuple[str, ...]:
        """A Czech piece in hand shows all that it reaches, but for the Commuter's dear rides."""
        if not draft.piece:
            return (origin, *contest.essential(self.rules, self.state))
        return (origin, *(self.ways.of(draft) if draft.piece != COMMUTER else ()))

    def _home_focus(self, targets: tuple[Target, ...]) -> tuple[str, ...]:
        graph = self.rules.graph
        return (targets[0].station,) if len(targets) == 1 else (graph.goal, *graph.at_hops(graph.goal, 3))

    def _review(self, order: Order) -> Step:
        rules, state = self.rules, self.state
        turn, played = rules.check(state, order), rules.apply(state, order)
        verdict = verdicts.full_verdict(rules, state, played)
        left = played.state.player(state.me.name)
        won = verdict is not None and verdict.tone == "win"
        special, usual = ((), ()) if won else offers.action_buttons(rules, state, order)
        drawn = scene(rules, turn.state, turn.events)
        spare = rules.house.turn_minutes - turn.minutes
        more = f"{'More actions' if special else 'Actions'}: {spare} minutes left"
        return Step(
            prompt=advice.review_prompt(special, self._summary(order, turn), played.events),
            ask=Ask(str(order)),
            scene=drawn,
            targets=self._destinations(order),
            lead=special,
            menus=_menus(self._other_ways(order, turn.ride), Menu(more, usual)),
            focus=turn.ride.path if turn.ride else (),
            near=drawn.focus,
            mover=turn.ride.end if turn.ride else "",
            undo=drafts.undo(order),
            complete=True,
            controlled=self._controlled(turn.state),
            report=tuple(event.describe() for event in played.events),
            purse=None if left.out else advice.purse(rules, left),
            verdict=verdict,
        )

    def _summary(self, order: Order, turn: Turn) -> str:
        if turn.ride is None:
            return "Stay put."
        special = turn.special.name if turn.special else ""
        return ways.summary(
            Move(turn.ride, order.piece, price=turn.spent, special=special, after=order.after)
        )

    def _fill(self, draft: Order, ask: Ask, offer: Offer) -> Step:
        """Choose among an action's choices: first the station, if they have several, then the rest."""
        choices = [choice for choice in offer.choices if ask.at and ways.station_of(choice.act) == ask.at]
        if len(choices) == 1:
            return self._show(drafts.read(self.rules, self.state, str(choices[0].order)))
        stations = list(dict.fromkeys(filter(None, (ways.station_of(each.act) for each in offer.choices))))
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
            help=self.rules.reword(offer.action.summary, self.rules.graph),
            lead=tuple(buttons),
            focus=() if crowd else (*stations, *filter(None, [draft.to])),
            undo=Ask(str(draft)),
            controlled=base.controlled,
            problem=self._why_not(draft, offer, ask.at) if ask.at and not choices else "",
        )

    def _why_not(self, draft: Order, offer: Offer, station: str) -> str:
        """The engine's refusal of the action, with this station in its blank."""
        like = offer.choices[0].act
        if station in self.rules.graph.stations and (usual := ways.station_of(like)):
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
        key = (draft.piece, preliminaries(draft))
        if key not in self._marked:
            self._marked[key] = self._mark(draft)
        return self._marked[key]

    def _mark(self, draft: Order) -> tuple[Target, ...]:
        best = ways.by_price(moves[0] for moves in self.ways.of(draft).values())
        if self.state.me.station is None:
            targets = [Target(move.station, "any" if len(best) > CROWD else "pick") for move in best]
        else:
            targets = list(map(self._destination, best))
        return tuple(replace(each, preview=_preview(move)) for each, move in zip(targets, best, strict=True))

    def _destination(self, move: Move) -> Target:
        station, group = move.station, ways.heading(move)
        # Elsewhere a Move alone decides nothing, or as in chess is the player's to find.
        decides = station == self.rules.graph.goal or isinstance(self.rules, AntiMC)
        verdict = verdicts.verdict_on(self.rules, self.state, move.order) if decides else None
        if verdict and verdict.tone == "lose":
            return Target(station, "lose", "Loses", group="Loses the game")
        if verdict and verdict.tone == "win" and not isinstance(self.rules, Czech):
            return Target(station, "win", "Wins", group="Wins the game")
        if any(act.action is TAKING for act in move.after):
            return Target(station, "take", "Take", group=group)
        if not move.price:
            return Target(station, "free", group=group)
        return Target(station, "paid", str(move.price), advice.coins(move.price)[0], group=group)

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


def _preview(move: Move) -> Preview:
    return Preview(ways.summary(move), move.ride.path, move.ride.lines if move.ride.steps else ())


def _is_near(move: Move) -> bool:
    """A jump across the map, or a dear ride, is no reason to shrink the view."""
    return not move.special and abs(move.lv_change) <= 1


def _range(moves: dict[str, list[Move]]) -> str:
    takings = sum(any(act.action is TAKING for act in each[0].after) for each in moves.values())
    return count(len(moves), "station") + (f", {count(takings, 'Taking')}" if takings else "")


def _menus(*menus: Menu) -> tuple[Menu, ...]:
    return tuple(menu for menu in menus if menu.buttons)
