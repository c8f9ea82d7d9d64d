"""Per-base scores, such as phyloP and phastCons, from a bigWig file."""

from pathlib import Path

import numpy as np
import pyBigWig

from varcap.arrays import Array, offsets
from varcap.coordinates import contig_code, contig_of, position_of
from varcap.errors import InputError
from varcap.sources.files import reading


class BigWig:
    def __init__(self, path: Path) -> None:
        self.path = path
        with reading(path):
            try:
                # An absolute path, so that the library never takes the name for a URL.
                self._file = pyBigWig.open(str(path.resolve(strict=True)))
            except RuntimeError as error:
                raise InputError(path, "not a bigWig file, or a truncated one") from error
        if not self._file.isBigWig():
            raise InputError(path, "this is a bigBed file, not a bigWig")
        lengths = self._file.chroms()
        self._names = {contig_code(name): name for name in lengths}
        self.contig_lengths = {code: lengths[name] for code, name in self._names.items()}

    def values(self, starts: Array, ends: Array) -> Array:
        """The values of half-open ranges of sites, end to end; NaN where there are none."""
        bounds = offsets(ends - starts)
        values = np.full(bounds[-1], np.nan, dtype=np.float32)
        ranges = zip(contig_of(starts), position_of(starts), position_of(ends), strict=True)
        for number, (contig, start, end) in enumerate(ranges):
            if name := self._names.get(contig):
                try:
                    found = self._file.values(name, int(start) - 1, int(end) - 1, numpy=True)
                except RuntimeError as error:
                    cause = f"cannot read {name}:{start}-{end - 1}; the file is corrupt"
                    raise InputError(self.path, cause) from error
                values[bounds[number] : bounds[number + 1]] = found
        return values
