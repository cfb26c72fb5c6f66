"""A course file: the videos of a course, each with its scenes, outputs, options and wording."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from gdvid.errors import InputError, did_you_mean
from gdvid.inputs.toml_files import read_toml
from gdvid.inputs.wording import read_wording
from gdvid.records.theme import THEMES
from gdvid.settings.catalogue import SCENES, expand, is_built_in, is_own_scene
from gdvid.settings.options import Options
from gdvid.settings.video_request import VideoRequest

TABLES = "defaults", "video"
VIDEO_KEYS = "scenes", "title", "subtitle", "wording"


@contextmanager
def blamed_on(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def read_course(path: Path) -> list[VideoRequest]:
    course = read_toml(path, "course")
    with blamed_on(path.name):
        for key in course.keys() - TABLES:
            raise InputError(f"There is no table {key!r}. {did_you_mean(key, TABLES)}")
        videos, defaults = course.get("video"), course.get("defaults", {})
        if not (isinstance(videos, list) and videos and all(isinstance(v, dict) for v in videos)):
            raise InputError("It names no video. Start each one with [[video]].")
        if not isinstance(defaults, dict):
            raise InputError("defaults must be one table. Start it with [defaults].")
    with blamed_on(place := f"{path.name}, [defaults]"):
        _options(defaults, ("wording",))
        shared = read_wording(defaults, place)

    requests: list[VideoRequest] = []
    for number, video in enumerate(videos, 1):
        with blamed_on(place := f"{path.name}, video {number}"):
            request = _request(_dashed(video), _dashed(defaults), path.parent, place)
            request = replace(request, wording=shared | dict(request.wording))
            for earlier in requests:
                _refuse_shared_files(request, earlier)
            requests.append(request)
    return requests


def _refuse_shared_files(request: VideoRequest, earlier: VideoRequest) -> None:
    def words_of(video: VideoRequest) -> object:
        options = replace(video.options, output=None, quality=None)
        return video.names, options, video.wording, video.title_card

    # One lecture in two formats has one set of subtitles.
    subtitles = [] if words_of(request) == words_of(earlier) else request.subtitle_paths
    taken = set(map(os.path.realpath, [*earlier.paths, *earlier.subtitle_paths]))
    for output in (*request.paths, *subtitles):
        if os.path.realpath(output) in taken:
            raise InputError(f"An earlier video also writes {str(output)!r}. Rename one.")


def _dashed(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.replace("_", "-"): value for key, value in table.items()}


def _request(
    video: Mapping[str, Any], defaults: Mapping[str, Any], home: Path, place: str
) -> VideoRequest:
    options = _relative_to(home, _options({**defaults, **video}, VIDEO_KEYS))
    scenes = video.get("scenes", [])
    scenes = [scenes] if isinstance(scenes, str) else scenes
    if not (isinstance(scenes, list) and scenes and all(isinstance(s, str) for s in scenes)):
        raise InputError('Name its scenes, as in scenes = ["tangent", "sgd"].')
    if not options.output:
        raise InputError('Name its file, as in output = "week1.mp4".')
    names = tuple(
        name if is_built_in(name) or not is_own_scene(str(home / name)) else str(home / name)
        for name in scenes
    )

    for key in (own_wording := read_wording(video, place)):
        if (scene := key.split(".")[0]) in SCENES and scene not in expand(names):
            raise InputError(f"The wording {key!r} is for {scene}. Add that scene, or remove it.")
    if "subtitle" in video and "title" not in video:
        raise InputError("A subtitle needs a title. Add one.")
    card = (str(video["title"]), str(video.get("subtitle", ""))) if "title" in video else None
    inherited = frozenset(key.replace("-", "_") for key in defaults.keys() - video.keys())
    expand(names)
    return VideoRequest(names, options, own_wording, card, inherited, place)


def _options(table: Mapping[str, Any], own_keys: tuple[str, ...]) -> Options:
    given = {key: value for key, value in table.items() if key not in own_keys}
    if not isinstance(given.get("data", ""), str):
        raise InputError('data must name a file, as in data = "cars.csv".')
    return Options.parse(given, also_known=own_keys)


def _relative_to(home: Path, options: Options) -> Options:
    theme, voice = options.theme, options.voice
    return replace(
        options,
        data=options.data and home / options.data,
        trace=options.trace and home / options.trace,
        output=options.output and tuple(str(home / output) for output in options.output),
        theme=theme if theme is None or theme in THEMES else str(home / theme),
        # A voice that is no file or folder is the name of one to download.
        voice=str(home / voice) if voice and (home / voice).exists() else voice,
    )
