"""Draws a network as a schematic map. Pure Python: a graph and a layout go in, and SVG comes out."""

from network.diagram.svg import render

__all__ = ["render"]
