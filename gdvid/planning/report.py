"""What the command prints about runs."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from gdmath import CurveFit, Fit, InterceptFit, LineFit, Trace, Vector
from gdvid.inputs.quoting import quoted
from gdvid.numbers import rounded_down
from gdvid.planning.planner import Planned
from gdvid.script import Script
from gdvid.script.claims import verdict
from gdvid.settings.options import dashed

FIRST_STEPS, LAST_STEPS = 15, 5
MOST_PARAMETERS = 6
# A spreadsheet would run a cell that starts with one of these.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def step_columns(trace: Trace, most: int | None = None) -> tuple[list[str], list[list[float]]]:
    """A heading, and a row for each step, with the first `most` parameters."""
    names = trace.parameters[:most]
    gradients = [f"gradient {name}" for name in names] if trace.has_gradients else []
    heading = ["step", *names, trace.problem.loss_name, *gradients, *(f"step {n}" for n in names)]
    rows = [
        [
            s.index + 1,
            *s.params[:most].tolist(),
            s.loss,
            *s.gradient[:most].tolist(),
            *s.size[:most].tolist(),
        ]
        for s in trace.steps
    ]
    return heading, rows


def as_csv(trace: Trace) -> str:
    heading, rows = step_columns(trace)
    text = io.StringIO()
    heading = [f"'{name}" if name.startswith(FORMULA_STARTS) else name for name in heading]
    csv.writer(text, lineterminator="\n").writerows([heading, *rows])
    return text.getvalue()


def step_table(trace: Trace) -> Iterator[str]:
    heading, rows = step_columns(trace, 3)
    if len(rows) > 2 * (FIRST_STEPS + LAST_STEPS):
        rows = [*rows[:FIRST_STEPS], [], *rows[-LAST_STEPS:]]
    cells = [[f"{value:.6g}" for value in row] or ["⋮"] * len(heading) for row in rows]
    widths = [max(map(len, column)) for column in zip(heading, *cells, strict=True)]
    for row in (heading, *cells):
        yield "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))


def readings(trace: Trace, can_standardize: bool) -> Iterator[str]:
    """How gdvid took what it was given. The numbers mean nothing without this."""
    problem = trace.problem
    if text := getattr(getattr(problem, "formula", None), "text", None):
        start, kind = ("y = ", "parameter") if isinstance(problem, Fit) else ("", "variable")
        names = ", ".join(trace.parameters)
        yield f"Read as {start}{text}, with {kind}{'s' * (len(trace.parameters) > 1)} {names}."
    if isinstance(problem, Fit) and problem.data.classes:
        zero, one = map(quoted, problem.data.classes)
        yield f"In {quoted(problem.data.y_name)}, {one} is class 1 and {zero} is class 0."
    if problem.standardized:
        raw = " --standardize off descends on the numbers as they are." * can_standardize
        yield f"Standardized: the rate and the steps are in rescaled units.{raw}"


def prefaces(scenes: Sequence[Planned]) -> list[str]:
    lines = [
        line
        for scene in scenes
        if scene.spec.study and (scene.took or len(scenes) == 1)
        for line in readings(scene.spec.main_run, scene.can_standardize)
    ]
    return list(dict.fromkeys(lines))


def notes_on(scenes: Sequence[Planned]) -> list[str]:
    return list(dict.fromkeys(note for scene in scenes for note in scene.notes))


def kept_files(kept: Mapping[Path, Path | None]) -> Iterator[str]:
    for file, fresh in kept.items():
        instead = f" The new one is {fresh.name!r}." if fresh else ""
        yield f"Kept {str(file)!r}, which is not as gdvid wrote it.{instead}"


def remedy(scene: Planned) -> str:
    trace = scene.spec.main_run
    is_raw = scene.can_standardize and not trace.problem.standardized
    is_needed = is_raw and trace.outcome == "diverged"
    return " Lower --lr, or give --standardize on." if is_needed else ""


def run_summary(scene: Planned) -> Iterator[str]:
    script, trace = Script(), scene.spec.main_run
    problem = trace.problem
    key, values = verdict(trace)
    yield f"{trace.outcome}: {script.say(key, **values)}{remedy(scene)}"
    yield f"result: {_described(trace, trace.result)}"
    if trace.optimum is not None:
        name = "exact fit" if isinstance(problem, Fit) else "optimum"
        name = "best fit found" if isinstance(problem, CurveFit) else name
        yield f"{name}: {_described(trace, trace.optimum)}"
    facts = [f"{problem.rows:,} rows"] if problem.rows else []
    if problem.rows_dropped:
        facts.append(f"{problem.rows_dropped:,} dropped for a missing value")
    if problem.standardized:
        facts.append("standardized")
    if trace.has_learning_rate:
        facts.append(f"learning rate {trace.learning_rate:g}")
    if trace.decay:
        facts.append(f"decay {trace.decay:g}")
    if trace.stable_rate:
        facts.append(f"stable below {rounded_down(trace.stable_rate, 3).value:g}")
    if facts:
        yield ", ".join(facts)


def _described(trace: Trace, values: Vector) -> str:
    problem = trace.problem
    if isinstance(problem, InterceptFit):
        coefficients = [values[0], problem.slope]
    elif type(problem) is LineFit:
        coefficients = list(values)
    else:
        pairs = zip(trace.parameters[:MOST_PARAMETERS], values, strict=False)
        more = f", … ({len(values):,} parameters)" * (len(values) > MOST_PARAMETERS)
        return ", ".join(f"{name} = {value:.6g}" for name, value in pairs) + more
    data = problem.data
    names = [f"{data.x_names[0]} (days since 1970)" if data.x_is_date else data.x_names[0]]
    slopes = zip(coefficients[1:], [*names, *data.x_names[1:]], strict=True)
    terms = "".join(f" {'-' if m < 0 else '+'} {abs(m):.6g} × {name}" for m, name in slopes)
    return f"{data.y_name} = {coefficients[0]:.6g}{terms}"


def scene_summaries(scenes: Sequence[Planned]) -> Iterator[str]:
    """In full for one scene; for several, a line each that says which options it took."""
    scenes = [scene for scene in scenes if scene.spec.study]
    if len(scenes) == 1:
        yield from run_summary(scenes[0])
    for scene in scenes if len(scenes) > 1 else []:
        trace = scene.spec.main_run
        facts = [str(trace.outcome), _described(trace, trace.result)]
        facts += ["standardized"] * trace.problem.standardized
        if trace.problem.rows_dropped:
            facts.append(f"{trace.problem.rows_dropped:,} rows dropped")
        if scene.took:
            facts.append("took " + " ".join(map(dashed, scene.took)))
        yield f"{scene.spec.scene}: {'; '.join(facts)}"
