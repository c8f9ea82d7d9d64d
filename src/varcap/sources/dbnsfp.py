"""Other predictors' scores, from a table with dbNSFP's column names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from varcap.arrays import Array
from varcap.coordinates import MAX_POSITION, contig_codes, pack_sites, pack_snvs
from varcap.errors import InputError
from varcap.genetic_code import BASE_CODES, RESIDUE_CODES, UNKNOWN_BASE, UNKNOWN_RESIDUE, encode
from varcap.sources.table import read_chunks, to_numbers

_KEY_COLUMNS = {
    "chrom": ["#chr", "chrom"],
    "pos": ["pos(1-based)", "pos"],
    "ref": ["ref"],
    "alt": ["alt"],
    "aaref": ["aaref"],
    "aaalt": ["aaalt"],
}
_LOW_IS_DAMAGING = {"sift_score", "sift4g_score", "fathmm_score", "lrt_score", "provean_score"}
_TASTER_SCORE, _TASTER_CALL = "MutationTaster_score", "MutationTaster_pred"


@dataclass(frozen=True)
class ScoreRows:
    snv: Array
    ref_residue: Array
    alt_residue: Array
    values: Array  # One column a score; of a cell's list, the most damaging value.


def damaging_sign(column: str) -> int:
    """-1 if dbNSFP's column of this name is low for a damaging variant, else 1."""
    return -1 if column.lower() in _LOW_IS_DAMAGING else 1


def read_scores(path: Path, columns: Sequence[str], signs: Sequence[int]) -> Iterator[ScoreRows]:
    wanted = _KEY_COLUMNS | {f"score {column}": [column] for column in columns}
    if any(map(_is_taster, columns)):
        wanted["call"] = [_TASTER_CALL]
    for chunk in read_chunks(path, wanted):
        ref, alt = (_letters(chunk[name], BASE_CODES) for name in ("ref", "alt"))
        ref_residue, alt_residue = (
            _letters(chunk[name].str.upper().replace("X", "*"), RESIDUE_CODES)
            for name in ("aaref", "aaalt")
        )
        positions = to_numbers(path, "pos(1-based)", chunk["pos"]).to_numpy()
        if not ((positions % 1 == 0) & (positions > 0) & (positions <= MAX_POSITION)).all():
            raise InputError(path, "a position is missing, or is not a whole number in range")
        # A table that has been through a column of floats has chromosome 1.0.
        contigs = contig_codes(chunk["chrom"].str.removesuffix(".0").tolist())
        sites = pack_sites(contigs, positions.astype(np.int64))
        values = np.column_stack(
            [_worst(path, chunk, column, sign) for column, sign in zip(columns, signs, strict=True)]
        )
        # Splice-site rows have no amino acids.
        keep = (np.maximum(ref, alt) < UNKNOWN_BASE) & (alt_residue != UNKNOWN_RESIDUE)
        snvs = pack_snvs(sites, ref, alt)
        yield ScoreRows(snvs[keep], ref_residue[keep], alt_residue[keep], values[keep])


def _is_taster(column: str) -> bool:
    return column.lower() == _TASTER_SCORE.lower()


def _letters(cells: pd.Series, codes: Array) -> Array:
    return encode("".join(cells.where(cells.str.len() == 1, "?").tolist()), codes)


def _items(cells: pd.Series) -> pd.Series:
    return cells.astype("large_string[pyarrow]").str.split(";").explode().str.strip()


def _worst(path: Path, chunk: pd.DataFrame, column: str, sign: int) -> Array:
    scores = to_numbers(path, column, _items(chunk[f"score {column}"]))
    if _is_taster(column):
        # The score is confidence in the call, whichever call it is.
        calls = _items(chunk["call"]).str.upper()
        if not calls.index.equals(scores.index):
            raise InputError(path, f"{_TASTER_SCORE} and {_TASTER_CALL} differ in length")
        scores = scores.mask(calls.isin(["N", "P"]), 1 - scores).where(calls.isin(list("ADNP")))
    return np.asarray(sign * (sign * scores).groupby(level=0).max(), dtype=np.float32)
