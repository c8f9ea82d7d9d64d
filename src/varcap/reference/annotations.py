"""The stores that one classifier reads, and which variants they cover."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from varcap.arrays import Array
from varcap.reference.alignment import Alignment
from varcap.reference.consequences import Consequences
from varcap.reference.genes import Constraint, Inheritance, Rvis
from varcap.reference.scores import Scores
from varcap.reference.tracks import Track
from varcap.reference.transcripts import Transcripts
from varcap.stores import Store

STORE_TYPES: dict[str, type[Store]] = {
    "transcripts": Transcripts,
    "alignment": Alignment,
    "phylop": Track,
    "phastcons": Track,
    "scores": Scores,
    "rvis": Rvis,
    "constraint": Constraint,
    "inheritance": Inheritance,
}

# These are missing more often for one class, so a gap in them must never reach a model.
REQUIRED_SCORES = ["alphamissense"]


@dataclass(frozen=True)
class Annotations:
    transcripts: Transcripts
    alignment: Alignment | None = None
    phylop: Track | None = None
    phastcons: Track | None = None
    scores: Scores | None = None
    rvis: Rvis | None = None
    constraint: Constraint | None = None
    inheritance: Inheritance | None = None

    @classmethod
    def load(cls, folders: list[Path]) -> Self:
        """Each folder is named after its store."""
        stores: dict[str, Any] = {path.name: STORE_TYPES[path.name].load(path) for path in folders}
        return cls(**stores)

    @property
    def tracks(self) -> Mapping[str, Track]:
        tracks = {"phylop": self.phylop, "phastcons": self.phastcons}
        return {name: track for name, track in tracks.items() if track}

    def gaps(self, changes: Consequences) -> dict[str, Array]:
        """For each source, the changes of which it knows nothing: they would look unconserved."""
        gaps: dict[str, Array] = {}
        if self.alignment:
            gaps["no_alignment"] = self.alignment.rows(changes) < 0
        if self.scores:
            missing = np.isnan(self.scores.lookup(changes))
            required = np.isin(self.scores.names, REQUIRED_SCORES)
            gaps["no_scores"] = np.logical_or(missing.all(axis=1), missing[:, required].any(axis=1))
        for name, track in self.tracks.items():
            gaps[f"no_{name}"] = ~track.covers(self.transcripts, changes.transcript)
        return gaps

    def covers(self, changes: Consequences) -> Array:
        covered = np.ones(len(changes), dtype=bool)
        for gap in self.gaps(changes).values():
            covered &= ~gap
        return covered
