"""A path that is drawn as it is travelled."""

from gdvid.stage.geometry import Array
from gdvid.stage.marks import Curve, Dots, Exit
from gdvid.stage.plot import Space
from gdvid.stage.shape import Layer


class Trail:
    """The line so far, a ball at its head, and an arrow where it has left the space."""

    def __init__(self, space: Space, role: str, *, width: float, radius: float) -> None:
        self.line = Curve(space, [], role, width=width, layer=Layer.LINE).show()
        self.ball = Dots(space, [], role, radius=radius).show()
        self.exit = Exit(space, [], role).show()

    def set(self, path: Array) -> None:
        self.line.set(path)
        self.ball.set(path[-1:])
        self.exit.set(path)
