"""A fitted model of one variant class. Evaluation and patient scoring both go through it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import lightgbm
import numpy as np

from varcap.arrays import Array, max_by
from varcap.errors import InputError
from varcap.features.missense import missense_features
from varcap.features.stopgain import stopgain_features
from varcap.features.tallies import Tallies
from varcap.reference.annotations import Annotations
from varcap.reference.consequences import Consequences

RECIPE = "paper"
TREES_FILE = "trees.txt"


@dataclass(frozen=True)
class Classifier:
    booster: lightgbm.Booster
    tallies: Tallies | None  # A stopgain classifier has them, and a missense one has none.

    def score(
        self,
        annotations: Annotations,
        consequences: Consequences,
        homozygous: Array,
        threads: int,
    ) -> Array:
        """For each variant, its most damaging change's score; NaN if none can be scored."""
        if self.tallies:
            table = stopgain_features(annotations, consequences, self.tallies, homozygous)
        else:
            table = missense_features(annotations, consequences)
        if list(table.columns) != self.booster.feature_name():
            raise InputError(TREES_FILE, "the model was trained on other features than these")
        if not len(table.variant):
            return np.full(len(homozygous), np.nan)
        scores = self.booster.predict(table.matrix(), num_threads=threads)
        return max_by(table.variant, np.asarray(scores), len(homozygous))

    def zygosity_scores(
        self, annotations: Annotations, consequences: Consequences, variants: int, threads: int
    ) -> tuple[Array, Array]:
        """Heterozygous and biallelic. Losing both copies is never milder than losing one."""
        one_copy = self.score(annotations, consequences, np.full(variants, False), threads)
        if not self.tallies:
            return one_copy, one_copy
        both = self.score(annotations, consequences, np.full(variants, True), threads)
        return one_copy, np.maximum(one_copy, both)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / TREES_FILE).write_text(self.booster.model_to_string())
        if self.tallies:
            self.tallies.save(folder / "tallies")

    @classmethod
    def load(cls, folder: Path, variant_class: str) -> Self:
        booster = lightgbm.Booster(model_str=(folder / TREES_FILE).read_text())
        tallies = Tallies.load(folder / "tallies") if variant_class == "stopgain" else None
        return cls(booster, tallies)
