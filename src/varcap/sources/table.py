"""Delimited tables, with columns chosen by name in any letter case."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from xopen import xopen

from varcap.errors import InputError
from varcap.sources.files import open_text, reading

MISSING = ["", ".", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan"]
_SEPARATORS = "\t,;|"
_HEADER_SEARCH_LINES = 100
_BLOCK_BYTES = 16 << 20

Spellings = Mapping[str, Sequence[str]]  # Our name for a column, and the names that files give it.


def read_chunks(
    path: Path, required: Spellings, optional: Spellings | None = None
) -> Iterator[pd.DataFrame]:
    """The chosen columns as text, without blank rows."""
    header_line, separator, header = _find_header(path, required)
    positions = {}
    for name, spellings in {**required, **(optional or {})}.items():
        found = [i for i, cell in enumerate(header) if cell in map(_plain, spellings)]
        if len(found) > 1:
            raise InputError(path, f"{len(found)} columns are named {' or '.join(spellings)}")
        if found:
            positions[name] = str(found[0])
    with reading(path), xopen(path, "rb", threads=0) as file:
        batches = pyarrow.csv.open_csv(
            file,
            pyarrow.csv.ReadOptions(
                column_names=list(map(str, range(len(header)))),
                skip_rows=header_line + 1,
                block_size=_BLOCK_BYTES,
                use_threads=False,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                invalid_row_handler=lambda row: (
                    "error" if row.text.strip(f" {separator}") else "skip"
                ),
            ),
            pyarrow.csv.ConvertOptions(
                include_columns=sorted(set(positions.values())),
                column_types=dict.fromkeys(positions.values(), pa.string()),
            ),
        )
        for batch in batches:
            chunk = pd.DataFrame(
                {name: batch[place].to_pandas().str.strip() for name, place in positions.items()}
            )
            yield chunk[(chunk != "").any(axis="columns")].reset_index(drop=True)


def read_table(path: Path, required: Spellings, optional: Spellings | None = None) -> pd.DataFrame:
    chunks = [chunk for chunk in read_chunks(path, required, optional) if len(chunk)]
    if not chunks:
        raise InputError(path, "the table has no rows")
    return pd.concat(chunks, ignore_index=True)


def to_numbers(path: Path, column: str, cells: pd.Series) -> pd.Series:
    known = cells.mask(cells.isin(MISSING))
    try:
        numbers = known.astype("double[pyarrow]").astype("float64")
    except ValueError:
        numbers = pd.to_numeric(known.astype(object), errors="coerce")  # Slow, but finds the cell.
    if len(wrong := known[known.notna() & ~np.isfinite(numbers)]):
        raise InputError(
            path,
            f"column {column} holds {wrong.iloc[0]!r}, which is not a number; "
            "write decimals with a point, and no thousands separator",
        )
    return numbers


def _find_header(path: Path, required: Spellings) -> tuple[int, str, list[str]]:
    """The first line that names every required column; title rows may stand above it."""
    missing = list(required.values())
    with open_text(path) as text:
        lines = iter(lambda: text.readline(_BLOCK_BYTES), "")
        for number, line in enumerate(islice(lines, _HEADER_SEARCH_LINES)):
            cells = set(map(_plain, re.split(f"[{_SEPARATORS}]", line)))
            absent = [names for names in required.values() if cells.isdisjoint(map(_plain, names))]
            if not absent:
                separator = max(_SEPARATORS, key=line.count)
                header = next(csv.reader([line], delimiter=separator))
                return number, separator, list(map(_plain, header))
            missing = min(missing, absent, key=len)
    names = ", ".join(" or ".join(spellings) for spellings in missing)
    raise InputError(
        path, f"no column named {names} (expected UTF-8 text, separated by tab, comma or semicolon)"
    )


def _plain(name: str) -> str:
    return name.strip().strip('"').strip().lstrip("#").lower()
