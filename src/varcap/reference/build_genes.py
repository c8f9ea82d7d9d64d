"""From gene tables to stores in the order of the reference's genes."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from varcap.arrays import Array, take
from varcap.errors import InputError
from varcap.reference.genes import Constraint, Inheritance, Rvis
from varcap.reference.transcripts import Transcripts
from varcap.sources.gene_tables import read_constraint, read_inheritance, read_rvis

log = logging.getLogger(__name__)


def build_constraint(source: Path, transcripts: Path, store: Path) -> None:
    table, reference = read_constraint(source), Transcripts.load(transcripts)
    expected = table["expected_lof"].to_numpy()
    by_id = _rows(_unversioned(table["gene_id"]), reference.gene_id)
    by_symbol = _rows(table["symbol"], reference.gene_name)
    genes = _require_a_match(source, np.where(by_id >= 0, by_id, by_symbol))
    isoforms = _rows(
        _unversioned(table["transcript_id"]), _unversioned(pd.Series(reference.transcript_id))
    )
    Constraint(take(expected, genes, np.nan), take(expected, isoforms, np.nan)).save(store)


def build_rvis(source: Path, transcripts: Path, store: Path) -> None:
    table = read_rvis(source)
    genes = _rows_by_symbol(source, table, transcripts)
    Rvis(take(table["percentile"].to_numpy(), genes, np.nan)).save(store)


def build_inheritance(source: Path, transcripts: Path, store: Path) -> None:
    table = read_inheritance(source)
    genes = _rows_by_symbol(source, table, transcripts)
    flags = (take(table[mode].to_numpy(), genes, False) for mode in ("recessive", "dominant"))
    Inheritance(*flags).save(store)


def _unversioned(ids: pd.Series) -> pd.Series:
    return ids.str.replace(r"\..*", "", regex=True)


def _rows(table_keys: pd.Series, reference_keys: Array | pd.Series) -> Array:
    """The table's first row for each key of the reference, or -1."""
    first = pd.Series(np.arange(len(table_keys)), table_keys)[~table_keys.duplicated().to_numpy()]
    return np.asarray(first.reindex(pd.Series(reference_keys).str.upper(), fill_value=-1))


def _rows_by_symbol(source: Path, table: pd.DataFrame, transcripts: Path) -> Array:
    return _require_a_match(source, _rows(table["symbol"], Transcripts.load(transcripts).gene_name))


def _require_a_match(source: Path, rows: Array) -> Array:
    if not (rows >= 0).any():
        raise InputError(source, "none of its genes is in the reference annotation")
    log.info("%s lists %d of the %d genes", source.name, (rows >= 0).sum(), len(rows))
    return rows
