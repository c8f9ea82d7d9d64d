"""Training a classifier on labelled variants, and scoring variants that it has not seen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
import pandas as pd

from varcap.arrays import Array
from varcap.datasets.splits import group_folds
from varcap.datasets.zygosity import published_rows
from varcap.features.missense import missense_features
from varcap.features.stopgain import stopgain_features
from varcap.features.table import FeatureTable
from varcap.features.tallies import Tallies
from varcap.models.classifier import Classifier
from varcap.reference.annotations import Annotations
from varcap.reference.consequences import Consequences, call_consequences

TALLY_FOLDS = 10


@dataclass(frozen=True)
class Learner:
    variant_class: str
    annotations: Annotations
    model: Mapping[str, Any]
    seed: int
    threads: int

    def fit(self, variants: pd.DataFrame) -> Classifier:
        tables, labels = zip(*self.training_tables(variants), strict=True)
        dataset = lightgbm.Dataset(
            np.concatenate([table.matrix() for table in tables]),
            np.concatenate(labels),
            feature_name=list(tables[0].columns),
        )
        booster = lightgbm.train(self._parameters(), dataset, self.model["trees"])
        return Classifier(
            booster, self._tallies(variants) if self.variant_class == "stopgain" else None
        )

    def training_tables(self, variants: pd.DataFrame) -> list[tuple[FeatureTable, Array]]:
        """Features with their labels. No row's features have seen a label of its own codon."""
        if self.variant_class == "missense":
            table = missense_features(self.annotations, self.consequences(variants))
            return [(table, variants["pathogenic"].to_numpy()[table.variant])]
        folds = group_folds(variants["codon_group"].to_numpy(), TALLY_FOLDS, self.seed)
        tables = []
        for fold in np.unique(folds):
            rows = published_rows(
                variants[folds == fold], str(self.annotations.transcripts.assembly)
            )
            table = stopgain_features(
                self.annotations,
                self.consequences(rows),
                self._tallies(variants[folds != fold]),
                rows["homozygous"].to_numpy(),
            )
            tables.append((table, rows["pathogenic"].to_numpy()[table.variant]))
        return tables

    def score(
        self, classifier: Classifier, variants: pd.DataFrame, homozygous: Array | None = None
    ) -> Array:
        """Without `homozygous`, label-blind: every variant is taken as heterozygous."""
        if homozygous is None:
            homozygous = np.zeros(len(variants), dtype=bool)
        consequences = self.consequences(variants)
        return classifier.score(self.annotations, consequences, homozygous, self.threads)

    def consequences(self, variants: pd.DataFrame) -> Consequences:
        return call_consequences(self.annotations.transcripts, variants["snv"].to_numpy())

    def _tallies(self, variants: pd.DataFrame) -> Tallies:
        return Tallies.count(
            self.annotations.transcripts,
            variants["snv"].to_numpy(),
            variants[["pathogenic", "benign"]].to_numpy(),
            variants["allele_count"].to_numpy(),
        )

    def _parameters(self) -> dict[str, Any]:
        return {
            "objective": "binary",
            "max_depth": self.model["depth"],
            "num_leaves": self.model["leaves"],
            "learning_rate": self.model["learning_rate"],
            "min_data_in_leaf": self.model["min_leaf"],
            "feature_fraction": self.model["feature_share"],
            "seed": self.seed,
            "num_threads": self.threads,
            # Together these give the same trees on any number of threads.
            "deterministic": True,
            "force_col_wise": True,
            "verbosity": -1,
        }
