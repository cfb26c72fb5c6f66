"""Plans: from the user's options to the runs that a scene shows. No plan imports Manim."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from gdmath import OPTIMIZERS, Dataset, Trace, needs_standardizing, solve
from gdmath.problem import SameProblem
from gdvid.errors import InputError, did_you_mean
from gdvid.inputs.tables import DataTable
from gdvid.records.scene_spec import Study
from gdvid.script import Script
from gdvid.settings.options import Options

__all__ = ["DATA", "DESCENT", "READING", "Plan", "SceneRequest", "Study", "Unsuited", "plan"]

READING = ("sheet", "header", "missing", "encoding", "decimal", "keep_totals", "no_dates")
DATA = ("data", "x", "y", *READING)
OPTIMIZER = ("optimizer", "momentum", "beta2")
DESCENT = ("lr", "start", "loss", "min_step", "max_steps", "decay", "seed", *OPTIMIZER)


class Unsuited(InputError):
    """An option that does not suit this scene, though it may suit another of those chosen."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(option, message)
        self.option, self.message = option, message

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class SceneRequest:
    """The options that reach one scene, and the user's table if it takes one."""

    options: Options
    table: DataTable | None = None
    # Shared by the scenes of a video, so that a big table is selected from once.
    datasets: dict[object, Dataset] = field(default_factory=dict)
    script: Script = field(default_factory=Script)
    several_x: bool = True

    @property
    def seed(self) -> int:
        return self.options.seed or 0

    def without(self, *names: str) -> "SceneRequest":
        unset: dict[str, Any] = dict.fromkeys(names)
        return replace(self, options=replace(self.options, **unset))

    @property
    def optimizer(self) -> str | None:
        """The one that was named, or else the one that --momentum or --beta2 implies."""
        options = self.options
        implied = "momentum" if options.momentum is not None else None
        return options.optimizer or ("adam" if options.beta2 is not None else implied)

    def dataset(self, built_in: Callable[[], Dataset]) -> Dataset:
        if self.table is None:
            return self.example(built_in())
        columns = self.options.x or (), self.options.y
        if columns not in self.datasets:
            self.datasets[columns] = self.table.dataset(*columns)
        data = self.datasets[columns]
        if len(data.x_names) > 1 and not self.several_x:
            raise Unsuited(
                "data",
                f"That --x has more than two labels, so it makes {len(data.x_names)} inputs, and "
                "this scene draws one. Choose a column of numbers, or render the scene models.",
            )
        return data

    def example(self, data: Dataset) -> Dataset:
        """A built-in table, named by the script: "Age (years)" is its `column.age_years`."""

        def named(name: str) -> str:
            key = "column." + "_".join(re.findall(r"\w+", name.lower()))
            return str(self.script.say(key)) if key in self.script else name

        names: dict[str, Any] = {
            "x_names": tuple(map(named, data.x_names)),
            "y_name": named(data.y_name),
            "classes": data.classes and tuple(map(named, data.classes)),
        }
        return Dataset(**vars(data) | names)

    @property
    def loss(self) -> str:
        """With a table it is a mean, so that an ordinary rate suits any number of rows."""
        return self.options.loss or ("ssr" if self.table is None else "mse")

    @property
    def is_exercise(self) -> bool:
        """With the rate and the start both given, the steps must be those worked by hand."""
        return isinstance(self.options.lr, float) and isinstance(self.options.start, tuple)

    @property
    def may_standardize(self) -> bool:
        choice = self.options.standardize
        return choice != "off" and (choice is not None or not self.is_exercise)

    def standardizes(self, data: Dataset) -> bool:
        is_wanted = self.options.standardize == "on" or needs_standardizing(data)
        return self.may_standardize and is_wanted

    def solve(self, problem: SameProblem, **defaults: Any) -> Trace[SameProblem]:
        """Descend as the options say. `defaults` for `gdmath.solve` fill what they leave open."""
        options, start = self.options, self.options.start
        if isinstance(start, tuple) and len(start) != len(problem.parameters):
            names = " and ".join(problem.parameters)
            raise Unsuited(
                "start", f"--start has {len(start)} value(s); give one each for {names}."
            )
        memories = {"momentum": options.momentum, "beta2": options.beta2}
        for name, value in memories.items():
            if value is not None and name not in OPTIMIZERS[self.optimizer or "plain"].settings:
                raise Unsuited(name, f"--{name} has no effect on {self.optimizer}. Leave it out.")
        given: dict[str, Any] = {
            **memories,
            "start": problem.from_user(start) if isinstance(start, tuple) else start,
            "learning_rate": options.lr,
            "optimizer": self.optimizer,
            "min_step": options.min_step,
            "max_steps": options.max_steps,
            "batch_size": options.batch_size,
            "decay": (options.decay or 0.0) if self.is_exercise else options.decay,
        }
        settings = defaults | {name: value for name, value in given.items() if value is not None}
        if options.lr == "auto":
            settings["learning_rate"] = None
        return solve(problem, seed=self.seed, **settings)

    def is_worked_example(self) -> bool:
        """Whether the lecture's own rate suits the run: its data, its loss and plain descent."""
        options = self.options
        plain = self.optimizer in (None, "plain") and options.standardize != "on"
        return self.table is None and options.loss is None and plain


@dataclass(frozen=True)
class Plan:
    make: Callable[[SceneRequest], Study | None]
    options: frozenset[str]
    # A scene with an example of its own keeps its descent settings in the lecture.
    own_example: bool
    several_x: bool


def plan(
    *options: str, own_example: bool = False, several_x: bool = False
) -> Callable[[Callable[[SceneRequest], Study]], Plan]:
    """Declares the data and descent options that a scene obeys."""
    known = [each.name for each in fields(Options) if each.metadata["group"] in ("Data", "Descent")]
    for name in options:
        if not isinstance(name, str):
            raise InputError('Write @plan() with brackets, and any options in them: @plan("lr").')
        if name not in known:
            raise InputError(f"A plan can take no option {name!r}. {did_you_mean(name, known)}")
    return lambda make: Plan(make, frozenset(options), own_example, several_x)
