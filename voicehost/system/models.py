"""Models from Hugging Face, by name. They stay in its usual cache, which all of a user's programs share."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.system.download import Milestones

_SHA256_DIGITS = 64  # weights are tagged with their SHA-256; of a small text file only the size is checked


def cached(repo: str, files: Sequence[str]) -> list[Path] | None:
    """The files, if all of them have been fetched. Never uses the network."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(repo, name) for name in files]
    paths = [Path(path) for path in found if isinstance(path, str)]
    return paths if len(paths) == len(files) else None


def fetch(repo: str, files: Sequence[str], what: str, announce: Callable[[str], None]) -> list[Path]:
    """The files, downloaded if need be. `what` names the model to the user: "the model for sentences"."""
    return cached(repo, files) or _download(repo, files, what, announce)


def _download(repo: str, files: Sequence[str], what: str, announce: Callable[[str], None]) -> list[Path]:
    import httpx2
    import huggingface_hub as hub

    hub.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    milestones = Milestones(announce)
    bar: Any = lambda **_: nullcontext(milestones)  # noqa: E731 (one bar for all the files)
    try:
        listed = [hub.get_hf_file_metadata(hub.hf_hub_url(repo, name), token=False) for name in files]
        milestones.total = sum(file.size or 0 for file in listed)
        announce(line("models.download", what=what, megabytes=max(1, round(milestones.total / 1e6))))
        paths = [Path(hub.hf_hub_download(repo, name, token=False, tqdm_class=bar)) for name in files]
    except (OSError, httpx2.HTTPError) as error:
        if isinstance(error, OSError) and error.errno:
            folder = hub.constants.HF_HUB_CACHE
            raise Problem("models.unsaved", what=what, path=folder, cause=error.strerror) from error
        raise Problem("models.unreachable", what=what) from error
    damaged = [path for path, file in zip(paths, listed, strict=True) if not _matches(path, file.etag or "")]
    for path in damaged:
        path.resolve().unlink()
        path.unlink(missing_ok=True)
    if damaged:
        raise Problem("models.damaged", what=what)
    announce(line("sound.download_done"))
    return paths


def _matches(path: Path, tag: str) -> bool:
    with path.open("rb") as file:
        return len(tag) != _SHA256_DIGITS or hashlib.file_digest(file, "sha256").hexdigest() == tag
