"""Piper's published voices, fetched once into Hugging Face's cache."""

import logging
from pathlib import Path

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, scan_cache_dir
from huggingface_hub.errors import CacheNotFound, HfHubHTTPError

from gdvid.errors import InputError, RenderError

REPOSITORY = "rhasspy/piper-voices"
PATIENCE_SECONDS = 15
NO_SUCH_FILE = (403, 404)


def model_of(name: str) -> Path:
    """The voice's model, with its settings beside it. A cached voice needs no network."""
    locale, speaker, quality = name.split("-")
    model = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{name}.onnx"
    files = [f"{model}.json", model]
    if downloaded := first_download(files):
        return downloaded

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        # With no network this fails at once, where a download would keep trying.
        found = get_hf_file_metadata(hf_hub_url(REPOSITORY, files[0]), timeout=PATIENCE_SECONDS)
        paths = [hf_hub_download(REPOSITORY, file, revision=found.commit_hash) for file in files]
        return Path(paths[-1])
    # The hub lets through the errors of whichever HTTP library its version uses.
    except Exception as error:
        if isinstance(error, HfHubHTTPError) and error.response.status_code in NO_SUCH_FILE:
            raise InputError(
                f"huggingface.co does not offer the voice {name!r}. "
                f"Choose one from huggingface.co/{REPOSITORY}."
            ) from None
        if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
            raise
        raise RenderError(
            f"The voice {name} is not downloaded yet, and huggingface.co cannot be reached. "
            "Connect to the network once, or give --voice a model file or a folder of recordings."
        ) from None


def first_download(files: list[str]) -> Path | None:
    """A voice stays pinned to the revision that was first fetched, wherever `main` moves."""
    try:
        repositories = [each for each in scan_cache_dir().repos if each.repo_id == REPOSITORY]
    except CacheNotFound:
        return None
    revisions = [revision for each in repositories for revision in each.revisions]
    for revision in sorted(revisions, key=lambda each: each.last_modified):
        if all((revision.snapshot_path / file).is_file() for file in files):
            return revision.snapshot_path / files[-1]
    return None
