"""Writing a VCF so that it appears whole or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pysam

from varcap.errors import InputError

_COMPRESSED = (".vcf.gz", ".vcf.bgz")
# pysam hands the mode to htslib, whose level 4 is twice as fast as its default and a little larger.
_BGZF_MODE = "wb4"


@contextmanager
def vcf_writer(path: Path) -> Iterator[Callable[[list[str]], object]]:
    """Gives a function that writes lines."""
    name = path.name.lower()
    if not name.endswith((".vcf", *_COMPRESSED)):
        raise InputError(path, "the output's name must end in .vcf, .vcf.gz or .vcf.bgz")
    try:
        with TemporaryDirectory(dir=path.parent.resolve(), prefix=".varcap-") as scratch:
            partial = Path(scratch) / "partial"
            with (
                pysam.BGZFile(str(partial), _BGZF_MODE, None)  # type: ignore[arg-type]
                if name.endswith(_COMPRESSED)
                else partial.open("wb")
            ) as file:
                yield lambda lines: file.write(
                    "\n".join([*lines, ""]).encode(errors="surrogateescape")
                )
            partial.replace(path)
    except OSError as error:
        raise InputError(path, f"cannot write it: {error.strerror or error}") from error
