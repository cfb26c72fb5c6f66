"""Gives each chosen scene the options that it can use, and makes its spec."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gdmath import Dataset, FitError, Trace
from gdvid.errors import InputError, did_you_mean
from gdvid.inputs.tables import DataTable, read_table
from gdvid.inputs.themes import read_theme
from gdvid.planning import DATA, DESCENT, READING, Plan, SceneRequest, Unsuited
from gdvid.planning.functions import FUNCTION
from gdvid.records.scene_spec import QUALITIES, Look, SceneSpec, Study
from gdvid.script import Script, languages
from gdvid.settings.catalogue import FILMS, LECTURE, SCENES, expand, is_own_scene, module_of
from gdvid.settings.options import Options, dashed
from gdvid.settings.own_scenes import PLAN, blamed_on_line, runs_like
from gdvid.settings.video_request import VideoRequest

# In the lecture these go only to the scenes that fit a line.
LINE_SETTINGS = {*DESCENT, "batch_size"} - {"seed"}
NO_PLAN = Plan(lambda _: None, frozenset(), own_example=False, several_x=False)


@dataclass(frozen=True)
class Planned:
    spec: SceneSpec
    # The data and descent options that the scene took.
    took: tuple[str, ...]
    notes: tuple[str, ...] = ()

    @property
    def can_standardize(self) -> bool:
        return "standardize" in plan_of(self.spec.scene).options


def plan_of(scene: str) -> Plan:
    path = Path(scene)
    if is_own_scene(scene) and not (path / PLAN).is_file():
        like = runs_like(path)
        if like is not None and like not in SCENES:
            raise InputError(f"runs_like names no scene: {like!r}. {did_you_mean(like, SCENES)}")
        return NO_PLAN if like is None else plan_of(like)
    with blamed_on_line(path):
        module = module_of(scene, "plan")
    plans = [each for each in vars(module).values() if isinstance(each, Plan)]
    if len(plans) != 1:
        raise InputError(
            f"{path / PLAN} has {len(plans)} functions marked @plan(...). Give it one."
        )
    return plans[0]


def plan_scenes(request: VideoRequest) -> list[Planned]:
    names, options = request.names, request.options
    scenes, in_lecture = expand(names), any(name in FILMS for name in names)
    plans = [plan_of(scene) for scene in scenes]
    given = options.given("Data", "Descent")
    offers = [[name for name in given if _takes(plan, name, options, in_lecture)] for plan in plans]
    wanted = [name for name in given if name not in request.inherited]
    _refuse_unused(names, wanted, offers, [])
    if len(options.x or ()) > 1 and "x" in wanted and not any(plan.several_x for plan in plans):
        raise InputError(f"{' '.join(names)} takes one --x. Give one, or render the scene models.")
    if options.data is None and (columns := [name for name in given if name in DATA]):
        raise InputError(f"{dashed(columns[0])} needs a table. Give one with --data FILE.")

    look, quality = look_of(options), QUALITIES[options.quality or "h"]
    table = None if options.data is None else _table_of(options)
    script = Script(look.lang, request.wording)
    datasets: dict[object, Dataset] = {}
    refusals: list[Unsuited] = []
    planned: list[Planned] = []
    for number, (scene, plan, took) in enumerate(zip(scenes, plans, offers, strict=True), 1):
        notes = []
        while True:
            try:
                with blamed_on_line(Path(scene), Unsuited):
                    study = _study(plan, options, took, table, datasets, script)
                break
            except Unsuited as refusal:
                if refusal.option not in took or (len(scenes) == 1 and refusal.option in wanted):
                    raise
                refusals.append(refusal)
                groups = dict.fromkeys(DATA, DATA) | {"function": FUNCTION}
                dropped = groups.get(refusal.option, [refusal.option])
                took[:] = [name for name in took if name not in dropped]
                kept = "its built-in example" if refusal.option in DATA else "its own setting"
                notes.append(f"{scene} keeps {kept}: {refusal}")
        notes = [*(table.notes if table and "data" in took else ()), *notes]
        own_look = replace(look, wording=_wording_for(scene, request.wording))
        card = request.title_card if number == 1 else None
        spec = SceneSpec(
            scene,
            study,
            own_look,
            quality,
            chapter=(number, len(scenes)) if len(scenes) > 1 else None,
            previous=_picture_of(planned[-1].spec) if planned else None,
            leads_on=in_lecture and number > 1 and scene in LECTURE[1:],
            title_card=card,
        )
        planned.append(Planned(spec, tuple(took), tuple(notes)))
    _refuse_unused(names, wanted, offers, refusals)
    return planned


def _picture_of(spec: SceneSpec) -> SceneSpec | None:
    """No more of a spec than its last picture needs, so that a new caption redraws one scene."""
    if is_own_scene(spec.scene):
        return None
    # Labels are in tables of their own, as in stopping.label.minimum.
    labels = {
        key: line
        for key, line in spec.look.wording.items()
        if key.split(".")[0] != spec.scene or key.count(".") > 1
    }
    return SceneSpec(spec.scene, spec.study, replace(spec.look, wording=labels), spec.quality)


def _table_of(options: Options) -> DataTable:
    settled = {name: getattr(options, name) for name in READING if name in options.given("Data")}
    if options.decimal:
        settled["decimal"] = {"point": ".", "comma": ","}[options.decimal]
    return read_table(options.data, **settled)


def default_spec(scene: str) -> SceneSpec:
    return plan_scenes(VideoRequest((scene,)))[0].spec


def plan_trace(request: VideoRequest) -> Planned:
    if request.names[0] in FILMS:
        raise InputError("trace shows the run of one scene. Name one; `gdvid list` has them all.")
    if unused := request.options.given("Look", "Output"):
        raise InputError(f"{dashed(unused[0])} has no effect on a trace. Leave it out.")
    return plan_scenes(request)[0]


def _wording_for(scene: str, wording: Mapping[str, str]) -> dict[str, str]:
    """Without the other scenes' lines, so that a change to one redraws that scene alone."""
    others = set(SCENES) - {scene}
    return {key: line for key, line in wording.items() if key.split(".")[0] not in others}


def look_of(options: Options) -> Look:
    lang = options.lang or "en"
    if lang not in languages():
        raise InputError(
            f"There is no script for --lang {lang!r}. {did_you_mean(lang, languages())}"
        )
    if options.captions and options.no_captions:
        raise InputError("--captions and --no-captions contradict each other. Leave one out.")
    narrated = bool(options.narrate or options.voice)
    captions = bool(options.captions) or not (narrated or options.no_captions)
    return Look(
        theme=read_theme(options.theme or "light"),
        lang=lang,
        portrait=options.aspect == "9:16",
        pace=options.pace or 1.0,
        captions=captions,
        key_words=not (captions or options.no_captions),
        narrated=narrated,
    )


def _takes(plan: Plan, name: str, options: Options, in_lecture: bool) -> bool:
    # The user's own model or function is no longer the scene's example, and may need its start.
    formulas = {"model", "function"} & plan.options & set(options.given("Descent"))
    own_start = name == "start" and bool(formulas)
    kept = in_lecture and plan.own_example and name in LINE_SETTINGS and not own_start
    # And a film's story is of its table, whatever function its other scenes are given.
    kept |= in_lecture and not plan.own_example and name in FUNCTION
    return name in plan.options and not kept


def _study(
    plan: Plan,
    options: Options,
    took: Sequence[str],
    table: DataTable | None,
    datasets: dict[object, Dataset],
    script: Script,
) -> Study | None:
    own = Options(**{name: getattr(options, name) for name in took})
    if own.x and not plan.several_x:
        own = replace(own, x=own.x[:1])
    try:
        study = plan.make(
            SceneRequest(own, table if "data" in took else None, datasets, script, plan.several_x)
        )
    except FitError as error:
        message = str(error)
        raise InputError(f"{message[0].upper()}{message[1:]}.") from None
    if plan is not NO_PLAN and not (isinstance(study, Study) and isinstance(study.trace, Trace)):
        raise InputError(f"The plan gave a {type(study).__name__}. Return Study(run) from it.")
    return study


def _refuse_unused(
    names: Sequence[str],
    given: Sequence[str],
    offers: Sequence[Sequence[str]],
    refusals: Sequence[Unsuited],
) -> None:
    for name in given:
        if not any(name in took for took in offers):
            unused = f"{dashed(name)} has no effect on {' '.join(names)}. Leave it out."
            raise next((each for each in refusals if each.option == name), InputError(unused))
