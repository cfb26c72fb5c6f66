"""Shapes, outlines and fonts: what everything on stage comes down to."""
