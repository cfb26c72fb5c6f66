"""The rows as swatches on a plane, with the springs that pull them and the push that parts them."""

import numpy as np

from gdmath import Trace
from gdvid.records.theme import Rgb
from gdvid.script.vocabulary import short_name
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.outlines import Discs, Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer, Shape
from gdvid.stage.element import Element, Slot
from gdvid.stage.marks import Arrow, Arrows, Dots, Segments
from gdvid.stage.motion import Motion, at_once, easing, in_turn, steady, together
from gdvid.stage.plot import ScreenSpace
from gdvid.stage.questions import Choices
from gdvid.stage.stepping import Follower, along
from gdvid.stage.tags import Tag
from gdvid.stage.text import BOTTOM, TOP_LEFT, Size, Style, Text

from .plan import TsneStudy

SHADES = "run2", "run4", "run5"
COILS, COIL_WIDTH = 14, 9
# In pixels: the longer of the ringed swatch's two forces.
FORCE = 300
FAINT, SMALLEST = 0.22, 0.75


def _spring(start: Array, end: Array) -> Array:
    run = end - start
    shares = np.concatenate([[0], np.linspace(0.15, 0.85, COILS), [1]])
    swing = np.concatenate([[0, 0], (-1) ** np.arange(COILS - 2), [0, 0]])
    return (
        start
        + np.outer(shares, run)
        + np.outer(swing, run[::-1] * (1, -1)) * COIL_WIDTH / (np.hypot(*run) or 1)
    )


class Swatches(ScreenSpace):
    def __init__(self, slot: Slot, study: TsneStudy, run: Trace) -> None:
        super().__init__(slot)
        self.study, self.run, rows = study, run, study.embedding.rows
        self.radius = float(np.clip(min(self.box.width, self.box.height) / rows**0.5 / 5.2, 8, 24))
        self.frames = self._framed(study.embedding.positions(run.path))
        colours = self._colours()
        self.crowd = Element(self).show()
        self.groups = [
            (np.flatnonzero([each == colour for each in colours]), self._swatch(self.crowd, colour))
            for colour in dict.fromkeys(colours)
        ]
        # The ringed swatch and its neighbours are drawn again, to stand out when the crowd fades.
        self.groups += [
            (np.array([row]), self._swatch(self, colours[row]))
            for row in (*study.neighbours(study.ringed), study.ringed)
        ]
        self.meter = Text(self, "", self.box.at(0, 0), Style("loss", Size.VALUE, True, TOP_LEFT))
        self.linked = study.neighbours(study.ringed)
        weak = study.pairs(int(study.embedding.perplexity) - 1)[::2]
        self.threads = [
            (
                pairs,
                Segments(self, [], "gradient", width=width, strength=strength, layer=Layer.GHOST),
            )
            for pairs, width, strength in ((weak, 1.2, 0.3), (study.pairs(0)[::2], 4, 0.55))
        ]
        self.springs = Element(self)
        self.coils = self.springs.shape(Layer.LINE, stroke="gradient", width=3.5)
        self.ring = Dots(self, [], "ink", radius=self.radius + 7, ring=True)
        if study.colouring in ("levels", "classes", "three_classes"):
            names = dict(
                zip(("first", "second", "third"), study.embedding.data.classes or (), strict=False)
            )
            words = self.say(
                f"tsne.legend.{study.colouring}", y=short_name(study.embedding.data.y_name), **names
            )
            style = Style(
                size=Size.LABEL, bold=True, anchor=BOTTOM, width=self.box.width - 40, shorten=True
            )
            Text(self, words, (self.box.centre[0], self.box.bottom - 16), style).show()
        self.put(self.frames[0])

    @staticmethod
    def _swatch(owner: Element, colour: Rgb) -> Shape:
        return owner.shape(Layer.POINT, fill=colour, halo="paper", width=3)

    def _colours(self) -> list[Rgb]:
        if self.study.colouring == "own":
            return [(red, green, blue) for red, green, blue in self.study.embedding.data.x.tolist()]
        return [self.stage.look.theme.rgb(SHADES[shade]) for shade in self.study.shades]

    def _framed(self, positions: Array) -> Array:
        """The view only ever widens, so that a cloud is seen to shrink or spread."""
        room = self.box.padded(-self.radius - 60, -self.radius - 14).inset(top=50, bottom=50)
        middles = (positions.min(axis=1, keepdims=True) + positions.max(axis=1, keepdims=True)) / 2
        spans = np.maximum.accumulate(np.ptp(positions, axis=1), axis=0)[:, None]
        zooms = ((room.width, room.height) / (spans + 1e-300)).min(axis=2, keepdims=True)
        return np.nan_to_num(room.centre + (positions - middles) * zooms * (1, -1))

    def put(self, places: Array, size: float = 1) -> None:
        self.places, ringed = places, places[self.study.ringed]
        for rows, shape in self.groups:
            shape.draw(Discs(places[rows], size * self.radius))
        for pairs, threads in self.threads:
            threads.set(places[pairs])
        self.ring.set([ringed])
        self.coils.draw(Lines([_spring(ringed, places[other]) for other in self.linked]))

    def follow(self, taken: float) -> None:
        # As likes gather, the swatches shrink so that each can still be seen.
        self.put(along(self.frames, taken), max(1 - taken / 70, SMALLEST))
        self.meter.set(self.say("tsne.label.loss", value=self.run.path_losses[int(taken)]))

    def line_up(self) -> None:
        """In rows, as a table would list them."""
        count = len(self.places)
        across = int(np.ceil((count * self.box.width / self.box.height) ** 0.5))
        cells = np.column_stack(np.divmod(np.arange(count), across)[::-1]).astype(float)
        self.put(self.box.centre + (cells - cells.max(axis=0) / 2) * 0.72 * self.box.width / across)

    def frame(self) -> Element:
        """A line round it, to part it from another beside it."""
        border = Element(self)
        border.shape(Layer.AXIS, stroke="muted", width=2).draw(rounded_outline(self.box, 16))
        return border

    def read_one(self) -> Motion:
        numbers = self.study.embedding.data.x[self.study.ringed]
        shown = ", ".join(map(str, self.study.cells[:3])) + ", …" * (len(numbers) > 3)
        tag = Tag(self, f"({shown})", self.places[self.study.ringed], side=(0, -1))
        return in_turn(self.ring.pop(), tag.appear(0.3))

    def glide_to(self, places: Array, seconds: float = 1.6) -> Motion:
        return together(self.clear_words(), easing(lambda: self.places, places, self.put, seconds))

    def tie_one(self) -> Motion:
        return together(self.ring.pop(), self.crowd.fade_to(FAINT), self.springs.appear(1))

    def tie_all(self) -> Motion:
        return together(self.crowd.appear(), *(each.grow(1.2) for _, each in self.threads))

    def show_the_loss(self) -> Motion:
        self.meter.set(self.say("tsne.label.loss", value=self.run.steps[0].loss))
        return together(self.pushes.fade_to(0.4), self.meter.appear())

    def outcomes(self) -> Choices:
        labels = [self.say("tsne.label.tidy"), self.say("tsne.label.heap")]
        return Choices(self, labels, self.box.at(0.5, 1), int(self.study.springs_make_a_heap))

    def let_the_springs_pull(self) -> Motion:
        frames = self._framed(self.study.embedding.positions(self.study.springs.path))
        # It stops while the heap can still be seen to be of many.
        frames = frames[: max((np.ptp(frames, axis=1).max(axis=1) > 3 * self.radius).sum(), 2)]
        return Motion(
            lambda share: self.put(along(frames, np.expm1(share * np.log(len(frames))))), 4, steady
        )

    def push_the_others(self) -> Motion:
        """From the ringed swatch."""
        ringed = self.frames[0, self.study.ringed]
        others = np.delete(self.frames[0], self.study.ringed, axis=0)[:60]
        away = (others - ringed) / np.maximum(np.hypot(*(others - ringed).T), 1)[:, None]
        ends = others[:, None] + away[:, None] * np.array([[self.radius], [self.radius + 44]])
        self.pushes = Arrows(self, ends, "run3", width=6)
        going = (each.vanish() for _, each in self.threads)
        return together(*going, self.springs.vanish(), self.pushes.grow(1.2))

    def add_the_forces(self) -> Motion:
        """On the ringed swatch, tip to tail."""
        row, start = self.study.ringed, self.frames[0, self.study.ringed]
        forces = np.array([each[row] for each in self.study.embedding.forces(self.run.path[0])]) * (
            1,
            -1,
        )
        pull, push = forces * FORCE / (np.hypot(*forces.T).max() or 1)
        motions = []
        for ends, role, key in (
            ([start, start + pull], "gradient", "pull"),
            ([start + pull, start + pull + push], "run3", "push"),
            ([start, start + pull + push], "step", "step"),
        ):
            arrow, middle = Arrow(self, ends, role, width=10), np.mean(ends, axis=0)
            side = np.sign(middle - start - (2 * pull + push) / 3)
            self.words_on_it.append(arrow)
            motions += [
                arrow.grow(0.6),
                Tag(self, self.say(f"tsne.label.{key}"), middle, role, side=tuple(side)).appear(
                    0.2
                ),
            ]
        return in_turn(
            together(self.pushes.vanish(), self.crowd.fade_to(FAINT), self.springs.fade_to(0.3)),
            *motions,
        )

    def settle(self, *followers: Follower, seconds: float) -> Motion:
        """The first steps change the most, and get the most time."""
        steps = len(self.run.steps)

        def update(share: float) -> None:
            taken = steps if share == 1 else 8 * np.expm1(share * np.log1p(steps / 8))
            for follower in (self.follow, *followers):
                follower(taken)

        run = Motion(update, seconds, steady)
        return in_turn(
            at_once(self.ring.hide, self.springs.hide),
            together(self.clear_words(), self.crowd.appear(), run),
        )
