"""A genome FASTA, read once from start to end, so that it needs no index."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pysam

from varcap.arrays import Array
from varcap.coordinates import MITOCHONDRION, OTHER_CONTIG, contig_code
from varcap.errors import InputError
from varcap.sources.files import reading


def read_chromosomes(path: Path) -> Iterator[tuple[int, Array]]:
    """Each nuclear chromosome's contig code, and its letters as bytes."""
    with reading(path), pysam.FastxFile(str(path.resolve(strict=True)), persist=False) as records:
        try:
            for record in records:
                contig = contig_code(record.name or "")
                if contig not in (OTHER_CONTIG, MITOCHONDRION):
                    yield contig, np.frombuffer((record.sequence or "").encode(), dtype=np.uint8)
        except ValueError as error:
            raise InputError(path, "not a FASTA file, or a truncated or corrupt one") from error
