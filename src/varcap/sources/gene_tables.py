"""Tables with a row for each gene: gnomAD constraint, RVIS and inheritance."""

from pathlib import Path

import pandas as pd

from varcap.errors import InputError
from varcap.sources.table import MISSING, read_table, to_numbers

_RVIS_PERCENTILE = "%RVIS[pop_maf_0.05%(any)]"
# An X-linked gene counts as both: one allele is enough in a male, and often not in a female.
_RECESSIVE_MODES = {"AR", "SD", "XL", "XLR"}
_DOMINANT_MODES = {"AD", "SD", "XL", "XLD"}
_MODES = _RECESSIVE_MODES | _DOMINANT_MODES


def read_constraint(path: Path) -> pd.DataFrame:
    """Columns: symbol, gene_id, transcript_id, expected_lof. Canonical transcripts come first."""
    table = read_table(
        path,
        {
            "symbol": ["gene"],
            "gene_id": ["gene_id"],
            "transcript_id": ["transcript"],
            "expected_lof": ["exp_lof", "lof.exp"],
        },
        {"canonical": ["canonical"]},
    )
    table["expected_lof"] = to_numbers(path, "exp_lof", table["expected_lof"])
    for column in ("symbol", "gene_id", "transcript_id"):
        table[column] = table[column].str.upper()
    if "canonical" in table:
        is_other = table.pop("canonical").str.lower() != "true"
        table = table.iloc[is_other.argsort(kind="stable")]
    # Release 4 lists each gene again under its RefSeq transcripts.
    return table[~table["transcript_id"].str.match("[NX][MR]_")]


def read_rvis(path: Path) -> pd.DataFrame:
    """Columns: symbol, percentile."""
    table = read_table(path, {"symbol": ["CCDSr20", "gene"], "percentile": [_RVIS_PERCENTILE]})
    table["symbol"] = _symbols(path, table)
    table["percentile"] = to_numbers(path, _RVIS_PERCENTILE, table["percentile"])
    if (outside := table["percentile"][~table["percentile"].fillna(0).between(0, 100)]).size:
        raise InputError(path, f"the percentile {outside.iloc[0]} is not between 0 and 100")
    table = table.drop_duplicates()
    if len(repeated := table["symbol"][table["symbol"].duplicated()]):
        raise InputError(path, f"{repeated.iloc[0]} is listed with two different percentiles")
    return table


def read_inheritance(path: Path) -> pd.DataFrame:
    """Columns: symbol, recessive, dominant; one row a gene."""
    table = read_table(path, {"symbol": ["gene"], "mode": ["inheritance"]})
    table = table[~table["mode"].isin(MISSING)]
    table["symbol"] = _symbols(path, table)
    table["mode"] = table["mode"].str.upper().str.split(r"\s*[,;/|]\s*", regex=True)
    table = table.explode("mode")
    if len(unknown := table[~table["mode"].isin(_MODES)]):
        symbol, mode = unknown.iloc[0]
        raise InputError(
            path, f"{symbol} has inheritance {mode!r}; use one of {', '.join(sorted(_MODES))}"
        )
    table["recessive"] = table["mode"].isin(_RECESSIVE_MODES)
    table["dominant"] = table["mode"].isin(_DOMINANT_MODES)
    return table.groupby("symbol", as_index=False)[["recessive", "dominant"]].any()


def _symbols(path: Path, table: pd.DataFrame) -> pd.Series:
    if (table["symbol"] == "").any():
        raise InputError(path, "a row has no gene; name it in every row, without merged cells")
    return table["symbol"].str.upper()
