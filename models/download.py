"""The only code in Talebox that reaches the internet."""

import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from models.catalogue import MEGABYTE, Download, HubFiles
from models.errors import ModelError

Progress = Callable[[str, int, int | None], None]
"""Called with a file's name, the bytes so far, and its size if the server gave one."""

MAX_DOWNLOAD_BYTES = 500 * MEGABYTE
TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 64 * 1024
_CURE = "Try again, or download it yourself and give its path: talebox models get NAME PATH"


def fetch(source: Download | HubFiles, folder: Path, progress: Progress | None = None) -> Path:
    """The zip file or the folder that was fetched. The hub's library shows its own progress."""
    if isinstance(source, HubFiles):
        for name, sha256 in source.sha256.items():
            path = _from_the_hub(source, name, folder / "hub")
            _verify(path, sha256, f"{name} from {source.repository}")
        return folder / "hub" / os.path.commonpath([Path(name).parent for name in source.sha256])
    path = folder / source.file_name
    with path.open("wb") as file:
        for chunk, size in _chunks(source.url):
            file.write(chunk)
            if progress:
                progress(path.name, file.tell(), size)
    _verify(path, source.sha256, source.url)
    return path


def _verify(path: Path, sha256: str, what: str) -> None:
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
            raise ModelError(f"{what} is not the file expected: its checksum differs. {_CURE}")


def _from_the_hub(source: HubFiles, name: str, folder: Path) -> Path:
    """The library retries, and takes up a broken transfer where it stopped."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    try:
        return Path(
            hf_hub_download(source.repository, name, revision=source.revision, local_dir=folder, token=False)
        )
    except Exception as error:  # The library passes on its own errors, its HTTP client's and the system's.
        if isinstance(error, OSError) and error.errno:
            raise
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ModelError(
            f"{source.repository} could not be fetched ({cause}). Check the connection. {_CURE}"
        ) from error


def _chunks(url: str) -> Iterator[tuple[bytes, int | None]]:
    # Imported late: TLS is slow to load, and every launch looks at the installed models.
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import Request, urlopen

    try:
        with urlopen(Request(url, headers={"User-Agent": "Talebox"}), timeout=TIMEOUT_SECONDS) as reply:
            size, received = reply.length, 0
            while chunk := reply.read1(_CHUNK_BYTES):
                received += len(chunk)
                if max(received, size or 0) > MAX_DOWNLOAD_BYTES:
                    limit = MAX_DOWNLOAD_BYTES // MEGABYTE
                    raise ModelError(f"{url} is over {limit} MB, too big to be this model. {_CURE}")
                yield chunk, size
    except HTTPError as error:
        error.close()
        raise ModelError(f"{url} could not be fetched: the server answered {error.code}. {_CURE}") from error
    except URLError as error:
        raise ModelError(
            f"{url} could not be reached ({error.reason}). Check the connection. {_CURE}"
        ) from error
    except (OSError, HTTPException) as error:
        raise ModelError(f"The download of {url} broke off ({error}). {_CURE}") from error
    if size is not None and received < size:
        raise ModelError(f"The download of {url} broke off after {received:,} of {size:,} bytes. {_CURE}")
