"""Panels that know the subject: each shows one view of a run, and offers its own motions."""
