from games.boards import Board
from games.catalogue.mornington.board import orders, public, rulebook


class MorningtonBoard(Board):
    fills_screen = True

    position_context = staticmethod(public.position_context)
    rules_context = staticmethod(rulebook.rules_context)
    table_rules_context = staticmethod(rulebook.table_rules_context)
    order_part = staticmethod(orders.order_part)
    order_context = staticmethod(orders.order_context)
    order_text = staticmethod(orders.order_text)
    fine = staticmethod(orders.fine)
    loses = staticmethod(orders.loses)
