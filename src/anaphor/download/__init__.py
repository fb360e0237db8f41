"""Fetching the open corpora, file by file, from pinned commits."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from anaphor.download.catalogue import CORPORA, RemoteFile, list_files
from anaphor.errors import AnaphorError, InputError
from anaphor.files import PathLike

__all__ = ["CORPORA", "GITHUB", "DownloadError", "RemoteFile", "fetch_files", "list_files"]

GITHUB = "https://raw.githubusercontent.com"
_CONNECTIONS = 4


class DownloadError(AnaphorError):
    """A file could not be fetched, or was not the one expected."""


def fetch_files(
    files: Iterable[RemoteFile],
    folder: PathLike,
    *,
    mirror: str = GITHUB,
    on_file: Callable[[], object] = lambda: None,
) -> None:
    """Fetch the files that the folder lacks. Each appears only once its hash has been checked."""
    if not mirror.startswith(("https://", "http://")):
        raise InputError(f"the mirror must be an http or https address, not {mirror!r}")
    with _quiet_pooch(), ThreadPoolExecutor(_CONNECTIONS) as pool:
        for _ in pool.map(lambda file: _fetch(file, Path(folder), mirror), files):
            on_file()


def _fetch(file: RemoteFile, folder: Path, mirror: str) -> None:
    import pooch
    from requests import RequestException

    target = folder / file.path
    if target.exists():
        # pooch would replace it, and someone's corrections with it.
        if pooch.file_hash(str(target)) != file.sha256:
            raise InputError(f"{target} differs from the published file: move it away first")
        return
    url = f"{mirror.rstrip('/')}/{file.source}"
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        pooch.retrieve(url, f"sha256:{file.sha256}", fname=target.name, path=target.parent)
    except RequestException as error:
        response = error.response
        cause = type(error).__name__ if response is None else f"HTTP {response.status_code}"
        raise DownloadError(f"cannot fetch {url} ({cause}): run this again to resume") from error
    except ValueError as error:
        raise DownloadError(f"{url} does not have the expected hash, and was not kept") from error


@contextmanager
def _quiet_pooch() -> Iterator[None]:
    """pooch prints a line for each file through a logger of its own."""
    import pooch

    def is_warning(record: logging.LogRecord) -> bool:
        return record.levelno >= logging.WARNING

    pooch.get_logger().addFilter(is_warning)
    try:
        yield
    finally:
        pooch.get_logger().removeFilter(is_warning)
