"""The worker processes. Only they import Manim, and they do so while the table is being read."""

import gc
import os
import pickle
import re
import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import chdir, contextmanager
from functools import lru_cache
from importlib import import_module
from multiprocessing import resource_tracker
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import loky

from gdvid.errors import RenderError

MOST_JOBS_BY_DEFAULT = 8
# A worker whose parent was killed outright leaves after this long.
IDLE_SECONDS = 900
NEEDED_NEXT = "gdvid.planner", "gdvid.production"
HELD_SIGNALS = {each for each in signal.Signals if each.name in ("SIGINT", "SIGHUP")}
WORKER_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
    # loky would take a large table or a voice for a leak, and restart the worker.
    "LOKY_MAX_MEMORY_LEAK_SIZE": str(10**12),
}


class Crew:
    def __init__(self, jobs: int, scratch: Path) -> None:
        self.jobs, self.scratch = jobs, scratch
        # Unlike the standard pool, loky's needs no `__main__` guard in the user's script.
        self.pool = loky.ProcessPoolExecutor(
            jobs,
            timeout=IDLE_SECONDS,
            initializer=_prepare,
            initargs=(scratch,),
            env=WORKER_ENVIRONMENT,
        )

    def submit(self, task: str, brief: Path, *args: Any, **kwargs: Any) -> futures.Future[Any]:
        """Call `module:function` of `gdvid.rendering` in a worker, with the brief in that file."""
        future: futures.Future[Any] = self.pool.submit(_run, task, brief, *args, **kwargs)
        return future

    def gather(
        self, tasks: Sequence[futures.Future[Any]], watch: Callable[[], None] = lambda: None
    ) -> list[Any]:
        """The results, or the first failure. `watch` is called a few times a second."""
        while True:
            done, pending = futures.wait(tasks, 0.2, futures.FIRST_EXCEPTION)
            for task in done:
                task.result()
            watch()
            if not pending:
                return [task.result() for task in tasks]


@contextmanager
def crew_of(jobs: int | None) -> Iterator[Crew]:
    """Whatever happens inside, no worker and no temporary file is left."""
    with TemporaryDirectory(prefix="gdvid-") as scratch:
        # The pool's two trackers lift the mask as they start, so the workers need it set again.
        with _interrupts_held():
            crew = Crew(jobs or min(loky.cpu_count(), MOST_JOBS_BY_DEFAULT), Path(scratch))
            if os.name == "posix":
                resource_tracker.ensure_running()
        try:
            with _interrupts_held():
                crew.pool.submit(int)
                # An interrupt that lands inside an import can be lost.
                for module in NEEDED_NEXT:
                    import_module(module)
            yield crew
        except futures.BrokenExecutor as error:
            raise RenderError(_why_broken(error, crew.scratch)) from None
        finally:
            crew.pool.shutdown(kill_workers=True)


def _why_broken(error: Exception, scratch: Path) -> str:
    if reason := max((path.read_text("utf-8") for path in scratch.glob("*.fault")), default=""):
        return f"A worker process could not start ({reason}). Install gdvid again to mend it."
    if "SIGKILL" in str(error):
        return "A worker process was killed, perhaps for want of memory. Try again with --jobs 1."
    endings = re.search(r"exit codes of the workers are \{(.*?)\}", str(error))
    how = f" with {endings[1]}" if endings else ""
    return f"A worker process ended{how}. Try again with --jobs 1, or install gdvid again."


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the mask, so Ctrl-C or a hang-up reaches only the process that cleans up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, HELD_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(scratch: Path) -> None:
    for held in HELD_SIGNALS:
        signal.signal(held, signal.SIG_IGN)
    try:
        _load_manim(scratch)
    # The pool would print a traceback and say only that a worker died.
    except Exception as error:
        reason = " ".join(f"{type(error).__name__}: {error}".split())
        (scratch / f"{os.getpid()}.fault").write_text(reason, "utf-8", "backslashreplace")
        os._exit(1)


def _load_manim(scratch: Path) -> None:
    # Importing makes much that is kept and little garbage.
    gc.disable()
    # Manim reads the manim.cfg of the directory that it is imported in.
    # What its own dependencies warn of as they load is nothing that a user could mend.
    with chdir(scratch), warnings.catch_warnings(action="ignore"):
        from manim import config
    import gdvid.rendering.filming
    import gdvid.stage.cards  # noqa: F401

    config.media_dir = mkdtemp(prefix=f"media-{os.getpid()}-", dir=scratch)
    config.verbosity = "ERROR"
    gc.freeze()
    gc.enable()


@lru_cache(maxsize=1)
def _brief_in(path: Path) -> Any:
    with path.open("rb") as file:
        return pickle.load(file)


def _run(task: str, brief: Path, *args: Any, **kwargs: Any) -> Any:
    return resolve_name(f"gdvid.rendering.{task}")(_brief_in(brief), *args, **kwargs)
