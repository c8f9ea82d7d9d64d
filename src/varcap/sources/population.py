"""Presumed benign variants from a population VCF with gnomAD's or ExAC's INFO keys."""

import numpy as np
import pandas as pd

from varcap.arrays import Array, ratio
from varcap.errors import InputError
from varcap.sources.alleles import Alleles
from varcap.sources.vcf import CHROM, FILTER, INFO, POS, Batch, Vcf, info_value


def population_labels(vcf: Vcf, batch: Batch, alleles: Alleles) -> pd.DataFrame:
    if vcf.declares("CLNSIG"):
        raise InputError(
            vcf.path,
            "it has ClinVar classifications, which `format: population` would all take as "
            "benign; use `format: clinvar`",
        )
    # ExAC's plain AC and AN include genotypes that failed its filters.
    keys = ("AC_Adj", "AN_Adj", "AC_Hom") if vcf.declares("AC_Adj") else ("AC", "AN", "nhomalt")
    count, number, homozygotes, stated_frequency = (
        _numbers(vcf, batch, alleles, key) for key in (*keys, "AF")
    )
    frequency = ratio(count, number)
    passed = np.array([row[FILTER] in ("PASS", ".") for row in batch.rows])[alleles.row]
    return pd.DataFrame(
        {
            "pathogenic": False,
            "benign": passed & (count != 0),
            "frequency": np.where(np.isnan(frequency), stated_frequency, frequency),
            "allele_count": np.nan_to_num(count, nan=1).astype(np.int64),
            "has_homozygote": homozygotes > 0,
        }
    )


def _numbers(vcf: Vcf, batch: Batch, alleles: Alleles, key: str) -> Array:
    """An INFO number for each allele, NaN if absent. AN is one value for all of a row's."""
    numbers = np.full(len(alleles.row), np.nan)
    places = zip(alleles.row.tolist(), alleles.number.tolist(), strict=True)
    for index, (row_number, allele_number) in enumerate(places):
        row = batch.rows[row_number]
        if (text := info_value(row[INFO], key)) in (None, "."):
            continue
        try:
            value = str(text).split(",")[0 if key.startswith("AN") else allele_number]
            numbers[index] = np.nan if value == "." else float(value)
        except (IndexError, ValueError) as error:
            cause = f"{key}={text} is not one number for each ALT"
            raise InputError(vcf.path, f"at {row[CHROM]}:{row[POS]}, {cause}") from error
    return numbers
