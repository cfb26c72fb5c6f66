"""Panels that scenes share: each shows one view of a run, and offers its own motions."""
