"""The use cases: every write to a game is one function here.

Each locks the game, checks who is asking and for which turn, makes the change, logs it and queues its
notices, in one transaction. Each raises `refusals.Refused`, with a message for the person asking, and then
has changed nothing. A function that takes `held` is a step of a use case, not for views to call.
"""
