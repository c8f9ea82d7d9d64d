"""Named feature columns, and the variant that each row describes."""

from dataclasses import dataclass

import numpy as np

from varcap.arrays import Array

Features = dict[str, Array]


@dataclass(frozen=True)
class FeatureTable:
    variant: Array
    columns: Features

    def matrix(self) -> Array:
        return np.array(list(self.columns.values()), dtype=np.float32).T
