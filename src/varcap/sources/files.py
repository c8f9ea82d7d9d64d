"""Opening input files, so that a failure names the file."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from isal import isal_zlib
from xopen import xopen

from varcap.errors import InputError

_BGZF_END = bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn a failure to read or parse `path` into an InputError."""
    try:
        _require_whole_bgzf(path)
        yield
    except (EOFError, zlib.error, isal_zlib.error) as error:  # type: ignore[misc]
        raise InputError(path, f"the file is truncated or corrupt ({error})") from error
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
    except ValueError as error:
        raise InputError(path, str(error)) from error


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    with (
        reading(path),
        xopen(path, "rt", encoding="utf-8-sig", errors="surrogateescape", threads=0) as text,
    ):
        yield text


def _require_whole_bgzf(path: Path) -> None:
    # Cut between two blocks, a BGZF file is still valid gzip: only its end marker tells.
    if not path.is_file():
        return
    with path.open("rb") as file:
        start = file.read(len(_BGZF_END))
        if start[:4] == _BGZF_END[:4] and start[12:14] == b"BC":
            file.seek(-len(start), 2)
            if file.read() != _BGZF_END:
                raise EOFError("no BGZF end marker")
