"""VCF rows in batches. Rows stay text, so that scoring can pass them on unchanged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import numpy as np

from varcap.arrays import Array
from varcap.coordinates import MAX_POSITION, contig_code
from varcap.errors import InputError
from varcap.sources.files import open_text, reading

CHROM, POS, ID, REF, ALT, QUAL, FILTER, INFO, SAMPLES = range(9)
FIXED_COLUMNS = ["#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO"]
MAX_LINE_CHARACTERS = 64_000_000
# Enough rows to spread numpy's overhead, and few enough to stay in the processor's cache.
_BATCH_ROWS = 8_000
_MAX_BATCH_CHARACTERS = 16_000_000
_BCF_BATCH_ROWS = 2_000

Row = list[str]  # The eight fixed fields, then FORMAT and the samples as one string, if any.


@dataclass(frozen=True)
class Batch:
    rows: list[Row]
    positions: Array


class Vcf:
    """Reads the header at once; iterating gives the rows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.meta: list[str] = []
        chunks = _bcf_chunks(path) if path.suffix.lower() == ".bcf" else _text_chunks(path)
        for lines in chunks:
            for number, line in enumerate(lines):
                if line.startswith("##"):
                    self.meta.append(line)
                elif line.split("\t")[:8] == FIXED_COLUMNS:
                    self.column_line = line
                    self._chunks = chain([lines[number + 1 :]], chunks)
                    return
                else:
                    raise InputError(
                        path,
                        f"not a VCF: found {line[:60]!r} before the tab-separated "
                        f"'{' '.join(FIXED_COLUMNS)}' line",
                    )
        raise InputError(path, "not a VCF: it is empty, or has no #CHROM line")

    def __iter__(self) -> Iterator[Batch]:
        tabs = self.column_line.count("\t")
        for lines in self._chunks:
            for line in lines:
                if line.count("\t") != tabs:
                    found = line.count("\t") + 1
                    cause = f"has {found} columns, but the header has {tabs + 1}"
                    raise InputError(self.path, f"the row {line[:60]!r} {cause}")
            if rows := [line.split("\t", 8) for line in lines]:
                yield Batch(rows, self._positions(rows))

    def _positions(self, rows: list[Row]) -> Array:
        try:
            positions = np.array([row[POS] for row in rows], dtype=np.int64)
        except (ValueError, OverflowError) as error:
            raise InputError(self.path, f"a POS is not a whole number ({error})") from error
        if len(wrong := positions[(positions < 0) | (positions > MAX_POSITION)]):
            raise InputError(self.path, f"POS {wrong[0]} is not between 0 and {MAX_POSITION}")
        return positions

    def contig_lengths(self) -> dict[int, int]:
        lengths = {}
        for line in self.meta:
            if (
                line.startswith("##contig=")
                and (name := re.search(r"[<,] *ID=([^,>]+)", line))
                and (length := re.search(r"[<,] *length=(\d+)", line))
            ):
                lengths[contig_code(name[1])] = int(length[1])
        return lengths

    def meta_value(self, key: str) -> str:
        prefix = f"##{key}="
        return next((line[len(prefix) :] for line in self.meta if line.startswith(prefix)), "")

    def declares(self, info_key: str) -> bool:
        return any(line.startswith(f"##INFO=<ID={info_key},") for line in self.meta)


def info_value(info: str, key: str) -> str | None:
    _, found, rest = f";{info}".partition(f";{key}=")
    return rest.partition(";")[0] if found else None


def _text_chunks(path: Path) -> Iterator[list[str]]:
    size = 1_000_000
    with open_text(path) as text:
        while chunk := text.read(size):
            rest_of_line = text.readline(MAX_LINE_CHARACTERS)
            if len(rest_of_line) == MAX_LINE_CHARACTERS:
                raise InputError(path, f"a line is over {MAX_LINE_CHARACTERS:,} characters long")
            lines = (chunk + rest_of_line).split("\n")
            size = min(_BATCH_ROWS * (1 + size // len(lines)), _MAX_BATCH_CHARACTERS)
            yield list(filter(None, map(str.rstrip, lines)))


def _bcf_chunks(path: Path) -> Iterator[list[str]]:
    import cyvcf2

    with reading(path):
        try:
            # An absolute path, so that htslib never takes the name for a URL.
            records = cyvcf2.VCF(str(path.resolve(strict=True)))
            yield records.raw_header.rstrip("\n").split("\n")
            while lines := [str(row).rstrip("\n") for row in islice(records, _BCF_BATCH_ROWS)]:
                yield lines
        except Exception as error:  # cyvcf2 raises the bare class.
            raise ValueError(f"not a readable BCF file ({error})") from error
