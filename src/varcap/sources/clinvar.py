"""Labels from a VCF in ClinVar's layout (2017 onward)."""

import re
from functools import cache

import numpy as np
import pandas as pd

from varcap.errors import InputError
from varcap.sources.alleles import Alleles
from varcap.sources.vcf import INFO, Batch, Vcf, info_value

_PATHOGENIC = {"pathogenic", "likely_pathogenic"}
_BENIGN = {"benign", "likely_benign"}


def clinvar_labels(vcf: Vcf, batch: Batch, alleles: Alleles) -> pd.DataFrame:
    if not vcf.declares("CLNSIG"):
        raise InputError(vcf.path, "not in ClinVar's layout: the header declares no CLNSIG field")
    if vcf.declares("CLNALLE"):
        raise InputError(vcf.path, "this is ClinVar's layout from before 2017; use a later release")
    terms = [_terms(info_value(batch.rows[row][INFO], "CLNSIG") or "") for row in alleles.row]
    return pd.DataFrame(
        {
            "pathogenic": np.array([found <= _PATHOGENIC for found in terms], dtype=bool),
            "benign": np.array([found <= _BENIGN for found in terms], dtype=bool),
            "frequency": np.nan,
            "allele_count": 1,
            "has_homozygote": False,
        }
    )


@cache
def _terms(significance: str) -> frozenset[str]:
    """The classification proper, without what follows it, such as `|risk_factor`."""
    classification = re.split(r"[|,]", significance.lower().replace(" ", "_"))[0]
    return frozenset(classification.split("/"))
