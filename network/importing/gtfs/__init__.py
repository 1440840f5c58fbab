"""Reads a GTFS feed as a network's outline."""

from network.importing.gtfs.feed import Feed, is_feed
from network.importing.gtfs.reading import outline_of
from network.importing.gtfs.routes import FeedRoute, routes_in

__all__ = ["Feed", "FeedRoute", "is_feed", "outline_of", "routes_in"]
