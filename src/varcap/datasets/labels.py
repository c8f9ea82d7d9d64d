"""One class's variants from its label files, with the reason for each that is left out."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from varcap.errors import InputError
from varcap.reference.build_check import BuildCheck
from varcap.reference.consequences import Effect, call_consequences
from varcap.reference.transcripts import Transcripts
from varcap.sources.alleles import Shape, split_alleles
from varcap.sources.clinvar import clinvar_labels
from varcap.sources.population import population_labels
from varcap.sources.vcf import Vcf

_READERS = {"clinvar": clinvar_labels, "population": population_labels}


def read_labels(
    path: Path, file_format: str, variant_class: str, transcripts: Transcripts
) -> tuple[pd.DataFrame, Counter[str]]:
    """The file's labelled variants of the class, and a count of its other alleles by reason."""
    vcf = Vcf(path)
    check = BuildCheck(path, transcripts)
    check.check_header(vcf)
    chunks = []
    dropped: Counter[str] = Counter()
    for batch in vcf:
        alleles = split_alleles(batch)
        snvs = alleles[alleles.shape == Shape.SNV]
        consequences = call_consequences(transcripts, snvs.snv)
        check.add_snvs(snvs.snv, consequences)
        in_class = snvs[consequences.classes(len(snvs)) == variant_class]
        labels = _READERS[file_format](vcf, batch, in_class).assign(snv=in_class.snv)
        labelled = labels[labels["pathogenic"] | labels["benign"]]
        chunks.append(labelled)

        mismatches = np.count_nonzero(consequences.has(Effect.REF_MISMATCH, len(snvs)))
        dropped["not_an_snv"] += len(alleles) - len(snvs)
        dropped["ref_mismatch"] += int(mismatches)
        dropped["other_consequence"] += len(snvs) - len(in_class) - int(mismatches)
        dropped["unclassified_or_filtered"] += len(labels) - len(labelled)
    check.finish()
    if not sum(map(len, chunks)):
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in (+dropped).items())
        raise InputError(path, f"no labelled {variant_class} variant ({reasons or 'no rows'})")
    return pd.concat(chunks, ignore_index=True), +dropped


def merge_listings(listings: pd.DataFrame) -> pd.DataFrame:
    """One row a variant. It may be both pathogenic and benign, and then counts as pathogenic."""
    # The largest count, not the sum: releases of a population share their samples.
    return (
        listings.assign(
            allele_count=listings["allele_count"].where(listings["benign"], 0),
            in_test_file=listings["use"] == "test",
            in_train_file=listings["use"] == "train",
        )
        .drop(columns=["source", "use"])
        .groupby("snv", as_index=False)
        .max()
    )
