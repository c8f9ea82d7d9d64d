"""X-CAP's rows: a stopgain together with a zygosity that its labels imply."""

import pandas as pd

from varcap.assemblies import is_hemizygous
from varcap.coordinates import site_of


def published_rows(variants: pd.DataFrame, assembly: str) -> pd.DataFrame:
    """A variant with both labels is benign when heterozygous and pathogenic when homozygous.

    The result keeps the variants' columns, with `pathogenic` for the row, and adds `homozygous`.
    """
    one_copy = is_hemizygous(site_of(variants["snv"].to_numpy()), assembly)
    as_pathogenic = variants.assign(homozygous=one_copy | variants["benign"])
    as_benign = variants.assign(homozygous=one_copy | variants["has_homozygote"], pathogenic=False)
    rows = pd.concat([as_pathogenic[variants["pathogenic"]], as_benign[variants["benign"]]])
    return rows.drop_duplicates(["snv", "homozygous"]).sort_values("snv", kind="stable")
