"""The error that users see, as opposed to a bug."""

from pathlib import Path


class InputError(Exception):
    """A file or setting that cannot be used, and why."""

    def __init__(self, source: Path | str, cause: str) -> None:
        super().__init__(f"{source}: {cause}")
