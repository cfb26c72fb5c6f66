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
from functools import lru_cache, partial
from importlib import import_module
from multiprocessing import resource_tracker
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import loky

from gdvid.errors import RenderError
from gdvid.settings.catalogue import package_of

if TYPE_CHECKING:
    from gdvid.records.scene_spec import SceneSpec

P = ParamSpec("P")
T = TypeVar("T")

MOST_JOBS_BY_DEFAULT = 8
# A worker whose parent was killed outright leaves after this long.
IDLE_SECONDS = 900
NEEDED_NEXT = "gdvid.planning.planner", "gdvid.workers.job"
HELD_SIGNALS = {each for each in signal.Signals if each.name in ("SIGINT", "SIGHUP")}
WORKER_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "RAYON_NUM_THREADS": "1",
    # loky would take a large table or a voice for a leak, and restart the worker.
    "LOKY_MAX_MEMORY_LEAK_SIZE": str(10**12),
}


class SpecFile(NamedTuple):
    """A scene spec can hold millions of rows, so each worker reads it once, from a file."""

    scene: str
    path: Path


class WorkerPool:
    def __init__(self, jobs: int, scratch: Path) -> None:
        self.jobs, self.scratch = jobs, scratch
        # Unlike the standard pool, loky's needs no `__main__` guard in the user's script.
        self._executor = loky.ProcessPoolExecutor(
            jobs,
            timeout=IDLE_SECONDS,
            initializer=_prepare,
            initargs=(scratch,),
            env=WORKER_ENVIRONMENT,
        )

    def submit(
        self,
        task: Callable[Concatenate["SceneSpec", P], T],
        spec: SpecFile,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> futures.Future[T]:
        """Run one of `tasks` in a worker, on the scene spec in that file."""
        return self.call(partial(_run, task, spec), *args, **kwargs)

    def call(
        self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> futures.Future[T]:
        future: futures.Future[T] = self._executor.submit(function, *args, **kwargs)
        return future

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)

    def gather(
        self, tasks: Sequence[futures.Future[T]], watch: Callable[[], None] = lambda: None
    ) -> list[T]:
        """The results, or the first failure. `watch` is called a few times a second."""
        while True:
            done, pending = futures.wait(tasks, 0.2, futures.FIRST_EXCEPTION)
            for task in done:
                task.result()
            watch()
            if not pending:
                return [task.result() for task in tasks]


@contextmanager
def worker_pool(jobs: int | None) -> Iterator[WorkerPool]:
    """Whatever happens inside, no worker and no temporary file is left."""
    with TemporaryDirectory(prefix="gdvid-") as scratch:
        # The pool's two trackers lift the mask as they start, so the workers need it set again.
        with _interrupts_held():
            workers = WorkerPool(jobs or min(loky.cpu_count(), MOST_JOBS_BY_DEFAULT), Path(scratch))
            if os.name == "posix":
                resource_tracker.ensure_running()
        try:
            with _interrupts_held():
                workers.call(int)
                # An interrupt that lands inside an import can be lost.
                for module in NEEDED_NEXT:
                    import_module(module)
            yield workers
        except futures.BrokenExecutor as error:
            raise RenderError(_why_broken(error, workers.scratch)) from None
        finally:
            workers.close()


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
def _spec_in(file: SpecFile) -> "SceneSpec":
    # The user's own plan may have put classes of its own in the spec.
    package_of(file.scene)
    with file.path.open("rb") as stored:
        spec: SceneSpec = pickle.load(stored)
    return spec


def _run(task: Callable[..., T], file: SpecFile, *args: Any, **kwargs: Any) -> T:
    return task(_spec_in(file), *args, **kwargs)
