"""From label files to one class's dataset, and a count of what became of every allele."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from varcap.arrays import among
from varcap.datasets.labels import merge_listings, read_labels
from varcap.datasets.splits import NEVER_HELD_OUT, assign_folds, link_groups
from varcap.errors import InputError
from varcap.reference.annotations import Annotations
from varcap.reference.consequences import CLASSES, call_consequences


def build_dataset(
    variant_class: str,
    labels: Sequence[Mapping[str, str]],
    max_frequency: float,
    split: Mapping[str, Any],
    seed: int,
    stores: list[Path],
    dataset: Path,
    funnel: Path,
) -> None:
    annotations = Annotations.load(stores)
    tables, counts = [], []
    for number, file in enumerate(labels):
        path = Path(file["path"])
        table, dropped = read_labels(path, file["format"], variant_class, annotations.transcripts)
        tables.append(table.assign(source=number, use=file["use"]))
        counts += [(number, reason, count) for reason, count in dropped.items()]
    listings = pd.concat(tables, ignore_index=True)

    variants = _with_groups(merge_listings(listings), variant_class, annotations)
    common = variants["frequency"] > max_frequency
    usable = assign_folds(variants[~common & variants["covered"]], split, seed)

    outcome = pd.Series(np.where(common, "common", "not_covered"), variants["snv"])
    outcome[usable["snv"]] = _roles(usable, split["by"])
    listings["outcome"] = listings["snv"].map(outcome)
    listings.loc[listings.duplicated(["source", "snv"]), "outcome"] = "repeated"
    counts += [(*key, n) for key, n in listings.groupby(["source", "outcome"]).size().items()]
    _require_both_labels(usable, variant_class, outcome)

    table = pd.DataFrame(sorted(counts), columns=["source", "outcome", "alleles"])
    table["source"] = [Path(labels[number]["path"]).name for number in table["source"]]
    table.assign(variant_class=variant_class).to_parquet(funnel)
    unneeded = ["frequency", "covered", "in_test_file", "in_train_file"]
    usable.drop(columns=unneeded).to_parquet(dataset, index=False)


def _with_groups(
    variants: pd.DataFrame, variant_class: str, annotations: Annotations
) -> pd.DataFrame:
    size = len(variants)
    consequences = call_consequences(annotations.transcripts, variants["snv"].to_numpy())
    changes = consequences.only(CLASSES[variant_class])
    return variants.assign(
        covered=among(changes.variant[annotations.covers(changes)], size),
        codon_group=link_groups(size, changes.variant, changes.codon),
        gene_group=link_groups(size, changes.variant, changes.codon, changes.gene),
    )


def _roles(variants: pd.DataFrame, split_by: str) -> list[str]:
    if split_by == "gene_folds":
        return np.where(variants["tested"], "cross_validated", "train").tolist()
    cases = [variants["tested"], variants["fold"] == NEVER_HELD_OUT]
    return np.select(cases, ["test", "train"], "too_close_to_test").tolist()


def _require_both_labels(variants: pd.DataFrame, variant_class: str, outcome: pd.Series) -> None:
    tested = variants[variants["tested"]]
    sides = [("test", tested)]
    sides += [("training", variants[variants["fold"] != fold]) for fold in tested["fold"].unique()]
    for side, rows in sides:
        if rows["pathogenic"].nunique() < 2:
            fates = ", ".join(f"{n:,} {fate}" for fate, n in outcome.value_counts().items())
            raise InputError(
                f"{variant_class}.labels",
                f"the {side} set has {rows['pathogenic'].sum():,} pathogenic and "
                f"{(~rows['pathogenic']).sum():,} benign variants, and needs both ({fates})",
            )
