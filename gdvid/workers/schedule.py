"""Shares the beats out among the workers."""

import math
from collections.abc import Sequence
from itertools import groupby

from gdvid.records.timeline import Cue

# A beat costs this many moving frames more, for its full repaint and its keyframe.
BEAT_COST = 8


def cost(cue: Cue) -> int:
    return cue.beat.moving_frames + BEAT_COST


def portions(cues: Sequence[Cue], jobs: int) -> list[list[Cue]]:
    """Beats of one scene each, in the order in which to hand them out.

    Each portion takes a share of what is left, and the shortest beats come last, so the workers
    end together even though some frames cost more than others.
    """
    left = sum(map(cost, cues))
    shared: list[list[Cue]] = []
    for _, scene in groupby(cues, lambda cue: cue.part):
        room = 0.0
        for cue in sorted(scene, key=cost, reverse=True):
            if room < cost(cue) / 2:
                shared.append([])
                room = left / (1.5 * jobs) if jobs > 1 else math.inf
            shared[-1].append(cue)
            room -= cost(cue)
            left -= cost(cue)
    return shared
