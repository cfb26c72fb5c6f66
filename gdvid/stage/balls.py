"""A ball that travels a path, alone or with the path drawn behind it."""

from typing import Self

from numpy.typing import ArrayLike

from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.outlines import NOTHING, Discs
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.marks import Curve, Dots, Exit
from gdvid.stage.motion import Motion, together
from gdvid.stage.plot import Space


class Ball(Dots):
    """When it has left the space, an arrow at the edge shows where."""

    def __init__(
        self, space: Space, start: ArrayLike, role: str, *, radius: float = 14, exit_role: str = ""
    ) -> None:
        super().__init__(space, start, role, radius=radius)
        self.exit = Exit(space, [], exit_role or role).show()

    def travel(self, path: Array) -> None:
        """To the end of the path so far."""
        self.set(path[-1:])
        self.exit.set(path)


class TheBall(Ball):
    """The one ball that the story follows."""

    def __init__(self, space: Space, start: ArrayLike, role: str = "loss") -> None:
        super().__init__(space, start, role, radius=19)
        self.shine = self.shape(Layer.POINT, fill=(1, 1, 1), strength=0.55)

    def refresh(self) -> None:
        super().refresh()
        drawn = self.figure.outline
        self.shine.draw(
            Discs(drawn.centres - drawn.radii[:, None] * 0.33, drawn.radii * 0.3)
            if isinstance(drawn, Discs) and not drawn.empty
            else NOTHING
        )


class Trail:
    """The line so far, with a ball at its head."""

    def __init__(self, space: Space, role: str, *, width: float = 5, radius: float = 11) -> None:
        self.line = Curve(space, [], role, width=width, layer=Layer.LINE).show()
        self.ball = Ball(space, [], role, radius=radius).show()

    def set(self, path: ArrayLike) -> Self:
        self.line.set(path)
        self.ball.travel(self.line.points)
        return self

    def appear(self) -> Motion:
        return together(*(part.appear() for part in (self.line, self.ball, self.ball.exit)))

    def vanish(self) -> Motion:
        return together(*(part.vanish() for part in (self.line, self.ball, self.ball.exit)))
