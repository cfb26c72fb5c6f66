"""Finds where a recording of several sentences passes from one to the next."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

BLOCK_SECONDS = 0.01
# A gap that is any shorter is part of a word, and a recording is never cut there.
SHORTEST_BLOCKS = 10
# Beside the loudest block, anything this weak is a pause.
QUIET = 0.04
# A pause that is this share of the recording from its expected place counts as a second shorter.
DISTANCE_PRICE = 1.2


def cut_at_pauses(sound: bytes, rate: int, sentences: Sequence[str]) -> list[bytes]:
    """16-bit samples, cut at the ends of the long pauses nearest to where the text expects them."""
    samples, block = np.frombuffer(sound, "<i2"), round(BLOCK_SECONDS * rate)
    blocks = np.pad(samples, (0, block - len(samples) % block)).reshape(-1, block)
    strength = blocks.std(axis=1)
    edges = np.diff(np.concatenate([[0], strength <= QUIET * strength.max(), [0]]))
    starts, ends = np.flatnonzero(edges > 0), np.flatnonzero(edges < 0)
    within = (starts > 0) & (ends < len(blocks)) & (ends - starts >= SHORTEST_BLOCKS)
    lengths, ends = (ends - starts)[within] * BLOCK_SECONDS, ends[within] - 1

    cuts = [0]
    reached = np.cumsum([len(sentence) for sentence in sentences])
    for share in reached[:-1] / reached[-1]:
        later = ends > cuts[-1]
        worth = lengths[later] - DISTANCE_PRICE * np.abs(ends[later] / len(blocks) - share)
        cuts.append(int(ends[later][worth.argmax()]) if later.any() else len(blocks))
    return [samples[a * block : b * block].tobytes() for a, b in pairwise([*cuts, len(blocks)])]
